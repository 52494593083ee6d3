#include "simulation.h"

#include "invariants.h"
#include "kinds.h"
#include "node.h"
#include "queue.h"
#include "timers.h"

#define MOST_QUOTAS 9
#define NODES 4
#define MOST_ALLOCATIONS 40

static int below(Simulation *simulation, int end)
{
    return g_rand_int_range(simulation->random, 0, end);
}

#define ONE_OF(simulation, ...) \
    ((const char *[]){__VA_ARGS__})[below(simulation, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))]

void simulation_require(const Simulation *simulation, bool holds, const char *format, ...)
{
    if (holds)
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *state = fleet_describe(simulation->world->fleet);
    g_error("%s\nseed %u, step %" G_GUINT64_FORMAT ": %s", state, simulation->seed, simulation->step,
            message);
}

static void edit(Simulation *simulation, const char *document)
{
    World *world = simulation->world;
    int64_t revision = fleet_revision(world->fleet);
    if (world_try(world, "%s", document))
        return;
    simulation->tally.refused_edits++;
    simulation_require(simulation, fleet_revision(world->fleet) == revision,
                       "a refused edit changed something");
}

/* Arguments are drawn one statement at a time, since C leaves their order open and a seed must replay. */
static void add(GString *document, const char *field, const char *value)
{
    if (*value)
        g_string_append_printf(document, ", %s: %s", field, value);
}

static void edit_quota(Simulation *simulation, int index)
{
    g_autoptr(GString) quota = g_string_new(NULL);
    g_string_printf(quota, "{kind: TeamQuota, name: q%d", index);
    bool nested = index > 0 && below(simulation, 3) > 0;
    if (nested)
        g_string_append_printf(quota, ", parent: q%d", below(simulation, MIN(index, 3)));
    g_string_append_printf(quota, ", resources: {fixed: {gpu: %d}", below(simulation, nested ? 6 : 13));
    if (below(simulation, 5) > 0)
        g_string_append_printf(quota, ", nodes: {gpu: %d}", below(simulation, nested ? 5 : 10));
    g_string_append(quota, "}, resourceSharingConfig: {absoluteBorrowLimits: {}");
    add(quota, "strategy", ONE_OF(simulation, "", "", "", "", "Lend", "DontLend"));
    add(quota, "borrowLimit", ONE_OF(simulation, "", "100", "300", "unlimited", "unlimited"));
    add(quota, "absoluteLendLimits", ONE_OF(simulation, "", "", "", "{fixed: {gpu: 2}}"));
    g_string_append_c(quota, '}');
    add(quota, "preemptTeamTasks", ONE_OF(simulation, "", "", "Never"));
    add(quota, "fairShareWeight", ONE_OF(simulation, "", "0", "3"));
    add(quota, "activationState", below(simulation, 25) ? "" : "Disabled");
    edit(simulation, g_string_append_c(quota, '}')->str);
}

static void edit_cluster(Simulation *simulation)
{
    g_autoptr(GString) cluster = g_string_new("{kind: Cluster, name: default");
    add(cluster, "fairShare", ONE_OF(simulation, "true", "false"));
    add(cluster, "idleResourceSharing", ONE_OF(simulation, "true", "false"));
    add(cluster, "preemptionGraceSeconds", ONE_OF(simulation, "0", "5", "30"));
    add(cluster, "maxOvertakeSeconds", ONE_OF(simulation, "20", "300", "3600"));
    edit(simulation, g_string_append_c(cluster, '}')->str);
}

static void edit_pool(Simulation *simulation, bool fixed)
{
    g_autoptr(GString) pool = g_string_new("{kind: NodePool");
    add(pool, "name", fixed ? "fixed" : "nodes");
    add(pool, "acceleratorSpec", fixed ? "node" : "small");
    add(pool, "sharingConfig", ONE_OF(simulation, "", "", "", "halves", "thirds"));
    if (fixed) {
        add(pool, "capacity", ONE_OF(simulation, "{gpu: 24}", "{gpu: 32}", "{gpu: 24, cpu: 96}"));
    } else {
        add(pool, "placement", simulation->seed % 4 > 0 && below(simulation, 10) > 0 ? "true" : "");
        add(pool, "rollout", ONE_OF(simulation, "", "{batchSize: 2}"));
        add(pool, "nodeResources", simulation->seed % 3 ? "" : "{cpu: 16}");
    }
    edit(simulation, g_string_append_c(pool, '}')->str);
}

static void edit_node(Simulation *simulation, int index, bool schedulable)
{
    g_autofree char *node = g_strdup_printf("{kind: Node, name: n%d, nodePool: nodes, schedulable: %s}",
                                            index, schedulable ? "true" : "false");
    edit(simulation, node);
}

/* What an agent would report: the hardware of the node's setup, at times with a GPU busy or the reload
 * failing. */
