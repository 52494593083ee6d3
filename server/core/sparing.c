#include "sparing.h"

#include "handover.h"
#include "placement.h"

static const Allocation *requester_of(const Fleet *fleet, const Pool *pool, const Allocation *victim)
{
    const Allocation *requester = fleet_get(fleet, KIND_ALLOCATION, victim->status.preemption.by);
    return requester && requester->status.arrival == victim->status.preemption.arrival &&
                   allocation_is_reserved(requester) &&
                   g_str_equal(requester->status.booking.node_pool, pool->name)
               ? requester
               : NULL;
}

/* `trial` is without the requester's own reservation. */
static bool has_claim(const Pool *pool, const Trial *trial, const Allocation *requester,
                      const Allocation *victim)
{
    const Account *team = pool_team(pool, requester);
    Units need = pool_charge(pool, requester);
    const Account *claimant = trial_claimant(trial, team, &need);
    return pool_team(pool, victim) == team ||
           (claimant && claimant->depth > accounts_meet(team, pool_team(pool, victim))->depth);
}

/* What its branch has booked since does not cost a request its claim. `staying` may be NULL. */
static bool still_has_claim(const Pool *pool, const Allocation *requester, const Allocation *victim,
                            const Allocation *staying)
{
    g_auto(Trial) trial = {.ledger = &pool->ledger};
    if (staying)
        handover_charge(&trial, pool, staying, 1);
    handover_charge(&trial, pool, requester, -1);
    if (has_claim(pool, &trial, requester, victim))
        return true;
    for (GTreeNode *node = g_tree_upper_bound(pool->bookings, requester); node;
         node = g_tree_node_next(node)) {
        const Allocation *later = g_tree_node_value(node);
        if (later->status.state != STATE_PREEMPTING)
            handover_charge(&trial, pool, later, -1);
    }
    return has_claim(pool, &trial, requester, victim);
}

static bool still_borrows(const Pool *pool, const Trial *before, const Allocation *victim,
                          const Account *meet)
{
    Units held = pool_charge(pool, victim);
    FOR_EACH_RESOURCE (r)
        if (held.of[r] > 0 && trial_is_over_below(before, pool_team(pool, victim), meet, r))
            return true;
    return false;
}

/* A quota may have changed since notice was given, or either of the two may have been moved to another team.
 */
static bool is_lawful(const Pool *pool, const Trial *before, const Allocation *requester,
                      const Allocation *victim)
{
    const Account *team = pool_team(pool, requester);
    bool own = pool_team(pool, victim) == team;
    if (own != (victim->status.preemption.cause == CAUSE_PRIORITY))
        return false;
    if (own)
        return team->quota->preempt_team_tasks == PREEMPT_LOWER_PRIORITY;
    return still_borrows(pool, before, victim, accounts_meet(team, pool_team(pool, victim))) &&
           still_has_claim(pool, requester, victim, NULL);
}

/* Whether, with `victim` staying, the requester would lack room, or its claim on `other`. */
static bool relies_on(const Pool *pool, const Allocation *requester, const Allocation *other,
                      const Allocation *victim)
{
    g_auto(Trial) trial = {.ledger = &pool->ledger};
    handover_charge(&trial, pool, requester, -1);

    handover_charge(&trial, pool, victim, 1);
    Units need = pool_charge(pool, requester);
    return trial_short_of(&trial, pool_team(pool, requester), &need) ||
           (other != victim && !still_has_claim(pool, requester, other, victim) &&
            still_has_claim(pool, requester, other, NULL)) ||
           !placement_holds(pool, requester, &(Outlook){.ignoring_busy = true, .staying = victim});
}

/* Another request that evicts may have counted on this victim's going. Sparing it would set the two undoing
 * each other. One that evicts nobody has no such hold on it. */
static bool is_needed(const Fleet *fleet, const Pool *pool, const Allocation *requester,
                      const Allocation *victim)
{
    if (relies_on(pool, requester, victim, victim))
        return true;
    FOR_EACH_NODE (node, pool->leaving) {
        const Allocation *other = g_tree_node_value(node);
        const Allocation *its_requester = requester_of(fleet, pool, other);
        if (other != victim && its_requester && relies_on(pool, its_requester, other, victim))
            return true;
    }
    return false;
}

static bool is_on_cordoned_node(const Pool *pool, const Allocation *allocation)
{
    FOR_EACH (place, allocation->status.booking.places)
        if (!floor_host(&pool->floor, place->node)->node->schedulable)
            return true;
    return false;
}

static bool must_go(const Fleet *fleet, const Pool *pool, const Trial *before, const Allocation *victim)
{
    if (victim->status.preemption.cause == CAUSE_DRAIN)
        return is_on_cordoned_node(pool, victim);
    const Allocation *requester = requester_of(fleet, pool, victim);
    return requester && is_lawful(pool, before, requester, victim) &&
           is_needed(fleet, pool, requester, victim);
}

static int dearest_first(const void *left, const void *right)
{
    const Allocation *mine = *(const Allocation *const *)left;
    const Allocation *theirs = *(const Allocation *const *)right;
    int order = COMPARE(theirs->status.preemption.cause, mine->status.preemption.cause);
    return order ? order : COMPARE(theirs->demand.priority, mine->demand.priority);
}

void spare_victims(Transaction *transaction, const Pool *pool, Settling *settling)
{
    g_autoptr(GPtrArray) leaving = tree_values(pool->leaving);
    g_ptr_array_sort(leaving, dearest_first);
    g_auto(Trial) before = handover_before_evictions(pool);
    FOR_EACH_POINTER (const Allocation, victim, leaving) {
        if (must_go(transaction->fleet, pool, &before, victim))
            continue;
        allocation_spare(transaction, victim, settling);
        trial_clear(&before);
        before = handover_before_evictions(pool);
    }
}
