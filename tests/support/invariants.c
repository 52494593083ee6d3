#include "invariants.h"
#include "node.h"
#include "policy_codec.h"
#include "queue.h"
#include "setup.h"
#include "usage.h"

/* What is really held leaves out reservations, and what is planned leaves out victims. */
typedef enum { REALLY = STATE_PENDING, AS_PLANNED = STATE_PREEMPTING } Counting;

static int64_t held_by(const Pool *pool, const char *team, Resource resource, Counting counting)
{
    int64_t held = 0;
    FOR_EACH_NODE (node, pool->bookings) {
        const Allocation *allocation = g_tree_node_value(node);
        if (allocation->status.state != (State)counting &&
            (!team || g_str_equal(team, allocation->demand.team)))
            held += pool_charge(pool, allocation).of[resource];
    }
    return held;
}

static int64_t load_of(const Pool *pool, const Account *account, Resource resource)
{
    int64_t load = account->is_team ? held_by(pool, account_name(account), resource, REALLY) : 0;
    FOR_EACH_POINTER (const Account, child, account->children)
        load += MAX(0, load_of(pool, child, resource) - child->kept.of[resource]);
    return load;
}

static bool fits_without(const Decision *decision, guint spared)
{
    g_auto(Eviction) eviction = eviction_begin(decision->request, decision->chosen);
    for (guint i = 0; i < decision->victims->len; i++)
        if (i != spared)
            eviction_take(&eviction, &g_array_index(decision->victims, Victim, i));
    return eviction_succeeds(&eviction) && eviction_has_order(&eviction);
}

void check_decision(Simulation *simulation, const Decision *decision)
{
    if (!decision->victims)
        return;
    simulation->tally.preemptions++;
    simulation_require(simulation, fits_without(decision, G_MAXUINT), "the victims are not a valid set");
    for (guint i = 0; i < decision->victims->len; i++) {
        const Victim *victim = &g_array_index(decision->victims, Victim, i);
        const Demand *demand = &victim->allocation->demand;
        const char *name = victim->allocation->meta.name;
        bool borrows = false;
        FOR_EACH_RESOURCE (r)
            borrows |=
                held_by(decision->chosen->pool, demand->team, r, AS_PLANNED) > victim->team->guaranteed.of[r];
        simulation_require(simulation, demand->preemptible, "%s is not preemptible", name);
        simulation_require(simulation, !fits_without(decision, i), "%s could be spared", name);
        if (g_str_equal(demand->team, decision->request->demand.team))
            simulation_require(simulation, demand->priority < decision->request->demand.priority,
                               "%s is not lower", name);
        else
            simulation_require(simulation, borrows, "%s is evicted, but its team is not borrowing", name);
    }
}

static int64_t slots_on(const Pool *pool, const char *node, const DeviceShare *device)
{
    int64_t slots = 0;
    FOR_EACH_NODE (each, pool->bookings) {
        const Allocation *allocation = g_tree_node_value(each);
        FOR_EACH (place, allocation->status.booking.places)
            FOR_EACH (share, place->shares)
                if (allocation->status.state != STATE_PENDING && g_str_equal(place->node, node) &&
                    share->gpu == device->gpu && share->partition == device->partition)
                    slots += share->slots;
    }
    return slots;
}