static void report(Simulation *simulation, const Node *node)
{
    World *world = simulation->world;
    const Setup *setup = node_setup(node, fleet_pool(world->fleet, node->node_pool));
    g_autoptr(GString) text = g_string_new("hardware: {driverVersion: 550.1, gpus: [");
    for (int gpu = 0; gpu < 4; gpu++)
        g_string_append_printf(text, "{index: %d, uuid: g%d, migDevices: [%s]},", gpu, gpu,
                               setup->sharing.partition_size ? "{}, {}" : "");
    g_string_append(text, "]}");
    add(text, "busy", ONE_OF(simulation, "", "", "", "", "[g1]"));
    bool fails = below(simulation, 15) == 0;
    add(text, fails ? "failedSetup" : "appliedSetup", setup->version);
    add(text, "error", fails ? "reload failed" : "");
    world_report(world, node->meta.name, text->str);
}

static void tend_node(Simulation *simulation)
{
    Transaction *transaction = &simulation->world->transaction;
    g_autofree char *name = g_strdup_printf("n%d", below(simulation, NODES));
    const Node *node = fleet_get(transaction->fleet, KIND_NODE, name);
    int what = below(simulation, 20);
    if (what == 0)
        node_drain(transaction, node);
    else if (what == 1)
        node_fall_silent(transaction, node);
    else
        report(simulation, node);
    schedule(transaction);
}

static void reconfigure(Simulation *simulation)
{
    int what = below(simulation, 10);
    int node = below(simulation, NODES);
    if (what < 4)
        edit_quota(simulation, below(simulation, simulation->quotas));
    else if (what < 5)
        edit_cluster(simulation);
    else if (what < 6)
        edit_pool(simulation, below(simulation, 2));
    else
        edit_node(simulation, node, below(simulation, 4) > 0);
}

static char *describe_decision(const Decision *decision)
{
    if (decision->outcome == OUTCOME_REJECT ||
        (decision->outcome != OUTCOME_ADMIT && !decision->request->queue))
        return g_strdup("refused");
    GString *text = g_string_new(decision->outcome == OUTCOME_ADMIT ? "ADMITTED" : "PENDING");
    if (decision_grants(decision))
        g_string_append_printf(text, " in %s", decision->chosen->pool->name);
    for (guint i = 0; decision->victims && i < decision->victims->len; i++)
        g_string_append_printf(text, " evicting %s",
                               g_array_index(decision->victims, Victim, i).allocation->meta.name);
    return g_string_free(text, FALSE);
}

/* The same, from the changes that the request itself made. */
static char *describe_submission(const World *world, const Allocation *request)
{
    const GArray *changes = world->transaction.changes;
    GString *text = g_string_new(changes->len ? "" : "refused");
    for (guint i = 0; i < changes->len && !g_str_equal(g_array_index(changes, Change, i).actor, SYSTEM_ACTOR);
         i++) {
        const Allocation *after = (const Allocation *)g_array_index(changes, Change, i).after;
        const char *pool = after->status.booking.node_pool;
        if (g_str_equal(after->meta.name, request->meta.name))
            g_string_append_printf(text, "%s%s%s", STATE_NAMES[after->status.state], pool ? " in " : "",
                                   pool ? pool : "");
        else if (after->status.state == STATE_PREEMPTING)
            g_string_append_printf(text, " evicting %s", after->meta.name);
    }
    return g_string_free(text, FALSE);
}

static void arrive(Simulation *simulation)
{
    World *world = simulation->world;
    g_autoptr(GString) fields = g_string_new(NULL);
    g_string_printf(fields, "name: a%" G_GUINT64_FORMAT ", team: q%d", simulation->step,
                    below(simulation, simulation->quotas));
    add(fields, "resources",
        ONE_OF(simulation, "{gpu: 1}", "{gpu: 1}", "{gpu: 2}", "{gpu: 3}", "{gpu: 4}", "{slots: 1}",
               "{gpu: 1, cpu: 7}", "{gpu: 2, cpu: 4}"));
    add(fields, "count", ONE_OF(simulation, "", "", "", "2", "3"));
    add(fields, "priority", ONE_OF(simulation, "", "", "10", "50"));
    add(fields, "nodePools", ONE_OF(simulation, "", "", "[fixed]", "[nodes]", "[nodes, fixed]"));
    add(fields, "preemptible", below(simulation, 10) ? "" : "false");
    add(fields, "node", below(simulation, 12) ? "" : "n0");
    add(fields, "requeue", ONE_OF(simulation, "", "true"));
    add(fields, "queue", below(simulation, 8) ? "" : "false");
    add(fields, "leaseSeconds", ONE_OF(simulation, "", "", "", "100"));
    add(fields, "maxRunSeconds", ONE_OF(simulation, "", "", "", "200"));
    g_autoptr(Allocation) request = world_request(world, "%s", fields->str);
    if (!request)
        return;

    g_auto(Decision) foretold = decide(world->fleet, request, world->transaction.now);
    check_decision(simulation, &foretold);
    g_autofree char *expected = describe_decision(&foretold);
    world_submit(world, request);
    g_autofree char *done = describe_submission(world, request);
    simulation_require(simulation, g_str_equal(expected, done),
                       "evaluating said \"%s\", but allocating did \"%s\"", expected, done);
}

