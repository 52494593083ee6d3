#include "demand.h"

#include "bounds.h"
#include "placement.h"
#include "validate.h"
#include "version.h"

static void resolve_priority(const Fleet *fleet, Demand *demand, Problems *problems)
{
    const PriorityClass *class = fleet_get(fleet, KIND_PRIORITY_CLASS, demand->priority_class);
    if (class && demand->priority != ABSENT && demand->priority != class->priority)
        problems_add(problems, "/priority",
                     "priority is %" G_GINT64_FORMAT ", but priority class %s stands for %" G_GINT64_FORMAT
                     "; give one of the two",
                     demand->priority, class->meta.name, class->priority);
    if (demand->priority == ABSENT)
        demand->priority = class ? class->priority : 0;
}

static void resolve_spec(const Fleet *fleet, Demand *demand, Problems *problems)
{
    const AcceleratorSpec *spec = fleet_get(fleet, KIND_ACCELERATOR_SPEC, demand->accelerator_spec);
    if (!spec)
        return;
    if (demand->accelerator_type && !g_str_equal(demand->accelerator_type, spec->type))
        problems_add(problems, "/acceleratorType", "acceleratorType is %s, but accelerator spec %s is of %s",
                     demand->accelerator_type, spec->meta.name, spec->type);
    text_set(&demand->accelerator_type, spec->type);
    if (!demand->driver_version)
        demand->driver_version = g_strdup(spec->driver_version);
    if (!amounts_name(&demand->resources, GPU))
        demand->resources.gpu = spec->count * ONE_GPU;
}

static void check_size(const Demand *demand, Problems *problems)
{
    const Amounts *copy = &demand->resources;
    if (copy->gpu <= 0 && copy->slots <= 0 && copy->cpu <= 0 && copy->memory <= 0 &&
        !problems_has_error_at(problems, "/resources") &&
        !problems_has_error_at(problems, "/acceleratorSpec"))
        problems_add(problems, "/resources", "resources must ask for something, such as {\"gpu\": 1}");
    if (copy->gpu > MAX_GPUS * ONE_GPU / demand->count || copy->slots > MAX_SLOTS / demand->count ||
        copy->cpu > MAX_MILLICORES / demand->count || copy->memory > MAX_MEMORY_BYTES / demand->count)
        problems_add(problems, "/count", "count times resources is more than a pool can have");
}

bool demand_resolve(const Fleet *fleet, Allocation *request, Problems *problems)
{
    Demand *demand = &request->demand;
    references_check(fleet, &request->meta, "", problems);
    if (demand->team && fleet_is_group(fleet, demand->team))
        problems_add(problems, "/team",
                     "%s is a group, and only a team holds allocations; name one of its teams", demand->team);
    resolve_priority(fleet, demand, problems);
    resolve_spec(fleet, demand, problems);
    check_size(demand, problems);
    return !problems_any(problems);
}

static Mismatch hardware_mismatch(const Fleet *fleet, const Demand *demand, const Pool *pool)
{
    const Node *node = fleet_get(fleet, KIND_NODE, demand->node);
    if (demand->cluster && !g_str_equal(demand->cluster, pool->config->cluster))
        return OTHER_CLUSTER;
    if (demand->node && !(node && g_str_equal(node->node_pool, pool->name)))
        return OTHER_NODE;
    if (demand->accelerator_type && !g_str_equal(demand->accelerator_type, pool->spec->type))
        return OTHER_TYPE;
    if (version_is_known(demand->driver_version) && version_is_known(pool->spec->driver_version) &&
        version_compare(pool->spec->driver_version, demand->driver_version) < 0)
        return OLDER_DRIVER;
    return MATCHES;
}

Mismatch demand_mismatch(const Fleet *fleet, const Demand *demand, const Pool *pool)
{
    const Account *team = ledger_find(&pool->ledger, demand->team);
    return team && team->may_use ? hardware_mismatch(fleet, demand, pool) : NO_QUOTA_THERE;
}

static const Account *disabled_at(const Account *account)
{
    while (account->restricted && account->quota->activation_state == ACTIVATION_ENABLED)
        account = account->parent;
    return account->restricted ? account : NULL;
}

static const Account *priority_capped_at(const Account *account, int64_t priority)
{
    while (account->restricted &&
           (account->quota->max_priority == ABSENT || priority <= account->quota->max_priority))
        account = account->parent;
    return account->restricted ? account : NULL;
}

