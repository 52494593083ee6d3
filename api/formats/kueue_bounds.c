#include "kueue_bounds.h"

#include "endless_quota.h"
#include "kinds.h"
#include "kueue_hardware.h"
#include "quantity.h"

typedef struct {
    Units sum; /* stops at kueue_most */
    int64_t count;
} Total;

int64_t kueue_most(Draft *draft, const char *pool, Resource resource)
{
    return resource == GPU ? MAX_GPUS * kueue_slots_per_gpu(draft, pool) : MOST_UNITS.of[resource];
}

static void add_up(Draft *draft, GTree *totals, const KueueObject *object)
{
    FOR_EACH_NODE (node, object->pool_quotas) {
        char *pool = g_tree_node_key(node);
        const PoolQuota *in_pool = g_tree_node_value(node);
        if (!g_tree_lookup(totals, pool))
            g_tree_insert(totals, pool, g_new0(Total, 1));
        Total *total = g_tree_lookup(totals, pool);
        total->count++;
        FOR_EACH_RESOURCE (r)
            total->sum.of[r] =
                MIN(kueue_most(draft, pool, r), total->sum.of[r] + in_pool->quota.nominal.of[r]);
    }
}

static char *describe(int64_t amount, Resource resource)
{
    const char *suffix = resource == MEMORY ? quantity_reduce_bytes(&amount) : "";
    return g_strconcat(decimal_digits(amount, resource == CPU ? CPU_DECIMALS : 0).text, suffix, NULL);
}

static void cut_down(Draft *draft, GTree *totals, const KueueObject *object)
{
    FOR_EACH_NODE (node, object->pool_quotas) {
        const char *pool = g_tree_node_key(node);
        Units *nominal = &((PoolQuota *)g_tree_node_value(node))->quota.nominal;
        const Total *total = g_tree_lookup(totals, pool);
        FOR_EACH_RESOURCE (r) {
            int64_t most = kueue_most(draft, pool, r);
            int64_t endless = ENDLESS_QUOTA.of[r] * (r == GPU ? kueue_slots_per_gpu(draft, pool) : 1);
            int64_t bound = MIN(endless, most / total->count);
            if (total->sum.of[r] < most || nominal->of[r] <= bound)
                continue;
            nominal->of[r] = bound;
            g_autofree char *amount = describe(bound, r);
            part_warn(object->name_source,
                      "the %s quota of %s in %s " ENDLESS_QUOTA_WARNING ": it becomes %s", RESOURCE_NAMES[r],
                      object->name, pool, amount);
        }
    }
}

void kueue_bound_quotas(const KueueFile *file)
{
    g_autoptr(GTree) totals = tree_by_name(g_free);
    for (KueueKind kind = KUEUE_COHORT; kind <= KUEUE_CLUSTER_QUEUE; kind++)
        FOR_EACH_POINTER (const KueueObject, object, file->objects[kind])
            add_up(file->draft, totals, object);
    for (KueueKind kind = KUEUE_COHORT; kind <= KUEUE_CLUSTER_QUEUE; kind++)
        FOR_EACH_POINTER (const KueueObject, object, file->objects[kind])
            cut_down(file->draft, totals, object);
}
