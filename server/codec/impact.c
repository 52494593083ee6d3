#include "impact.h"

#include "encode.h"
#include "ledger_overlay.h"
#include "node.h"
#include "policy_codec.h"
#include "queue.h"
#include "signature.h"

/* How many more of the queue's budgets of steps a dry run may use, to see what the timer would go on to do.
 */
#define MOST_RESUMPTIONS 12

/* A quota in one pool, copied out of the ledger. */
typedef struct {
    char *name;
    char *pool;
    char *limits; /* its strategy, guarantee and limit, as JSON */
    char *used;   /* as JSON if it is over its limit, else NULL */
} QuotaSnapshot;

typedef struct {
    GTree *quotas;        /* "quota pool" → QuotaSnapshot */
    GHashTable *versions; /* node → its policy's */
    GHashTable *targets;  /* node → the version of the setup that a rollout has yet to give it */
} Snapshot;

static void quota_snapshot_free(void *data)
{
    QuotaSnapshot *quota = data;
    g_free(quota->name);
    g_free(quota->pool);
    g_free(quota->limits);
    g_free(quota->used);
    g_free(quota);
}

static void snapshot_clear(Snapshot *snapshot)
{
    g_tree_unref(snapshot->quotas);
    g_hash_table_unref(snapshot->versions);
    g_hash_table_unref(snapshot->targets);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Snapshot, snapshot_clear)

DryRun dry_run_begin(Transaction *transaction)
{
    DryRun dry_run = {transaction, .mark = transaction_mark(transaction)};
    FOR_EACH_NODE (node, fleet_pools(transaction->fleet))
        dry_run.newest_generation =
            MAX(dry_run.newest_generation, ((const Pool *)g_tree_node_value(node))->generation);
    return dry_run;
}

void dry_run_clear(DryRun *dry_run)
{
    transaction_undo(dry_run->transaction, dry_run->mark);
}

static void note_quota(Snapshot *snapshot, const Pool *pool, const Account *account)
{
    GString *limits = g_string_new("{");
    account_encode_quota(limits, pool, account);
    out_end_object(limits);
    GString *used = NULL;
    Units held = overlay_held(&(LedgerOverlay){.ledger = &pool->ledger}, account);
    FOR_EACH_RESOURCE (r)
        if (!used && account->load.of[r] > account_limit(account, r))
            units_encode(used = g_string_new(NULL), NULL, &held, pool->covered, pool->slots_per_gpu);
    QuotaSnapshot quota = {g_strdup(account_name(account)), g_strdup(pool->name),
                           g_string_free(limits, FALSE), used ? g_string_free(used, FALSE) : NULL};
    g_tree_insert(snapshot->quotas, g_strconcat(quota.name, " ", pool->name, NULL),
                  g_memdup2(&quota, sizeof quota));
}

static void note_version(Snapshot *snapshot, const Fleet *fleet, PolicyCache *policies, const char *node)
{
    Policy policy;
    if (!policy_resolve(fleet, KIND_NODE, node, &policy))
        return;
    g_hash_table_insert(snapshot->versions, g_strdup(node),
                        g_strdup(policy_version(policies, &policy, true)));
    if (node_is_pinned(fleet_get(fleet, KIND_NODE, node)))
        g_hash_table_insert(snapshot->targets, g_strdup(node), g_strdup(policy.pool->setup.version));
}

static int compare_keys(const void *left, const void *right, G_GNUC_UNUSED void *data)
{
    return strcmp(left, right);
}

