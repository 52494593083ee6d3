#include "starvation_guard.h"
#include "placement.h"

static bool is_overdue(const Pool *pool, const Allocation *waiter, int64_t before_arrival, Time now)
{
    return waiter->status.arrival < before_arrival &&
           now - waiter->meta.created_at >= pool->cluster->max_overtake_seconds * SECOND;
}

/* With placement, keeping room is of no use to a waiter whose nodes are away, nor on a node that it will not
 * take. */
static bool competes(const WaiterClass *class, const Allocation *request)
{
    const Candidate *wanted = class->preferred;
    const Demand *demand = &class->first->demand;
    if (!wanted->pool->config->placement)
        return true;
    bool elsewhere = demand->node &&
                     (!request || (request->demand.node && !g_str_equal(demand->node, request->demand.node)));
    if (elsewhere &&
        !overlay_short_of(&(LedgerOverlay){.ledger = &wanted->pool->ledger}, wanted->team, &wanted->need))
        return false;
    return placement_is_in_reach(demand, wanted);
}

const Allocation *starving_teammate(const Candidate *candidate, const Allocation *request, Time now)
{
    const GArray *queue_entries = candidate->team->queue_entries;
    const Allocation *oldest = NULL;
    for (guint i = 0; queue_entries && i < queue_entries->len; i++) {
        const WaiterClass *class = g_array_index(queue_entries, QueueEntry, i).class;
        if (class->preferred->pool == candidate->pool &&
            class->first->demand.priority >= request->demand.priority &&
            is_overdue(candidate->pool, class->first, allocation_arrival(oldest ? oldest : request), now) &&
            competes(class, request))
            oldest = class->first;
    }
    return oldest;
}

/* Holding other teams back would then gain it nothing. */
static bool only_own_limit_in_way(const WaiterClass *class)
{
    const Account *team = class->preferred->team;
    const Ledger *ledger = &class->preferred->pool->ledger;
    bool limited = false;
    FOR_EACH_RESOURCE (r) {
        int64_t need = class->preferred->need.of[r];
        if (need == 0)
            continue;
        int64_t above = overlay_available_in_tree(&(LedgerOverlay){.ledger = ledger}, team->parent, r).amount;
        if (need > MAX(0, team->kept.of[r] - team->load.of[r]) + above ||
            need > ledger->capacity.of[r] - ledger->held.of[r])
            return false;
        limited |= team->load.of[r] + need > account_limit(team, r) ||
                   (!class->first->demand.preemptible &&
                    team->non_preemptible.of[r] + need > team->guaranteed.of[r]);
    }
    return limited;
}

const Allocation *starving_before_borrower(const Pool *pool, const Account *except, const Allocation *request,
                                           Time now)
{
    FOR_EACH_NODE (node, pool->first_waiters) {
        const WaiterClass *class = g_tree_node_value(node);
        if (!is_overdue(pool, class->first, request ? allocation_arrival(request) : INT64_MAX, now))
            break;
        if (class->preferred->team != except && !only_own_limit_in_way(class) && competes(class, request))
            return class->first;
    }
    return NULL;
}
