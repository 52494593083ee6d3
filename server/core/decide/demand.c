#include "demand.h"

#include "bounds.h"
#include "references.h"
#include "rules.h"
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

bool demand_candidate(const Fleet *fleet, const Allocation *request, const Pool *pool, Candidate *candidate)
{
    const Account *team = pool_team(pool, request);
    if (!team || !team->may_use || hardware_mismatch(fleet, &request->demand, pool) != MATCHES)
        return false;
    *candidate = candidate_of(request, pool, team, pool_copy_size(pool, &request->demand.resources));
    rules_find_obstacle(candidate);
    return true;
}

static void consider(const Fleet *fleet, const Allocation *request, const char *name, GArray *candidates)
{
    const Pool *pool = fleet_pool(fleet, name);
    for (guint i = 0; i < candidates->len; i++)
        if (g_array_index(candidates, Candidate, i).pool == pool)
            return;
    Candidate candidate;
    if (pool && demand_candidate(fleet, request, pool, &candidate))
        g_array_append_val(candidates, candidate);
}

static int compare_pool_names(const void *left, const void *right)
{
    return strcmp(((const Candidate *)left)->pool->name, ((const Candidate *)right)->pool->name);
}

GArray *demand_candidates(const Fleet *fleet, const Allocation *request)
{
    const Demand *demand = &request->demand;
    GArray *candidates = g_array_sized_new(FALSE, FALSE, sizeof(Candidate), 2);
    FOR_EACH (name, demand->node_pools)
        consider(fleet, request, *name, candidates);
    if (demand->node_pools.count > 0)
        return candidates;

    const TeamQuota *quota = fleet_get(fleet, KIND_TEAM_QUOTA, demand->team);
    FOR_EACH (entry, quota->resources)
        consider(fleet, request, entry->pool, candidates);
    guint sorted = candidates->len;
    FOR_EACH (entry, quota->lending.absolute_borrow_limits)
        consider(fleet, request, entry->pool, candidates);
    if (candidates->len > sorted)
        g_array_sort(candidates, compare_pool_names);
    return candidates;
}

GArray *demand_queue_entries(const Fleet *fleet, const Allocation *request)
{
    g_autoptr(GArray) candidates = demand_candidates(fleet, request);
    GArray *entries = g_array_sized_new(FALSE, FALSE, sizeof(QueueEntry), candidates->len);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *each = &g_array_index(candidates, Candidate, i);
        QueueEntry entry = {(Pool *)each->pool, (Account *)each->team, each->copy, .need = each->need};
        if (!each->obstacle)
            g_array_append_val(entries, entry);
    }
    return entries;
}