static Snapshot take_snapshot(const Fleet *fleet, const GPtrArray *pools, const GPtrArray *nodes)
{
    Snapshot snapshot = {g_tree_new_full(compare_keys, NULL, g_free, quota_snapshot_free),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_autoptr(PolicyCache) policies = policy_cache_new();
    FOR_EACH_POINTER (const char, name, pools) {
        const Pool *pool = fleet_pool(fleet, name);
        if (!pool)
            continue;
        FOR_EACH_POINTER (const Account, account, pool->ledger.accounts)
            if (account->quota && (account->may_use || units_present(&account->load)))
                note_quota(&snapshot, pool, account);
        FOR_EACH_NODE (node, pool->nodes)
            note_version(&snapshot, fleet, policies, g_tree_node_key(node));
    }
    FOR_EACH_POINTER (const char, name, nodes)
        note_version(&snapshot, fleet, policies, name);
    return snapshot;
}

static void add_name(const char *name, void *names)
{
    g_ptr_array_add(names, g_strdup(name));
}

static void find_affected(const DryRun *dry_run, GPtrArray *pools, GPtrArray *nodes)
{
    const Transaction *transaction = dry_run->transaction;
    FOR_EACH_NODE (node, fleet_pools(transaction->fleet)) {
        const Pool *pool = g_tree_node_value(node);
        if (pool->generation > dry_run->newest_generation)
            g_ptr_array_add(pools, g_strdup(pool->name));
    }
    for (guint i = dry_run->mark; i < transaction->changes->len; i++) {
        const Change *change = &g_array_index(transaction->changes, Change, i);
        const Object *subject = change_subject(change);
        change_visit_nodes(change, add_name, nodes);
        if (subject->kind == KIND_NODE_POOL && !change->after)
            g_ptr_array_add(pools, g_strdup(subject->name));
    }
}

static void encode_transitions(GString *out, const char *key, const DryRun *dry_run, const char *type)
{
    const GArray *changes = dry_run->transaction->changes;
    out_array(out, key);
    for (guint i = dry_run->mark; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        if (!change->before || !change_matches(change, (Texts){(char **)&type, 1}))
            continue;
        const Allocation *allocation = (const Allocation *)change->after;
        out_object(out, NULL);
        out_text(out, "name", allocation->meta.name);
        out_text(out, "team", allocation->demand.team);
        out_text(out, "nodePool", allocation->status.booking.node_pool);
        out_end_object(out);
    }
    out_end_array(out);
}

static void add_json(GString *out, const char *key, const char *json)
{
    out_value(out, key);
    g_string_append(out, json);
}

static void begin_quota(GString *out, const QuotaSnapshot *quota)
{
    out_object(out, NULL);
    out_text(out, "team", quota->name);
    out_text(out, "nodePool", quota->pool);
}

static void encode_quota(GString *out, const QuotaSnapshot *either, const QuotaSnapshot *before,
                         const QuotaSnapshot *after)
{
    if (before && after && g_str_equal(before->limits, after->limits))
        return;
    begin_quota(out, either);
    if (before)
        add_json(out, "before", before->limits);
    if (after)
        add_json(out, "after", after->limits);
    out_end_object(out);
}

static void encode_quotas(GString *out, const Snapshot *before, const Snapshot *after)
{
    out_array(out, "quotas");
    FOR_EACH_NODE (node, after->quotas)
        encode_quota(out, g_tree_node_value(node), g_tree_lookup(before->quotas, g_tree_node_key(node)),
                     g_tree_node_value(node));
    FOR_EACH_NODE (node, before->quotas)
        if (!g_tree_lookup(after->quotas, g_tree_node_key(node)))
            encode_quota(out, g_tree_node_value(node), g_tree_node_value(node), NULL);
    out_end_array(out);

    out_array(out, "overLimit");
    FOR_EACH_NODE (node, after->quotas) {
        const QuotaSnapshot *quota = g_tree_node_value(node);
        if (!quota->used)
            continue;
        begin_quota(out, quota);
        add_json(out, "used", quota->used);
        add_json(out, "after", quota->limits);
        const QuotaSnapshot *earlier = g_tree_lookup(before->quotas, g_tree_node_key(node));
        if (earlier && g_strcmp0(earlier->used, quota->used) == 0 &&
            g_str_equal(earlier->limits, quota->limits))
            out_flag(out, "alreadyOver", true);
        out_end_object(out);
    }
    out_end_array(out);
}

static int64_t count_new_policies(const Snapshot *before, const Snapshot *after)
{
    int64_t count = 0;
    GHashTableIter each;
    void *node;
    void *version;
    for (g_hash_table_iter_init(&each, after->versions); g_hash_table_iter_next(&each, &node, &version);) {
        const char *target = g_hash_table_lookup(after->targets, node);
        count += g_strcmp0(g_hash_table_lookup(before->versions, node), version) != 0 ||
                 (target && g_strcmp0(g_hash_table_lookup(before->targets, node), target) != 0);
    }
    return count;
}

void dry_run_encode_impact(GString *out, DryRun *dry_run)
{
    Transaction *transaction = dry_run->transaction;
    schedule(transaction);
    for (int i = 0; i < MOST_RESUMPTIONS && fleet_resume_at(transaction->fleet) != NEVER; i++)
        schedule_resume(transaction);
    g_string_truncate(out, 0);
    out_object(out, NULL);
    encode_transitions(out, "admitted", dry_run, "allocation.admitted");
    encode_transitions(out, "reserved", dry_run, "allocation.reserved");
    encode_transitions(out, "preempted", dry_run, "allocation.preempting");
    if (fleet_resume_at(transaction->fleet) != NEVER)
        out_flag(out, "incomplete", true);

    g_autoptr(GPtrArray) pools = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(g_free);
    find_affected(dry_run, pools, nodes);
    g_auto(Snapshot) after = take_snapshot(transaction->fleet, pools, nodes);
    transaction_undo(transaction, dry_run->mark);
    g_auto(Snapshot) before = take_snapshot(transaction->fleet, pools, nodes);
    encode_quotas(out, &before, &after);
    out_integer(out, "nodesWithNewPolicy", count_new_policies(&before, &after));
    digest_to_hex(digest_of(out->str, out->len), dry_run->version, sizeof dry_run->version - 1);
    out_text(out, "version", dry_run->version);
    out_end_object(out);
}