static void check_places(Simulation *simulation, const Fleet *fleet, const Pool *pool,
                         const Allocation *allocation)
{
    const char *name = allocation->meta.name;
    const Places *places = &allocation->status.booking.places;
    simulation_require(simulation,
                       places->count == (pool->config->placement ? (size_t)allocation->demand.count : 0),
                       "%s lacks a place for each copy", name);
    FOR_EACH (place, *places) {
        const Node *node = fleet_get(fleet, KIND_NODE, place->node);
        const Setup *setup = node_setup(node, pool);
        simulation_require(simulation, node->schedulable && node_is_ready(node) && !node_is_in_wave(node),
                           "%s is on a closed node", name);
        simulation_require(simulation,
                           !allocation->demand.node || g_str_equal(allocation->demand.node, place->node),
                           "%s is on another node", name);
        int64_t slots = 0;
        FOR_EACH (share, place->shares) {
            int64_t given = slots_on(pool, place->node, share);
            slots += share->slots;
            simulation_require(simulation,
                               share->gpu < pool->spec->count && share->partition < setup->partitions &&
                                   given <= setup_slots_per_gpu(setup) / setup->partitions,
                               "a device of %s is given twice", name);
            simulation_require(simulation,
                               given > share->slots || share->gpu != 1 ||
                                   node->status.report.busy.count == 0 || places->count > 1,
                               "%s is on a busy GPU", name);
        }
        simulation_require(simulation,
                           allocation->demand.resources.gpu == ABSENT
                               ? slots > 0
                               : slots * ONE_GPU ==
                                     allocation->demand.resources.gpu * setup_slots_per_gpu(setup),
                           "%s does not have what it asked for", name);
    }
    simulation->tally.placed += places->count > 0;
}

/* Only after a whole step: a write changes the pool first, and pins its nodes after. */
static void check_not_repartitioned(Simulation *simulation, const Fleet *before)
{
    const Fleet *fleet = simulation->world->fleet;
    FOR_EACH_NODE (each, fleet_objects(fleet, KIND_ALLOCATION)) {
        const Allocation *now = g_tree_node_value(each);
        const Allocation *then = fleet_get(before, KIND_ALLOCATION, now->meta.name);
        if (!then || now->status.state == STATE_PENDING ||
            then->status.booking.revision != now->status.booking.revision)
            continue;
        const char *pool = now->status.booking.node_pool;
        FOR_EACH (place, now->status.booking.places)
            simulation_require(
                simulation,
                g_str_equal(
                    node_setup(fleet_get(before, KIND_NODE, place->node), fleet_pool(before, pool))->version,
                    node_setup(fleet_get(fleet, KIND_NODE, place->node), fleet_pool(fleet, pool))->version),
                "%s was repartitioned under %s", place->node, now->meta.name);
    }
}

static void check_admission(Simulation *simulation, const Fleet *fleet, const Allocation *allocation)
{
    const Pool *pool = fleet_pool(fleet, allocation->status.booking.node_pool);
    const char *name = allocation->meta.name;
    FOR_EACH_RESOURCE (r) {
        if (pool_charge(pool, allocation).of[r] == 0)
            continue;
        simulation_require(simulation, held_by(pool, NULL, r, REALLY) <= pool->ledger.capacity.of[r],
                           "%s is over capacity", name);
        for (const Account *account = ledger_find(&pool->ledger, allocation->demand.team); account;
             account = account->parent) {
            int64_t load = load_of(pool, account, r);
            simulation_require(simulation, load <= account_limit(account, r), "%s is over a limit", name);
            if (load <= account->kept.of[r])
                break;
        }
    }
    check_places(simulation, fleet, pool, allocation);
    simulation->tally.admissions++;
}

/* Victims are given notice in any order, so the team must be borrowing with all of this request's still
 * there. */
static void check_notice(Simulation *simulation, const Fleet *fleet, const Allocation *victim)
{
    const Pool *pool = fleet_pool(fleet, victim->status.booking.node_pool);
    const Account *team = ledger_find(&pool->ledger, victim->demand.team);
    const Allocation *requester = fleet_get(fleet, KIND_ALLOCATION, victim->status.preemption.by);
    simulation_require(simulation, !allocation_was_displaced_by(requester, victim), "%s evicts its displacer",
                       requester->meta.name);
    simulation_require(simulation, requester->status.backoff_until == 0, "%s evicts too soon",
                       requester->meta.name);
    if (g_str_equal(victim->demand.team, requester->demand.team))
        return;
    bool borrows = false;
    FOR_EACH_RESOURCE (r) {
        int64_t held = held_by(pool, victim->demand.team, r, AS_PLANNED);
        const GArray *changes = simulation->world->transaction.changes;
        for (guint i = 0; i < changes->len; i++) {
            const Allocation *other = (const Allocation *)g_array_index(changes, Change, i).after;
            if (other->meta.kind == KIND_ALLOCATION && other->meta.revision > requester->meta.revision &&
                other->meta.revision <= victim->meta.revision && other->status.state == STATE_PREEMPTING &&
                g_str_equal(other->demand.team, victim->demand.team))
                held += pool_charge(pool, other).of[r];
        }
        borrows |= held > team->guaranteed.of[r];
    }
    simulation_require(simulation, borrows, "%s is evicted, but its team is not borrowing",
                       victim->meta.name);
}

