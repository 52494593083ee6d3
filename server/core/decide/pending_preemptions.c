#include "pending_preemptions.h"

void overlay_count_booking(LedgerOverlay *overlay, const Pool *pool, const Allocation *allocation, int sign)
{
    Units charge = pool_charge(pool, allocation);
    overlay_charge(overlay, pool_team(pool, allocation), &charge, sign);
}

static void charge_all(LedgerOverlay *overlay, const Pool *pool, GTree *allocations, int sign)
{
    FOR_EACH_NODE (node, allocations)
        overlay_count_booking(overlay, pool, g_tree_node_value(node), sign);
}

LedgerOverlay pool_at_present(const Pool *pool)
{
    LedgerOverlay present = {.ledger = &pool->ledger};
    charge_all(&present, pool, pool->leaving, 1);
    charge_all(&present, pool, pool->reserved, -1);
    return present;
}

GHashTable *awaited_by_requester(const Pool *pool)
{
    GHashTable *awaited = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    FOR_EACH_NODE (node, pool->leaving) {
        Allocation *victim = g_tree_node_value(node);
        Units *sum = g_hash_table_lookup(awaited, &victim->status.preemption.arrival);
        if (!sum)
            g_hash_table_insert(awaited, &victim->status.preemption.arrival, sum = g_new0(Units, 1));
        Units charge = pool_charge(pool, victim);
        units_add(sum, &charge);
    }
    return awaited;
}

void set_aside_for(LedgerOverlay *present, const Pool *pool, const Allocation *reserved, GHashTable *awaited)
{
    const Units *covered = g_hash_table_lookup(awaited, &reserved->status.arrival);
    Units idle = pool_charge(pool, reserved);
    FOR_EACH_RESOURCE (r)
        idle.of[r] = MAX(0, idle.of[r] - (covered ? covered->of[r] : 0));
    overlay_charge(present, pool_team(pool, reserved), &idle, 1);
}

bool fits_beside_pending_preemptions(const Candidate *candidate)
{
    const Pool *pool = candidate->pool;
    bool plenty = true;
    FOR_EACH_RESOURCE (r)
        plenty &= candidate->need.of[r] == 0 ||
                  candidate->need.of[r] + pool->leaving_total.of[r] <= candidate->room[r].amount;
    if (plenty)
        return true;

    g_auto(LedgerOverlay) present = pool_at_present(pool);
    g_autoptr(GHashTable) awaited = awaited_by_requester(pool);
    FOR_EACH_NODE (node, pool->reserved)
        set_aside_for(&present, pool, g_tree_node_value(node), awaited);
    return !overlay_short_of(&present, candidate->team, &candidate->need);
}
