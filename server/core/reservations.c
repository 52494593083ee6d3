#include "reservations.h"

#include "handover.h"
#include "placement.h"
#include "sparing.h"

#define MOST_SETBACKS 5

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
        return !trial_short_of(&trial, candidate->team, &charge) &&
               placement_holds(pool, reserved, &(Outlook){.ignoring_busy = true});
    }
    return false;
}

static void note_setback(Settling *settling, const Allocation *allocation)
{
    if (!settling->setbacks)
        settling->setbacks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int setbacks = GPOINTER_TO_INT(g_hash_table_lookup(settling->setbacks, allocation->meta.name)) + 1;
    g_hash_table_insert(settling->setbacks, g_strdup(allocation->meta.name), GINT_TO_POINTER(setbacks));
    settling->stopped_evicting |= setbacks >= MOST_SETBACKS;
}

/* A smaller quota, a lost node or a victim that was spared can take a reservation's room. It then waits
 * again. */
static bool cancel_broken(Transaction *transaction, const Pool *pool, Settling *settling)
{
    g_autoptr(GPtrArray) reserved = tree_values(pool->reserved);
    for (guint i = reserved->len; i-- > 0;) {
        if (!still_holds(transaction->fleet, pool, g_ptr_array_index(reserved, i))) {
            note_setback(settling,
                         allocation_cancel_reservation(transaction, g_ptr_array_index(reserved, i)));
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
            !trial_short_of(&present, pool_team(pool, reserved), &charge))
            g_ptr_array_add(ready, reserved);
        handover_set_aside(&present, pool, reserved, awaited);
    }
    FOR_EACH_POINTER (const Allocation, reserved, ready)
        if (placement_holds(pool, reserved, &(Outlook){.present = true, .without_reservations = true}))
            allocation_admit_reserved(transaction, reserved);
}

/* Moves a reservation whose devices have not been left yet to others that are free now. */
static bool move_to_free_devices(Transaction *transaction, const Pool *pool, const Allocation *reserved)
{
    if (!pool->config->placement || placement_holds(pool, reserved, &(Outlook){.present = true}))
        return false;
    g_autoptr(GHashTable) itself = g_hash_table_new(NULL, NULL);
    g_hash_table_add(itself, (void *)reserved);
    Candidate candidate = {
        .pool = pool, .asked = reserved->demand.resources, .copy = pool_copy_charge(pool, reserved)};
    Places places;
    if (placement_find(&reserved->demand, &candidate, &(Outlook){.present = true, .gone = itself}, &places) ==
        reserved->demand.count)
        return allocation_move_reservation(transaction, reserved, places) != NULL;
    places_clear(&places);
    return false;
}

bool reservations_settle(Transaction *transaction, const Pool *pool, Settling *settling)
{
    if (g_tree_nnodes(pool->leaving) == 0 && g_tree_nnodes(pool->reserved) == 0)
        return false;
    guint mark = transaction_mark(transaction);
    spare_victims(transaction, pool, settling);
    if (!cancel_broken(transaction, pool, settling))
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
        if (move_to_free_devices(transaction, pool, g_tree_node_value(node)))
            return true;
    }
    return false;
}
