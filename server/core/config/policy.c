#include "policy.h"

#include "node.h"

bool policy_resolve(const Fleet *fleet, Kind kind, const char *name, Policy *policy)
{
    const Node *node = kind == KIND_NODE ? fleet_get(fleet, KIND_NODE, name) : NULL;
    Pool *pool = fleet_pool(fleet, kind != KIND_NODE ? name : node ? node->node_pool : NULL);
    if (!pool)
        return false;
    NodeState *state = node ? node_index_find(&pool->node_index, name) : NULL;
    *policy = state ? (Policy){pool, node, node_setup(node, pool), state, &state->policy_versions}
                    : (Policy){pool, NULL, &pool->setup, NULL, &pool->policy_versions};
    return true;
}

void change_visit_nodes(const Change *change, void (*visit)(const char *node, void *data), void *data)
{
    const Object *sides[] = {change->before, change->after};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        if (sides[i] && sides[i]->kind == KIND_NODE)
            visit(sides[i]->name, data);
        if (sides[i] && sides[i]->kind == KIND_ALLOCATION)
            FOR_EACH (place, ((const Allocation *)sides[i])->status.booking.places)
                visit(place->node, data);
    }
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
