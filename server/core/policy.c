#include "policy.h"

bool policy_resolve(const Fleet *fleet, Kind kind, const char *name, Policy *policy)
{
    const Node *node = kind == KIND_NODE ? fleet_get(fleet, KIND_NODE, name) : NULL;
    const Pool *pool = fleet_pool(fleet, kind != KIND_NODE ? name : node ? node->node_pool : NULL);
    if (!pool)
        return false;
    *policy = (Policy){pool,
                       node,
                       pool->spec->driver_version,
                       pool_installs_drivers(pool),
                       pool->sharing,
                       pool->slots_per_gpu};
    return true;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(account_name(*(const Account *const *)left), account_name(*(const Account *const *)right));
}

GPtrArray *policy_teams(const Pool *pool)
{
    GPtrArray *teams = g_ptr_array_new();
    FOR_EACH_POINTER (Account, account, pool->ledger.accounts)
        if (account->is_team && account->may_use)
            g_ptr_array_add(teams, account);
    g_ptr_array_sort(teams, compare_names);
    return teams;
}
