#include "node_free_space.h"

#include "node.h"
#include "quantity.h"
#include "setup.h"

int share_device(const NodeState *host, const DeviceShare *share)
{
    return share->gpu < host->gpus && share->partition < host->partitions
               ? (int)(share->gpu * host->partitions + share->partition)
               : -1;
}

/* What an allocation counts as in an outlook; NOT_COUNTED if its place is free. */
#define NOT_COUNTED (STATE_PREEMPTING + 1)
static int counts_as(const OccupancyFilter *filter, const Allocation *allocation, State state)
{
    if (filter->vacant || allocation == filter->moving ||
        (filter->gone && g_hash_table_contains(filter->gone, allocation)))
        return NOT_COUNTED;
    return (int)(allocation == filter->staying ? STATE_ADMITTED : state);
}

/* A reservation takes over the room that victims leave, so at present the two count once. */
static int64_t taken(const OccupancyFilter *filter, int64_t admitted, int64_t reserved, int64_t leaving)
{
    return admitted + MAX(filter->without_reservations ? 0 : reserved, filter->present ? leaving : 0);
}

static bool is_held(const NodeState *host, int device)
{
    FOR_EACH (use, host->uses)
        if (use->device == device && use->state != STATE_PENDING)
            return true;
    return false;
}

/* Whether the node has reported the device, and not as busy with work that nobody has booked. */
static bool is_usable(const Pool *pool, const NodeState *host, int device, const OccupancyFilter *filter)
{
    const NodeReport *report = &host->node->status.report;
    const Gpu *gpu = node_gpu(host->node, device / host->partitions);
    if (!gpu || gpu - report->hardware.gpus.items >= pool->spec->count)
        return false;
    size_t partition = (size_t)(device % host->partitions);
    bool wants_mig = node_setup(host->node, pool)->sharing.partition_size != NULL;
    if (wants_mig ? partition >= gpu->mig_devices.count : gpu->mig_devices.count > 0)
        return false;
    const char *mig = wants_mig ? gpu->mig_devices.items[partition].uuid : NULL;
    bool busy =
        (gpu->uuid && texts_contain(report->busy, gpu->uuid)) || (mig && texts_contain(report->busy, mig));
    return !busy || filter->ignoring_busy || is_held(host, device);
}

static Units spare_cpu_and_memory(const Pool *pool, const NodeState *host, const OccupancyFilter *filter)
{
    Units spare = {{0, UNLIMITED, UNLIMITED}};
    if (pool->config->node_resources.cpu == ABSENT && pool->config->node_resources.memory == ABSENT)
        return spare;
    Units held[NOT_COUNTED + 1] = {0};
    FOR_EACH_POINTER (const Allocation, allocation, host->allocations) {
        Units copy = pool_copy_charge(pool, allocation);
        FOR_EACH (place, allocation->status.booking.places)
            if (g_str_equal(place->node, host->name))
                units_add(&held[counts_as(filter, allocation, allocation->status.state)], &copy);
    }
    for (Resource r = CPU; r < RESOURCE_COUNT; r++)
        if (pool_per_node(pool, r) != ABSENT)
            spare.of[r] =
                pool_per_node(pool, r) - taken(filter, held[STATE_ADMITTED].of[r], held[STATE_PENDING].of[r],
                                               held[STATE_PREEMPTING].of[r]);
    return spare;
}

void free_space_measure(NodeFreeSpace *space, const Pool *pool, const NodeState *host,
                        const OccupancyFilter *filter)
{
    space->host = host;
    space->devices = host->gpus * host->partitions;
    space->spare = spare_cpu_and_memory(pool, host, filter);
    int16_t held[MAX_DEVICES][NOT_COUNTED + 1];
    memset(held, 0, (size_t)space->devices * sizeof *held);
    FOR_EACH (use, host->uses) {
        int16_t *slots = &held[use->device][counts_as(filter, use->allocation, use->state)];
        *slots = (int16_t)(*slots + use->slots);
    }
    bool reported = node_hardware_is_known(host->node);
    for (int device = 0; device < space->devices; device++) {
        int slots = !reported || is_usable(pool, host, device, filter) ? host->clients : 0;
        space->free[device] =
            (int16_t)(slots - taken(filter, held[device][STATE_ADMITTED], held[device][STATE_PENDING],
                                    held[device][STATE_PREEMPTING]));
    }
}

