#include "vacancy.h"

#include "node.h"
#include "quantity.h"
#include "setup.h"

int seat_device(const Host *host, const Seat *seat)
{
    return seat->gpu < host->gpus && seat->partition < host->partitions
               ? (int)(seat->gpu * host->partitions + seat->partition)
               : -1;
}

/* What an allocation counts as in an outlook; NOT_COUNTED if its place is free. */
#define NOT_COUNTED (STATE_PREEMPTING + 1)
static int counts_as(const Outlook *outlook, const Allocation *allocation, State state)
{
    if (outlook->vacant || allocation == outlook->moving ||
        (outlook->gone && g_hash_table_contains(outlook->gone, allocation)))
        return NOT_COUNTED;
    return (int)(allocation == outlook->staying ? STATE_ADMITTED : state);
}

/* A reservation takes over the room that victims leave, so at present the two count once. */
static int64_t taken(const Outlook *outlook, int64_t admitted, int64_t reserved, int64_t leaving)
{
    return admitted + MAX(outlook->without_reservations ? 0 : reserved, outlook->present ? leaving : 0);
}

static bool is_held(const Host *host, int device)
{
    FOR_EACH (sitting, host->sittings)
        if (sitting->device == device && sitting->state != STATE_PENDING)
            return true;
    return false;
}

/* Whether the node has reported the device, and not as busy with work that nobody has booked. */
static bool is_usable(const Pool *pool, const Host *host, int device, const Outlook *outlook)
{
    const Report *report = &host->node->status.report;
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
    return !busy || outlook->ignoring_busy || is_held(host, device);
}

static Units spare_cpu_and_memory(const Pool *pool, const Host *host, const Outlook *outlook)
{
    Units spare = {{0, UNLIMITED, UNLIMITED}};
    if (pool->config->node_resources.cpu == ABSENT && pool->config->node_resources.memory == ABSENT)
        return spare;
    Units held[NOT_COUNTED + 1] = {0};
    FOR_EACH_POINTER (const Allocation, allocation, host->allocations) {
        Units copy = pool_copy_charge(pool, allocation);
        FOR_EACH (place, allocation->status.booking.places)
            if (g_str_equal(place->node, host->name))
                units_add(&held[counts_as(outlook, allocation, allocation->status.state)], &copy);
    }
    for (Resource r = CPU; r < RESOURCE_COUNT; r++)
        if (pool_per_node(pool, r) != ABSENT)
            spare.of[r] =
                pool_per_node(pool, r) - taken(outlook, held[STATE_ADMITTED].of[r], held[STATE_PENDING].of[r],
                                               held[STATE_PREEMPTING].of[r]);
    return spare;
}

void vacancy_measure(Vacancy *vacancy, const Pool *pool, const Host *host, const Outlook *outlook)
{
    vacancy->host = host;
    vacancy->devices = host->gpus * host->partitions;
    vacancy->spare = spare_cpu_and_memory(pool, host, outlook);
    int16_t held[MAX_DEVICES][NOT_COUNTED + 1];
    memset(held, 0, (size_t)vacancy->devices * sizeof *held);
    FOR_EACH (sitting, host->sittings) {
        int16_t *slots = &held[sitting->device][counts_as(outlook, sitting->allocation, sitting->state)];
        *slots = (int16_t)(*slots + sitting->slots);
    }
    bool reported = node_hardware_is_known(host->node);
    for (int device = 0; device < vacancy->devices; device++) {
        int slots = !reported || is_usable(pool, host, device, outlook) ? host->clients : 0;
        vacancy->free[device] =
            (int16_t)(slots - taken(outlook, held[device][STATE_ADMITTED], held[device][STATE_PENDING],
                                    held[device][STATE_PREEMPTING]));
    }
}

static int free_among(const Vacancy *vacancy, int first, int count)
{
    int sum = 0;
    for (int device = first; device < first + count; device++)
        sum += MAX(0, vacancy->free[device]);
    return sum;
}

int64_t vacancy_slots(const Vacancy *vacancy)
{
    return free_among(vacancy, 0, vacancy->devices);
}

int64_t host_slots(const Candidate *candidate, const Host *host)
{
    int64_t slots_per_gpu = (int64_t)host->partitions * host->clients;
    const Amounts *asked = &candidate->asked;
    if (asked->slots != ABSENT)
        return scale_up(asked->slots, slots_per_gpu, setup_slots_per_gpu(&candidate->pool->setup), UNLIMITED);
    return MAX(0, amounts_units(asked, GPU, slots_per_gpu, ROUND_UP));
}

/* The fullest device with this many slots free, on the fullest GPU; −1 if there is none. */
static int best_device(const Vacancy *vacancy, int slots)
{
    int partitions = vacancy->host->partitions;
    g_assert(partitions > 0);
    int best = -1;
    int best_gpu_free = 0;
    for (int first = 0; first < vacancy->devices; first += partitions) {
        int gpu_free = free_among(vacancy, first, partitions);
        for (int device = first; device < first + partitions; device++) {
            int free = vacancy->free[device];
            if (free >= slots && (best < 0 || free < vacancy->free[best] ||
                                  (free == vacancy->free[best] && gpu_free < best_gpu_free))) {
                best = device;
                best_gpu_free = gpu_free;
            }
        }
    }
    return best;
}

bool vacancy_has_room(const Vacancy *vacancy, const Candidate *candidate)
{
    const Units *copy = &candidate->copy;
    int64_t slots = host_slots(candidate, vacancy->host);
    int clients = vacancy->host->clients;
    int64_t part = slots % clients;
    int64_t whole = 0;
    int64_t fitting_part = 0;
    for (int device = 0; device < vacancy->devices; device++) {
        whole += vacancy->free[device] == clients;
        fitting_part += vacancy->free[device] >= part;
    }
    return whole >= slots / clients && (part == 0 || fitting_part > slots / clients) &&
           copy->of[CPU] <= MAX(0, vacancy->spare.of[CPU]) &&
           copy->of[MEMORY] <= MAX(0, vacancy->spare.of[MEMORY]);
}

bool vacancy_seat(Vacancy *vacancy, const Candidate *candidate, Place *place)
{
    if (!vacancy_has_room(vacancy, candidate))
        return false;
    const Host *host = vacancy->host;
    const Units *copy = &candidate->copy;
    int64_t left = host_slots(candidate, host);
    vacancy->spare.of[CPU] -= copy->of[CPU];
    vacancy->spare.of[MEMORY] -= copy->of[MEMORY];
    if (place)
        *place = (Place){g_strdup(host->name),
                         {g_new(Seat, (gsize)(left + host->clients - 1) / (gsize)host->clients), 0}};
    for (int slots; left > 0; left -= slots) {
        slots = (int)MIN(left, host->clients);
        int device = best_device(vacancy, slots);
        vacancy->free[device] = (int16_t)(vacancy->free[device] - slots);
        if (place)
            place->seats.items[place->seats.count++] =
                (Seat){device / host->partitions, device % host->partitions, slots};
    }
    return true;
}

bool vacancy_needs_fresh_gpu(const Vacancy *vacancy, const Candidate *candidate)
{
    const Host *host = vacancy->host;
    int64_t slots = host_slots(candidate, host);
    int device = best_device(vacancy, (int)MIN(slots, host->clients));
    return device >= 0 && free_among(vacancy, device - device % host->partitions, host->partitions) ==
                              host->partitions * host->clients;
}
