#include "holdback.h"
#include "placement.h"

static bool is_overdue(const Pool *pool, const Allocation *waiter, int64_t before_arrival, Time now)
{
    return waiter->status.arrival < before_arrival &&
           now - waiter->meta.created_at >= pool->cluster->max_overtake_seconds * SECOND;
}

/* With placement, keeping room is of no use to a waiter whose nodes are away, nor on a node that it will not
 * take. */
static bool competes(const Line *line, const Allocation *request)
{
    const Candidate *wanted = line->preferred;
    const Demand *demand = &line->first->demand;
    if (!wanted->pool->config->placement)
        return true;
    bool elsewhere = demand->node &&
                     (!request || (request->demand.node && !g_str_equal(demand->node, request->demand.node)));
    if (elsewhere && !trial_short_of(&(Trial){.ledger = &wanted->pool->ledger}, wanted->team, &wanted->need))
        return false;
    return placement_is_in_reach(demand, wanted);
}

const Allocation *holdback_by_own_team(const Candidate *candidate, const Allocation *request, Time now)
{
    const GArray *tickets = candidate->team->tickets;
    const Allocation *oldest = NULL;
    for (guint i = 0; tickets && i < tickets->len; i++) {
        const Line *line = g_array_index(tickets, Ticket, i).line;
        if (line->preferred->pool == candidate->pool &&
            line->first->demand.priority >= request->demand.priority &&
            is_overdue(candidate->pool, line->first, allocation_arrival(oldest ? oldest : request), now) &&
            competes(line, request))
            oldest = line->first;
    }
    return oldest;
}

/* Holding other teams back would then gain it nothing. */
static bool only_own_limit_in_way(const Line *line)
{
    const Account *team = line->preferred->team;
    const Ledger *ledger = &line->preferred->pool->ledger;
    bool limited = false;
    FOR_EACH_RESOURCE (r) {
        int64_t need = line->preferred->need.of[r];
        if (need == 0)
            continue;
        int64_t above = trial_available_in_tree(&(Trial){.ledger = ledger}, team->parent, r).amount;
        if (need > MAX(0, team->kept.of[r] - team->load.of[r]) + above ||
            need > ledger->capacity.of[r] - ledger->held.of[r])
            return false;
        limited |=
            team->load.of[r] + need > account_limit(team, r) ||
            (!line->first->demand.preemptible && team->non_preemptible.of[r] + need > team->guaranteed.of[r]);
    }
    return limited;
}

const Allocation *holdback_of_borrowers(const Pool *pool, const Account *except, const Allocation *request,
                                        Time now)
{
    FOR_EACH_NODE (node, pool->firsts) {
        const Line *line = g_tree_node_value(node);
        if (!is_overdue(pool, line->first, request ? allocation_arrival(request) : INT64_MAX, now))
            break;
        if (line->preferred->team != except && !only_own_limit_in_way(line) && competes(line, request))
            return line->first;
    }
    return NULL;
}
