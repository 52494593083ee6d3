/* Where a request may run, as docs/decisions.md has it, and whom an overdue waiter holds back. */
#include "fleet_model.h"

#include "bounds.h"
#include "version.h"

static bool matches(const ModelPool *pool, const Demand *demand)
{
    const char *driver = pool->spec->driver_version;
    return (demand->node_pools.count == 0 || texts_contain(demand->node_pools, pool->name)) &&
           (!demand->cluster || g_str_equal(demand->cluster, pool->object->cluster)) &&
           (!demand->node || model_node(pool, demand->node)) &&
           (!demand->accelerator_type || g_str_equal(demand->accelerator_type, pool->spec->type)) &&
           (!version_is_known(demand->driver_version) || !version_is_known(driver) ||
            version_compare(driver, demand->driver_version) >= 0);
}

static bool quotas_permit(const ModelJob *job)
{
    for (const ModelQuota *quota = job->team; quota->parent; quota = quota->parent) {
        int64_t most = quota->object->max_priority;
        if (quota->object->activation_state == ACTIVATION_DISABLED ||
            (most != ABSENT && job->allocation->demand.priority > most))
            return false;
    }
    return MAP_FIND(job->team->object->resources, job->pool->name) ||
           MAP_FIND(job->team->object->lending.absolute_borrow_limits, job->pool->name);
}

static bool has_one_shared_slot_at_most(const ModelPool *pool)
{
    SharingStrategy strategy = pool->setup.sharing.strategy;
    return !pool->object->placement && pool->slots_per_gpu > 1 &&
           (strategy == SHARING_TIME || (strategy == SHARING_MPS && pool->spec->count > 1));
}

bool model_is_possible(const ModelJob *job)
{
    const ModelPool *pool = job->pool;
    const Demand *demand = &job->allocation->demand;
    return matches(pool, demand) && quotas_permit(job) &&
           !(job->copy.of[GPU] > 1 && has_one_shared_slot_at_most(pool)) &&
           (units_present(&job->copy) || demand->count <= MAX_UNCOUNTED_COPIES) &&
           (!pool->object->placement || model_nodes_could_hold(job)) &&
           !model_quota_lacks(&pool->vacant, job) && !model_exceeds_non_preemptible(&pool->vacant, job);
}

static void add_option(GPtrArray *options, const ModelPool *pool, const Allocation *request)
{
    ModelJob job = model_request(pool, request);
    if (model_is_possible(&job))
        g_ptr_array_add(options, g_memdup2(&job, sizeof job));
}

GPtrArray *model_options(Model *model, const Allocation *request)
{
    GPtrArray *options = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (name, request->demand.node_pools)
        if (model_pool(model, *name))
            add_option(options, model_pool(model, *name), request);
    if (request->demand.node_pools.count == 0)
        FOR_EACH_POINTER (const ModelPool, pool, model_pools(model))
            add_option(options, pool, request);
    return options;
}

bool model_fits(const Holdings *holdings, const ModelJob *job)
{
    return !model_quota_lacks(holdings, job) && !model_exceeds_non_preemptible(holdings, job) &&
           model_has_places(holdings, job, MODEL_USABLE);
}

/* The one pool in which a waiter holds others back; NULL if it could run in none. */
static const ModelJob *first_option(const GPtrArray *options)
{
    FOR_EACH_POINTER (const ModelJob, job, options)
        if (job->allocation->demand.node_pools.count > 0 ||
            job->total.of[GPU] <= job->team->guaranteed.of[GPU])
            return job;
    return options->len > 0 ? options->pdata[0] : NULL;
}

void model_find_overdue(Model *model)
{
    FOR_EACH_NODE (each, model->objects[KIND_ALLOCATION]) {
        const Allocation *waiter = g_tree_node_value(each);
        if (!model_is_waiter(waiter))
            continue;
        g_autoptr(GPtrArray) options = model_options(model, waiter);
        const ModelJob *job = first_option(options);
        if (job &&
            model->now - waiter->meta.created_at >= job->pool->cluster->max_overtake_seconds * SECOND &&
            model_has_places(&job->pool->vacant, job, MODEL_BUSY))
            g_ptr_array_add(job->pool->overdue, g_memdup2(job, sizeof *job));
    }
}

static bool only_its_own_limit_stops(const ModelJob *waiter)
{
    const Holdings *planned = &waiter->pool->planned;
    const ModelQuota *team = waiter->team;
    bool limited = model_exceeds_non_preemptible(planned, waiter);
    FOR_EACH_RESOURCE (r) {
        int64_t need = waiter->total.of[r];
        int64_t load = model_load(planned, team, r);
        if (need == 0)
            continue;
        if (need > MAX(0, team->kept.of[r] - load) + model_available(planned, team->parent, r) ||
            need > planned->capacity->total.of[r] - planned->total.of[r])
            return false;
        limited |= load + need > team->pooled.of[r] + team->borrow_limit.of[r];
    }
    return limited;
}

static bool holds_back(const ModelJob *waiter, const ModelJob *job, bool borrows)
{
    const Demand *older = &waiter->allocation->demand;
    const Demand *later = &job->allocation->demand;
    if (job->pool->object->placement && older->node && later->node &&
        !g_str_equal(older->node, later->node) && !model_quota_lacks(&job->pool->planned, waiter))
        return false;
    return waiter->team == job->team ? later->priority <= older->priority
                                     : borrows && !only_its_own_limit_stops(waiter);
}

const Allocation *model_held_back_by(const ModelJob *job, bool borrows)
{
    int64_t arrival = job->allocation->status.arrival;
    FOR_EACH_POINTER (const ModelJob, waiter, job->pool->overdue)
        if ((arrival == ABSENT || waiter->allocation->status.arrival < arrival) &&
            holds_back(waiter, job, borrows))
            return waiter->allocation;
    return NULL;
}

bool model_may_go(const Holdings *holdings, const ModelJob *job)
{
    return model_fits(holdings, job) &&
           !model_held_back_by(job, model_would_borrow(&job->pool->planned, job));
}