static bool is_event(const Change *change, const char *type)
{
    return change_matches(change, (Texts){(char **)&type, 1});
}

static void check_move(Simulation *simulation, const Fleet *fleet, const Change *change)
{
    Tally *tally = &simulation->tally;
    if (is_event(change, "*.admitted")) {
        check_admission(simulation, fleet, (const Allocation *)change->after);
        tally->from_queue += change->before != NULL;
    }
    if (is_event(change, "*.preempting") &&
        ((const Allocation *)change->after)->status.preemption.cause != CAUSE_DRAIN) {
        check_notice(simulation, fleet, (const Allocation *)change->after);
        tally->evictions++;
    }
    tally->spared += is_event(change, "*.spared");
    tally->expiries += is_event(change, "*.expired");
}

void check_changes(Simulation *simulation, Fleet *before)
{
    check_not_repartitioned(simulation, before);
    const GArray *changes = simulation->world->transaction.changes;
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        simulation_require(simulation, change->revision == fleet_revision(before) + 1,
                           "a revision was skipped");
        fleet_apply(before, change);
        fleet_refresh(before, NULL);
        if (change_subject(change)->kind == KIND_ALLOCATION)
            check_move(simulation, before, change);
    }
    g_autofree char *live = fleet_describe(simulation->world->fleet);
    g_autofree char *rebuilt = fleet_describe(before);
    simulation_require(simulation, g_str_equal(live, rebuilt), "a fleet rebuilt and replayed differs:\n%s",
                       rebuilt);
}

void check_settled(Simulation *simulation)
{
    const World *world = simulation->world;
    FOR_EACH_NODE (node, fleet_objects(world->fleet, KIND_ALLOCATION)) {
        const Allocation *allocation = g_tree_node_value(node);
        const char *name = allocation->meta.name;
        const Pool *pool = fleet_pool(world->fleet, allocation->status.booking.node_pool);
        simulation_require(simulation, allocation_deadline(allocation) > world->transaction.now,
                           "%s is overdue", name);
        if (allocation_is_reserved(allocation))
            simulation_require(simulation,
                               g_tree_nnodes(pool->leaving) > 0 || allocation->status.booking.give_up_at,
                               "%s is reserved, and waits for nobody", name);
        if (pool)
            continue;
        g_auto(Decision) decision = decide(world->fleet, allocation, world->transaction.now);
        simulation_require(simulation, !decision_grants(&decision), "%s waits, but could go", name);
    }
}

/* The queue passes over what it thinks cannot have changed. A look at every pool must find nothing to do. */
void check_nothing_overlooked(Simulation *simulation)
{
    Transaction *transaction = &simulation->world->transaction;
    guint mark = transaction_mark(transaction);
    FOR_EACH_NODE (node, fleet_pools(transaction->fleet))
        pool_mark_changed(g_tree_node_value(node));
    schedule(transaction);
    if (transaction_mark(transaction) == mark)
        return;
    g_autoptr(GString) events = g_string_new(NULL);
    for (guint i = 0; i < transaction->changes->len; i++) {
        const Change *change = &g_array_index(transaction->changes, Change, i);
        g_string_append_printf(events, "%s %s ", i == mark ? " and then" : "", change_subject(change)->name);
        change_append_type(events, change);
    }
    simulation_require(simulation, false, "the queue had more to do:%s", events->str);
}

