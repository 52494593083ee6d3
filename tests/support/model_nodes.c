/* The rules of placement in docs/nodes.md. */
#include "fleet_model.h"

#include "setup.h"

static void note_gpu(ModelNode *node, const Gpu *gpu)
{
    Texts busy = node->object->status.report.busy;
    bool mig = node->setup->sharing.partition_size != NULL;
    size_t partitions = (size_t)node->setup->partitions;
    size_t present = mig ? MIN(gpu->mig_devices.count, partitions) : gpu->mig_devices.count == 0;
    node->gpus = MAX(node->gpus, (int)gpu->index + 1);
    g_assert((size_t)node->gpus * partitions <= MODEL_DEVICES);
    for (size_t i = 0; i < present; i++) {
        bool is_busy =
            texts_contain(busy, gpu->uuid) || (mig && texts_contain(busy, gpu->mig_devices.items[i].uuid));
        node->devices[(size_t)gpu->index * partitions + i] = is_busy ? MODEL_BUSY : MODEL_USABLE;
    }
}

void model_derive_node(const ModelPool *pool, ModelNode *node)
{
    const NodeStatus *status = &node->object->status;
    const NodeReport *report = &status->report;
    node->setup = status->pinned.version ? &status->pinned : &pool->setup;
    node->clients = (int)(setup_slots_per_gpu(node->setup) / node->setup->partitions);
    bool set_up =
        report->applied_setup ? g_str_equal(report->applied_setup, node->setup->version) : !report->error;
    node->takes_work = node->object->schedulable && status->readiness != NODE_SILENT &&
                       status->in_wave != FLAG_TRUE && set_up;

    for (size_t i = 0; i < MIN(report->hardware.gpus.count, (size_t)pool->spec->count); i++)
        note_gpu(node, &report->hardware.gpus.items[i]);
    if (report->hardware.gpus.count > 0 || report->hardware.driver_version)
        return;
    node->gpus = (int)pool->spec->count;
    g_assert(node->gpus * node->setup->partitions <= MODEL_DEVICES);
    for (int device = 0; device < node->gpus * node->setup->partitions; device++)
        node->devices[device] = MODEL_USABLE;
}

int model_device(const ModelNode *node, const DeviceShare *share)
{
    bool exists = share->gpu < node->gpus && share->partition < node->setup->partitions;
    return exists ? (int)(share->gpu * node->setup->partitions + share->partition) : -1;
}

int64_t model_slots_on(const ModelNode *node, const ModelJob *job)
{
    const Amounts *asked = &job->allocation->demand.resources;
    int64_t amount = asked->slots != ABSENT ? asked->slots : MAX(0, asked->gpu);
    int64_t per_gpu = asked->slots != ABSENT ? setup_slots_per_gpu(&job->pool->setup) : ONE_GPU;
    return (amount * setup_slots_per_gpu(node->setup) + per_gpu - 1) / per_gpu;
}

/* How many copies the cpu and memory that are left on a node allow, up to all of them. */
static int64_t copies_by_cpu_and_memory(const ModelJob *job, const Units *used)
{
    const Amounts *has = &job->pool->object->node_resources;
    int64_t copies = job->allocation->demand.count;
    if (job->copy.of[CPU] > 0 && has->cpu != ABSENT)
        copies = MIN(copies, (has->cpu - used->of[CPU]) / job->copy.of[CPU]);
    if (job->copy.of[MEMORY] > 0 && has->memory != ABSENT)
        copies = MIN(copies, (has->memory - used->of[MEMORY]) / job->copy.of[MEMORY]);
    return MAX(0, copies);
}

/* Each copy takes whole devices and at most one part of another. `parts` is how many such parts the devices
 * that are in use have room for. */
static int64_t copies_by_devices(int64_t most, int64_t slots, int64_t clients, int64_t empty, int64_t parts)
{
    int64_t part = slots % clients;
    for (; most > 0; most--) {
        int64_t left = empty - most * (slots / clients);
        if (left >= 0 && (part == 0 || parts + left * (clients / part) >= most))
            break;
    }
    return most;
}

static int64_t copies_on(const Holdings *holdings, const ModelNode *node, const ModelJob *job,
                         ModelHealth worst)
{
    int64_t slots = model_slots_on(node, job);
    int64_t part = slots % node->clients;
    int64_t empty = 0;
    int64_t parts = 0;
    for (int device = 0; device < node->gpus * node->setup->partitions; device++) {
        int free =
            node->devices[device] >= worst ? node->clients - holdings->by_device[node->index][device] : 0;
        if (free == node->clients)
            empty++;
        else if (free > 0 && part > 0)
            parts += free / part;
    }
    return copies_by_devices(copies_by_cpu_and_memory(job, &holdings->by_node[node->index]), slots,
                             node->clients, empty, parts);
}

bool model_has_places(const Holdings *holdings, const ModelJob *job, ModelHealth worst)
{
    const ModelPool *pool = job->pool;
    const Demand *demand = &job->allocation->demand;
    if (!pool->object->placement)
        return true;
    const ModelNode *named = model_node(pool, demand->node);
    int64_t copies = 0;
    for (const ModelNode *node = pool->nodes; node < pool->nodes + pool->node_count && copies < demand->count;
         node++)
        if (node->takes_work && (!demand->node || node == named))
            copies += copies_on(holdings, node, job, worst);
    return copies >= demand->count;
}

/* `holdings` include it. */
static bool place_holds(const Holdings *holdings, const ModelJob *job, const Place *place, ModelHealth worst)
{
    const ModelNode *node = model_node(job->pool, place->node);
    FOR_EACH (share, place->shares) {
        int device = model_device(node, share);
        if (device < 0 || node->devices[device] < worst ||
            holdings->by_device[node->index][device] > node->clients)
            return false;
    }
    Units others = units_times(job->copy, -1);
    units_add(&others, &holdings->by_node[node->index]);
    return node->takes_work && copies_by_cpu_and_memory(job, &others) > 0;
}

bool model_places_are_free(Holdings *holdings, const ModelJob *job, ModelHealth worst)
{
    const Places *places = &job->allocation->status.booking.places;
    bool free = places->count == (job->pool->object->placement ? (size_t)job->allocation->demand.count : 0);
    holdings_add(holdings, job, 1);
    FOR_EACH (place, *places)
        free &= place_holds(holdings, job, place, worst);
    holdings_add(holdings, job, -1);
    return free;
}

bool model_nodes_could_hold(const ModelJob *job)
{
    const ModelPool *pool = job->pool;
    const Demand *demand = &job->allocation->demand;
    /* During a rollout the pool's slots may be coarser than its own devices. */
    int64_t clients =
        pool->slots_per_gpu % pool->setup.partitions == 0 ? pool->slots_per_gpu / pool->setup.partitions : 1;
    int64_t on_each = copies_by_devices(copies_by_cpu_and_memory(job, &(Units){0}), job->copy.of[GPU],
                                        clients, pool->spec->count * pool->slots_per_gpu / clients, 0);
    return on_each * (demand->node ? 1 : pool->node_count) >= demand->count;
}
