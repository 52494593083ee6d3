#include "pending_preemptions.h"

#include "rules.h"

LedgerOverlay pool_at_present(const Pool *pool)
{
    LedgerOverlay present = {.ledger = &pool->ledger};
    if (g_tree_nnodes(pool->leaving) == 0 && g_tree_nnodes(pool->reserved) == 0)
        return present;
    FOR_EACH_POINTER (const Account, team, pool->ledger.accounts) {
        Units change = team->leaving;
        units_subtract(&change, &team->reserved);
        if (units_present(&change))
            overlay_charge(&present, team, &change, 1);
    }
    return present;
}

void set_aside_for(LedgerOverlay *present, const Pool *pool, const Allocation *reserved)
{
    const Awaited *awaited = g_hash_table_lookup(pool->awaited, &reserved->status.arrival);
    Units idle = pool_charge(pool, reserved);
    FOR_EACH_RESOURCE (r)
        idle.of[r] = MAX(0, idle.of[r] - (awaited ? awaited->held.of[r] : 0));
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
    FOR_EACH_NODE (node, pool->reserved)
        set_aside_for(&present, pool, g_tree_node_value(node));
    return !rules_short_of(EVICTION_HELPS, candidate, &present);
}