static const Allocation *any_allocation(Simulation *simulation)
{
    GTree *all = fleet_objects(simulation->world->fleet, KIND_ALLOCATION);
    GTreeNode *node = g_tree_node_first(all);
    for (int skipped = node ? below(simulation, g_tree_nnodes(all)) : 0; skipped > 0; skipped--)
        node = g_tree_node_next(node);
    return node ? g_tree_node_value(node) : NULL;
}

static void tend(Simulation *simulation, const Allocation *allocation)
{
    Transaction *transaction = &simulation->world->transaction;
    if (allocation->status.state == STATE_PREEMPTING) {
        allocation_yield(transaction, allocation);
    } else if (below(simulation, 4) > 0) {
        allocation_renew(transaction, allocation, transaction->now + 100 * SECOND);
    } else if (allocation->demand.preemptible) {
        g_autoptr(Allocation) moved = object_copy(allocation);
        g_free(moved->demand.team);
        moved->demand.team = g_strdup_printf("q%d", below(simulation, simulation->quotas));
        allocation_amend(transaction, allocation, moved, &simulation->world->problems);
    }
    schedule(transaction);
}

static Fleet *begin_step(Simulation *simulation)
{
    world_forget(simulation->world);
    simulation->step++;
    return fleet_copy(simulation->world->fleet);
}

static void end_step(Simulation *simulation, Fleet *before)
{
    check_changes(simulation, before);
    check_settled(simulation);
    check_nothing_overlooked(simulation);
    check_policy_versions(simulation);
    check_guarantees(simulation);
    check_usage(simulation);
}

void simulation_step(Simulation *simulation)
{
    World *world = simulation->world;
    g_autoptr(Fleet) before = begin_step(simulation);
    const Allocation *some = any_allocation(simulation);
    bool crowded = g_tree_nnodes(fleet_objects(world->fleet, KIND_ALLOCATION)) >= MOST_ALLOCATIONS;
    int event = below(simulation, 100);
    if (below(simulation, 8) == 0)
        tend_node(simulation);
    else if (event < 50 && !crowded)
        arrive(simulation);
    else if (event < 65 && some)
        world_release(world, some->meta.name);
    else if (event < 75 && some)
        tend(simulation, some);
    else if (event < 92)
        world_pass(world, (1 + below(simulation, 20)) * SECOND);
    else
        reconfigure(simulation);
    end_step(simulation, before);
}

void simulation_wind_down(Simulation *simulation)
{
    World *world = simulation->world;
    guint64 most = simulation->tally.evictions + MOST_ALLOCATIONS * 4UL;
    while (timers_next(world->fleet) != NEVER) {
        g_autoptr(Fleet) before = begin_step(simulation);
        world_pass(world, timers_next(world->fleet) - world->transaction.now);
        end_step(simulation, before);
        simulation_require(simulation, simulation->tally.evictions <= most, "the evictions do not die out");
    }
}

void tally_add(Tally *total, const Tally *more)
{
    total->admissions += more->admissions;
    total->preemptions += more->preemptions;
    total->evictions += more->evictions;
    total->spared += more->spared;
    total->placed += more->placed;
    total->expiries += more->expiries;
    total->from_queue += more->from_queue;
    total->refused_edits += more->refused_edits;
}

Simulation *simulation_new(guint32 seed)
{
    Simulation *simulation = g_new(Simulation, 1);
    *simulation = (Simulation){.world = world_new(), .random = g_rand_new_with_seed(seed), .seed = seed};
    simulation->quotas = 2 + below(simulation, MOST_QUOTAS - 1);
    world_apply(simulation->world,
                "[{kind: AcceleratorSpec, name: small, type: nvidia-h100-80gb, count: 4},"
                " {kind: SharingConfig, name: halves, gpuPartitionSize: 3g.40gb},"
                " {kind: SharingConfig, name: thirds, gpuSharingStrategy: MPS, maxSharedClientsPerGpu: 3}]");
    edit_cluster(simulation);
    edit_pool(simulation, true);
    edit_pool(simulation, false);
    for (int i = 0; i < NODES; i++)
        edit_node(simulation, i, true);
    for (int i = 0; i < simulation->quotas; i++)
        for (int tries = 0;
             tries < 20 && g_tree_nnodes(fleet_objects(simulation->world->fleet, KIND_TEAM_QUOTA)) <= i;
             tries++)
            edit_quota(simulation, i);
    return simulation;
}

void simulation_free(Simulation *simulation)
{
    world_free(simulation->world);
    g_rand_free(simulation->random);
    g_free(simulation);
}