static int free_among(const NodeFreeSpace *space, int first, int count)
{
    int sum = 0;
    for (int device = first; device < first + count; device++)
        sum += MAX(0, space->free[device]);
    return sum;
}

int64_t free_space_slots(const NodeFreeSpace *space)
{
    return free_among(space, 0, space->devices);
}

int64_t host_slots(const Candidate *candidate, const NodeState *host)
{
    int64_t slots_per_gpu = (int64_t)host->partitions * host->clients;
    const Amounts *asked = &candidate->asked;
    if (asked->slots != ABSENT)
        return scale_up(asked->slots, slots_per_gpu, setup_slots_per_gpu(&candidate->pool->setup), UNLIMITED);
    return MAX(0, amounts_units(asked, GPU, slots_per_gpu, ROUND_UP));
}

/* The fullest device with this many slots free, on the fullest GPU; −1 if there is none. */
static int best_device(const NodeFreeSpace *space, int slots)
{
    int partitions = space->host->partitions;
    g_assert(partitions > 0);
    int best = -1;
    int best_gpu_free = 0;
    for (int first = 0; first < space->devices; first += partitions) {
        int gpu_free = free_among(space, first, partitions);
        for (int device = first; device < first + partitions; device++) {
            int free = space->free[device];
            if (free >= slots && (best < 0 || free < space->free[best] ||
                                  (free == space->free[best] && gpu_free < best_gpu_free))) {
                best = device;
                best_gpu_free = gpu_free;
            }
        }
    }
    return best;
}

bool free_space_has_room(const NodeFreeSpace *space, const Candidate *candidate)
{
    const Units *copy = &candidate->copy;
    int64_t slots = host_slots(candidate, space->host);
    int clients = space->host->clients;
    int64_t part = slots % clients;
    int64_t whole = 0;
    int64_t fitting_part = 0;
    for (int device = 0; device < space->devices; device++) {
        whole += space->free[device] == clients;
        fitting_part += space->free[device] >= part;
    }
    return whole >= slots / clients && (part == 0 || fitting_part > slots / clients) &&
           copy->of[CPU] <= MAX(0, space->spare.of[CPU]) &&
           copy->of[MEMORY] <= MAX(0, space->spare.of[MEMORY]);
}

bool free_space_take(NodeFreeSpace *space, const Candidate *candidate, Place *place)
{
    if (!free_space_has_room(space, candidate))
        return false;
    const NodeState *host = space->host;
    const Units *copy = &candidate->copy;
    int64_t left = host_slots(candidate, host);
    space->spare.of[CPU] -= copy->of[CPU];
    space->spare.of[MEMORY] -= copy->of[MEMORY];
    if (place)
        *place = (Place){g_strdup(host->name),
                         {g_new(DeviceShare, (gsize)(left + host->clients - 1) / (gsize)host->clients), 0}};
    for (int slots; left > 0; left -= slots) {
        slots = (int)MIN(left, host->clients);
        int device = best_device(space, slots);
        space->free[device] = (int16_t)(space->free[device] - slots);
        if (place)
            place->shares.items[place->shares.count++] =
                (DeviceShare){device / host->partitions, device % host->partitions, slots};
    }
    return true;
}

bool free_space_needs_fresh_gpu(const NodeFreeSpace *space, const Candidate *candidate)
{
    const NodeState *host = space->host;
    int64_t slots = host_slots(candidate, host);
    int device = best_device(space, (int)MIN(slots, host->clients));
    return device >= 0 && free_among(space, device - device % host->partitions, host->partitions) ==
                              host->partitions * host->clients;
}
