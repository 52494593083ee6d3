#include "holdback.h"

static bool is_overdue(const Pool *pool, const Allocation *waiter, int64_t before_arrival, Time now)
{
    return waiter->status.arrival < before_arrival &&
           now - waiter->meta.created_at >= pool->cluster->max_overtake_seconds * SECOND;
}

const Allocation *holdback_by_own_team(const Candidate *candidate, const Allocation *request, Time now)
{
    const GArray *tickets = candidate->team->tickets;
    const Allocation *oldest = NULL;
    for (guint i = 0; tickets && i < tickets->len; i++) {
        const Line *line = g_array_index(tickets, Ticket, i).line;
        if (line->preferred->pool == candidate->pool &&
            line->first->demand.priority >= request->demand.priority &&
            is_overdue(candidate->pool, line->first, allocation_arrival(oldest ? oldest : request), now))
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

const Allocation *holdback_of_borrowers(const Pool *pool, const Account *except, int64_t arrival, Time now)
{
    FOR_EACH_NODE (node, pool->firsts) {
        const Line *line = g_tree_node_value(node);
        if (!is_overdue(pool, line->first, arrival, now))
            break;
        if (line->preferred->team != except && !only_own_limit_in_way(line))
            return line->first;
    }
    return NULL;
}
