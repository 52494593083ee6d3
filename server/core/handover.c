#include "handover.h"

void handover_charge(Trial *trial, const Pool *pool, const Allocation *allocation, int sign)
{
    Units charge = pool_charge(pool, allocation);
    trial_charge(trial, pool_team(pool, allocation), &charge, sign);
}

static void charge_all(Trial *trial, const Pool *pool, GTree *allocations, int sign)
{
    FOR_EACH_NODE (node, allocations)
        handover_charge(trial, pool, g_tree_node_value(node), sign);
}

Trial handover_present(const Pool *pool)
{
    Trial present = {.ledger = &pool->ledger};
    charge_all(&present, pool, pool->leaving, 1);
    charge_all(&present, pool, pool->reserved, -1);
    return present;
}

GHashTable *handover_awaited(const Pool *pool)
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

void handover_set_aside(Trial *present, const Pool *pool, const Allocation *reserved, GHashTable *awaited)
{
    const Units *covered = g_hash_table_lookup(awaited, &reserved->status.arrival);
    Units idle = pool_charge(pool, reserved);
    FOR_EACH_RESOURCE (r)
        idle.of[r] = MAX(0, idle.of[r] - (covered ? covered->of[r] : 0));
    trial_charge(present, pool_team(pool, reserved), &idle, 1);
}

bool handover_fits_now(const Candidate *candidate)
{
    const Pool *pool = candidate->pool;
    bool plenty = true;
    FOR_EACH_RESOURCE (r)
        plenty &= candidate->need.of[r] == 0 ||
                  candidate->need.of[r] + pool->leaving_total.of[r] <= candidate->room[r].amount;
    if (plenty)
        return true;

    g_auto(Trial) present = handover_present(pool);
    g_autoptr(GHashTable) awaited = handover_awaited(pool);
    FOR_EACH_NODE (node, pool->reserved)
        handover_set_aside(&present, pool, g_tree_node_value(node), awaited);
    return !trial_short_of(&present, candidate->team, &candidate->need);
}
