#include "starvation_guard.h"

#include "placement.h"
#include "rules.h"
#include "steps.h"

static bool is_overdue(const Pool *pool, const Allocation *waiter, int64_t before_arrival, Time now)
{
    return waiter->status.arrival < before_arrival &&
           now - waiter->meta.created_at >= pool->cluster->max_overtake_seconds * SECOND;
}

static Candidate preferred_by(const WaiterClass *class)
{
    return candidate_of(class->first, class->preferred->pool, class->preferred->team, class->preferred->copy);
}

/* With placement, keeping room is of no use to a waiter whose nodes are away, nor on a node that it will not
 * take. */
static bool competes(const WaiterClass *class, const Allocation *request)
{
    if (!class->preferred->pool->config->placement)
        return true;
    Candidate wanted = preferred_by(class);
    const char *node = class->first->demand.node;
    bool elsewhere = node && (!request || (request->demand.node && !g_str_equal(node, request->demand.node)));
    if (elsewhere &&
        !rules_short_of(EVICTION_HELPS, &wanted, &(LedgerOverlay){.ledger = &wanted.pool->ledger}))
        return false;
    return placement_is_in_reach(&wanted);
}

const Allocation *starving_teammate(const Candidate *candidate, Time now)
{
    const Allocation *request = candidate->request;
    GTreeNode *longest = g_tree_node_first(candidate->pool->first_waiters);
    if (!longest || !is_overdue(candidate->pool, g_tree_node_key(longest), allocation_arrival(request), now))
        return NULL;
    const Allocation *oldest = NULL;
    const GPtrArray *entries = candidate->team->queue_entries;
    for (guint i = 0; entries && i < entries->len; i++, steps_taken++) {
        const QueueEntry *entry = entries->pdata[i];
        if (entry->priority < request->demand.priority)
            break;
        if (!is_overdue(candidate->pool, entry->class->first, allocation_arrival(oldest ? oldest : request),
                        now))
            /* The others of its priority are younger still. */
            i = queue_entries_before(candidate->team, entry->priority, INT64_MAX) - 1;
        else if (entry->class->preferred == entry && competes(entry->class, request))
            oldest = entry->class->first;
    }
    return oldest;
}

/* Holding other teams back would then gain it nothing. */
static bool only_own_limit_in_way(const WaiterClass *class)
{
    Candidate waiter = preferred_by(class);
    const Account *team = waiter.team;
    const LedgerOverlay planned = {.ledger = &waiter.pool->ledger};
    FOR_EACH_RESOURCE (r) {
        int64_t above = overlay_available(&planned, team->parent, r, &(const Account *){NULL});
        int64_t unused = planned.ledger->capacity.of[r] - planned.ledger->held.of[r];
        if (waiter.need.of[r] > MAX(0, MIN(MAX(0, team->kept.of[r] - team->load.of[r]) + above, unused)))
            return false;
    }
    return rules_short_of(ALL_RULES, &waiter, &planned) != 0;
}

const Allocation *starving_before_borrower(const Pool *pool, const Account *except, const Allocation *request,
                                           Time now)
{
    FOR_EACH_NODE (node, pool->first_waiters) {
        const WaiterClass *class = g_tree_node_value(node);
        if (!is_overdue(pool, class->first, request ? allocation_arrival(request) : INT64_MAX, now))
            break;
        steps_taken++;
        if (class->preferred->team != except && !only_own_limit_in_way(class) && competes(class, request))
            return class->first;
    }
    return NULL;
}