/* A version that was remembered in an earlier step must still be that of the policy. */
void check_policy_versions(Simulation *simulation)
{
    const Fleet *fleet = simulation->world->fleet;
    g_autoptr(PolicyCache) cache = policy_cache_new();
    for (Kind kind = KIND_NODE_POOL; kind <= KIND_NODE; kind++) {
        FOR_EACH_NODE (node, fleet_objects(fleet, kind)) {
            Policy policy;
            policy_resolve(fleet, kind, g_tree_node_key(node), &policy);
            g_auto(PolicyText) text = policy_render(cache, &policy, true);
            simulation_require(simulation, g_str_equal(text.version, policy_version(cache, &policy, true)),
                               "the version of %s is stale", (const char *)g_tree_node_key(node));
        }
    }
}

static bool guarantees_are_covered(const Pool *pool)
{
    /* A reservation is never a victim, so a lender may have to wait for one to be admitted. */
    bool covered = pool->ledger.root->assigned.of[GPU] <= pool->ledger.capacity.of[GPU] &&
                   g_tree_nnodes(pool->reserved) == 0;
    FOR_EACH_POINTER (const Account, account, pool->ledger.accounts)
        covered &= account->non_preemptible.of[GPU] <= account->guaranteed.of[GPU];
    return covered;
}

static void check_guarantee(Simulation *simulation, const Pool *pool, const Account *team)
{
    int64_t unused = team->guaranteed.of[GPU] - held_by(pool, account_name(team), GPU, AS_PLANNED);
    if (!team->is_team || !team->may_use || unused <= 0)
        return;
    g_autoptr(Allocation) request = object_new(KIND_ALLOCATION);
    request->demand.team = g_strdup(account_name(team));
    request->demand.resources.slots = 1;
    request->demand.count = unused;
    request->demand.priority = 0;
    texts_append(&request->demand.node_pools, pool->name);
    g_auto(Decision) decision = decide(simulation->world->fleet, request, simulation->world->transaction.now);
    simulation_require(simulation,
                       decision_grants(&decision) || decision.chosen->obstacle == TEAM_DISABLED ||
                           (decision.chosen->held_back_by &&
                            g_str_equal(decision.chosen->held_back_by->demand.team, account_name(team))),
                       "%s cannot get its guarantee back in %s", account_name(team), pool->name);
    check_decision(simulation, &decision);
}

void check_guarantees(Simulation *simulation)
{
    FOR_EACH_NODE (node, fleet_pools(simulation->world->fleet)) {
        const Pool *pool = g_tree_node_value(node);
        if (!pool->config->placement && guarantees_are_covered(pool))
            FOR_EACH_POINTER (const Account, account, pool->ledger.accounts)
                check_guarantee(simulation, pool, account);
    }
}

void check_usage(Simulation *simulation)
{
    FOR_EACH_NODE (node, fleet_pools(simulation->world->fleet)) {
        const Pool *pool = g_tree_node_value(node);
        g_autofree AccountUsage *usage = usage_measure(pool);
        int64_t borrowed = 0;
        int64_t lent = 0;
        FOR_EACH_POINTER (const Account, team, pool->ledger.accounts) {
            const AccountUsage *own = &usage[team->index];
            if (!team->is_team)
                continue;
            borrowed += own->borrowed.of[GPU];
            lent += own->lent.of[GPU];
            simulation_require(simulation,
                               own->used.of[GPU] == held_by(pool, account_name(team), GPU, REALLY) &&
                                   own->lent.of[GPU] <= MAX(0, team->guaranteed.of[GPU] - own->used.of[GPU]),
                               "the usage of %s is wrong", account_name(team));
        }
        simulation_require(simulation, lent <= borrowed, "more is lent than borrowed in %s", pool->name);
    }
}