Headroom demand_room(const Demand *demand, const LedgerOverlay *overlay, const Account *team,
                     Resource resource)
{
    const Account *disabled = disabled_at(team);
    if (disabled)
        return (Headroom){0, RULE_DISABLED, disabled};
    Headroom room = overlay_available(overlay, team, resource);
    int64_t unpinned =
        team->guaranteed.of[resource] - (overlay->vacant ? 0 : team->non_preemptible.of[resource]);
    return !demand->preemptible && unpinned <= room.amount ? (Headroom){unpinned, RULE_NON_PREEMPTIBLE, team}
                                                           : room;
}

/* Several shared slots are worth more than one only on the same GPU, which only placement can promise. */
static bool needs_one_gpu(const Pool *pool, int64_t slots)
{
    SharingStrategy strategy = pool->slots_per_gpu > 1 ? pool->setup.sharing.strategy : SHARING_NONE;
    return slots > 1 && !pool->config->placement &&
           (strategy == SHARING_TIME || (strategy == SHARING_MPS && pool->spec->count > 1));
}

static Obstacle find_obstacle(const Demand *demand, Candidate *candidate)
{
    if ((candidate->ceiling.quota = disabled_at(candidate->team)))
        return TEAM_DISABLED;
    if ((candidate->ceiling.quota = priority_capped_at(candidate->team, demand->priority)))
        return PRIORITY_ABOVE_CAP;
    if (needs_one_gpu(candidate->pool, candidate->copy.of[GPU]))
        return SEVERAL_SHARED_SLOTS;
    if (!units_present(&candidate->copy) && demand->count > MAX_UNCOUNTED_COPIES)
        return COPIES_OF_NOTHING;
    if (candidate->pool->config->placement && placement_ceiling(demand, candidate) < demand->count)
        return NO_NODES_FIT;
    const LedgerOverlay vacant = {.ledger = &candidate->pool->ledger, .vacant = true};
    FOR_EACH_RESOURCE (r) {
        if (candidate->need.of[r] == 0)
            continue;
        candidate->obstacle_resource = r;
        candidate->ceiling = demand_room(demand, &vacant, candidate->team, r);
        if (candidate->need.of[r] > candidate->ceiling.amount)
            return ABOVE_CEILING;
    }
    return POSSIBLE;
}

bool demand_candidate(const Fleet *fleet, const Demand *demand, const Pool *pool, Candidate *candidate)
{
    const Account *team = ledger_find(&pool->ledger, demand->team);
    if (!team || !team->may_use || hardware_mismatch(fleet, demand, pool) != MATCHES)
        return false;
    *candidate = (Candidate){.pool = pool,
                             .team = team,
                             .asked = demand->resources,
                             .copy = pool_copy_size(pool, &demand->resources)};
    candidate->need = units_times(candidate->copy, demand->count);
    candidate->obstacle = find_obstacle(demand, candidate);
    return true;
}

static void consider(const Fleet *fleet, const Demand *demand, const char *name, GArray *candidates)
{
    const Pool *pool = fleet_pool(fleet, name);
    for (guint i = 0; i < candidates->len; i++)
        if (g_array_index(candidates, Candidate, i).pool == pool)
            return;
    Candidate candidate;
    if (pool && demand_candidate(fleet, demand, pool, &candidate))
        g_array_append_val(candidates, candidate);
}

static int compare_pool_names(const void *left, const void *right)
{
    return strcmp(((const Candidate *)left)->pool->name, ((const Candidate *)right)->pool->name);
}

GArray *demand_candidates(const Fleet *fleet, const Demand *demand)
{
    GArray *candidates = g_array_sized_new(FALSE, FALSE, sizeof(Candidate), 2);
    FOR_EACH (name, demand->node_pools)
        consider(fleet, demand, *name, candidates);
    if (demand->node_pools.count > 0)
        return candidates;

    const TeamQuota *quota = fleet_get(fleet, KIND_TEAM_QUOTA, demand->team);
    FOR_EACH (entry, quota->resources)
        consider(fleet, demand, entry->pool, candidates);
    guint sorted = candidates->len;
    FOR_EACH (entry, quota->lending.absolute_borrow_limits)
        consider(fleet, demand, entry->pool, candidates);
    if (candidates->len > sorted)
        g_array_sort(candidates, compare_pool_names);
    return candidates;
}
