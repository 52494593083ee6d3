#include "reservations.h"

#include "handover.h"

/* A copy to walk while the tree changes. The allocations stay valid, since the transaction keeps what it
 * replaces. */
static GPtrArray *list_of(GTree *allocations)
{
    GPtrArray *list = g_ptr_array_new();
    FOR_EACH_NODE (node, allocations)
        g_ptr_array_add(list, g_tree_node_value(node));
    return list;
}

static const Account *team_of(const Pool *pool, const Allocation *allocation)
{
    return ledger_find(&pool->ledger, allocation->demand.team);
}

static const Allocation *requester_of(const Fleet *fleet, const Pool *pool, const Allocation *victim)
{
    const Allocation *requester = fleet_get(fleet, KIND_ALLOCATION, victim->status.preemption.by);
    return requester && requester->status.arrival == victim->status.preemption.arrival &&
                   allocation_is_reserved(requester) &&
                   g_str_equal(requester->status.booking.node_pool, pool->name)
               ? requester
               : NULL;
}

static bool keeps_claim(const Pool *pool, const Trial *trial, const Allocation *requester,
                        const Allocation *spared)
{
    const Account *team = team_of(pool, requester);
    Units need = pool_charge(pool, requester);
    const Account *claimant = trial_claimant(trial, team, &need);
    FOR_EACH_NODE (node, pool->leaving) {
        const Allocation *victim = g_tree_node_value(node);
        if (victim != spared && victim->status.preemption.arrival == requester->status.arrival &&
            team_of(pool, victim) != team &&
            (!claimant || claimant->depth <= accounts_meet(team, team_of(pool, victim))->depth))
            return false;
    }
    return true;
}

static bool is_needless(const Fleet *fleet, const Pool *pool, const Allocation *victim)
{
    const Allocation *requester = requester_of(fleet, pool, victim);
    if (!requester)
        return true;
    Units need = pool_charge(pool, requester);
    Units held = pool_charge(pool, victim);
    g_auto(Trial) trial = {.ledger = &pool->ledger};
    trial_charge(&trial, team_of(pool, requester), &need, -1);
    trial_charge(&trial, team_of(pool, victim), &held, 1);
    return !trial_short_of(&trial, team_of(pool, requester), &need) &&
           keeps_claim(pool, &trial, requester, victim);
}

static int dearest_first(const void *left, const void *right)
{
    const Allocation *mine = *(const Allocation *const *)left;
    const Allocation *theirs = *(const Allocation *const *)right;
    int order = COMPARE(theirs->status.preemption.cause, mine->status.preemption.cause);
    return order ? order : COMPARE(theirs->demand.priority, mine->demand.priority);
}

static void spare_needless(Transaction *transaction, const Pool *pool, Reprieves *reprieves)
{
    g_autoptr(GPtrArray) leaving = list_of(pool->leaving);
    g_ptr_array_sort(leaving, dearest_first);
    FOR_EACH_POINTER (const Allocation, victim, leaving)
        if (is_needless(transaction->fleet, pool, victim))
            allocation_spare(transaction, victim, reprieves);
}

static bool still_holds(const Fleet *fleet, const Pool *pool, const Allocation *reserved)
{
    g_autoptr(GArray) candidates = demand_candidates(fleet, &reserved->demand);
    Units charge = pool_charge(pool, reserved);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        if (candidate->pool != pool || candidate->obstacle != POSSIBLE ||
            units_compare(&candidate->need, &charge) != 0)
            continue;
        FOR_EACH_RESOURCE (r)
            if (!reserved->demand.preemptible && charge.of[r] > 0 &&
                candidate->team->non_preemptible.of[r] > candidate->team->guaranteed.of[r])
                return false;
        g_auto(Trial) trial = {.ledger = &pool->ledger};
        trial_charge(&trial, candidate->team, &charge, -1);
        return !trial_short_of(&trial, candidate->team, &charge);
    }
    return false;
}

/* A smaller quota, a lost node or a victim that was spared can take a reservation's room. It then waits
 * again. */
static bool cancel_broken(Transaction *transaction, const Pool *pool)
{
    g_autoptr(GPtrArray) reserved = list_of(pool->reserved);
    for (guint i = reserved->len; i-- > 0;) {
        if (!still_holds(transaction->fleet, pool, g_ptr_array_index(reserved, i))) {
            allocation_cancel_reservation(transaction, g_ptr_array_index(reserved, i));
            return true;
        }
    }
    return false;
}

static void admit_ready(Transaction *transaction, const Pool *pool)
{
    g_auto(Trial) present = handover_present(pool);
    g_autoptr(GHashTable) awaited = handover_awaited(pool);
    g_autoptr(GPtrArray) ready = g_ptr_array_new();
    FOR_EACH_NODE (node, pool->reserved) {
        Allocation *reserved = g_tree_node_value(node);
        Units charge = pool_charge(pool, reserved);
        if (!g_hash_table_contains(awaited, &reserved->status.arrival) &&
            !trial_short_of(&present, team_of(pool, reserved), &charge))
            g_ptr_array_add(ready, reserved);
        handover_set_aside(&present, pool, reserved, awaited);
    }
    FOR_EACH_POINTER (const Allocation, reserved, ready)
        allocation_admit_reserved(transaction, reserved);
}

bool reservations_settle(Transaction *transaction, const Pool *pool, Reprieves *reprieves)
{
    if (g_tree_nnodes(pool->leaving) == 0 && g_tree_nnodes(pool->reserved) == 0)
        return false;
    guint mark = transaction_mark(transaction);
    spare_needless(transaction, pool, reprieves);
    if (!cancel_broken(transaction, pool))
        admit_ready(transaction, pool);
    return transaction_mark(transaction) != mark;
}

bool reservations_relocate(Transaction *transaction, const Pool *pool)
{
    FOR_EACH_NODE (node, pool->reserved) {
        g_auto(Decision) decision =
            decide_without_victims(transaction->fleet, g_tree_node_value(node), transaction->now);
        if (decision.outcome == OUTCOME_ADMIT)
            return allocation_book(transaction, &decision, NULL) != NULL;
    }
    return false;
}
