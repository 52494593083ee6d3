#include "floor.h"

#include "node.h"
#include "setup.h"
#include "vacancy.h"

static void host_free(void *data)
{
    Host *host = data;
    g_ptr_array_unref(host->allocations);
    policy_versions_forget(&host->policy_versions);
    g_free(host->sittings.items);
    g_free(host->evictable.items);
    g_free(host->name);
    g_free(host);
}

static int least_room_first(const void *left, const void *right)
{
    const Host *mine = left;
    const Host *theirs = right;
    return mine->room != theirs->room ? COMPARE(mine->room, theirs->room) : strcmp(mine->name, theirs->name);
}

void floor_init(Floor *floor)
{
    *floor = (Floor){.hosts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, host_free),
                     .open = g_tree_new(least_room_first)};
}

void floor_clear(Floor *floor)
{
    g_tree_unref(floor->open);
    g_hash_table_unref(floor->hosts);
}

Host *floor_host(const Floor *floor, const char *node)
{
    return g_hash_table_lookup(floor->hosts, node);
}

/* Takes a host out of the floor's order and sums, so that it can change. */
static Host *lift(Floor *floor, const char *name)
{
    Host *host = floor_host(floor, name);
    if (!host) {
        host = g_memdup2(&(Host){.name = g_strdup(name), .allocations = g_ptr_array_new()}, sizeof *host);
        g_hash_table_insert(floor->hosts, host->name, host);
    }
    if (host->open)
        g_tree_remove(floor->open, host);
    Units less = units_times(host->stranded, -1);
    units_add(&floor->stranded, &less);
    policy_versions_forget(&host->policy_versions);
    host->open = false;
    host->sittings.count = host->evictable.count = 0;
    host->stranded = (Units){0};
    return host;
}

static bool is_on_lost_device(const Host *host, const Place *place)
{
    FOR_EACH (seat, place->seats)
        if (seat_device(host, seat) < 0)
            return true;
    return false;
}

static Units stranded_on(const Pool *pool, const Host *host)
{
    bool usable = host->node->schedulable && node_is_ready(host->node);
    Units held = {0};
    FOR_EACH_POINTER (const Allocation, allocation, host->allocations) {
        FOR_EACH (place, allocation->status.booking.places) {
            if (allocation->status.state == STATE_PENDING || (usable && !is_on_lost_device(host, place)) ||
                !g_str_equal(place->node, host->name))
                continue;
            Units copy = pool_copy_charge(pool, allocation);
            units_add(&held, &copy);
        }
    }
    return held;
}

static int gpu_indexes(const Pool *pool, const Node *node)
{
    int64_t end = node_hardware_is_known(node) ? 0 : pool->spec->count;
    FOR_EACH (gpu, node->status.report.hardware.gpus)
        if (gpu - node->status.report.hardware.gpus.items < pool->spec->count)
            end = MAX(end, gpu->index + 1);
    return (int)end;
}

static void list_sittings(Host *host)
{
    GArray *sittings = g_array_sized_new(FALSE, FALSE, sizeof(Sitting), 8);
    FOR_EACH_POINTER (const Allocation, allocation, host->allocations) {
        FOR_EACH (place, allocation->status.booking.places) {
            if (!g_str_equal(place->node, host->name))
                continue;
            FOR_EACH (seat, place->seats) {
                Sitting sitting = {allocation, allocation->status.state, (int16_t)seat_device(host, seat),
                                   (int16_t)seat->slots};
                if (sitting.device >= 0)
                    g_array_append_val(sittings, sitting);
            }
        }
    }
    g_free(host->sittings.items);
    host->sittings.count = sittings->len;
    host->sittings.items = (Sitting *)(void *)g_array_free(sittings, FALSE);
}

static void list_evictable(const Pool *pool, Host *host)
{
    host->evictable.items = g_renew(Tenant, host->evictable.items, host->allocations->len);
    host->evictable.count = 0;
    FOR_EACH_POINTER (const Allocation, allocation, host->allocations) {
        if (!allocation->demand.preemptible || allocation->status.state != STATE_ADMITTED)
            continue;
        Tenant tenant = {allocation, pool_team(pool, allocation), allocation->demand.priority,
                         pool_charge(pool, allocation).of[GPU], 0};
        FOR_EACH (sitting, host->sittings)
            tenant.slots += sitting->allocation == allocation ? sitting->slots : 0;
        host->evictable.items[host->evictable.count++] = tenant;
    }
}

static void set_down(Pool *pool, Host *host)
{
    const Node *node = host->node;
    if (!node && host->allocations->len == 0)
        g_hash_table_remove(pool->floor.hosts, host->name);
    if (!node || pool->stale || !pool->config->placement)
        return;

    const Setup *setup = node_setup(node, pool);
    const char *applied = node->status.report.applied_setup;
    host->gpus = gpu_indexes(pool, node);
    host->partitions = (int)setup->partitions;
    host->clients = (int)(setup_slots_per_gpu(setup) / setup->partitions);
    list_sittings(host);
    host->stranded = stranded_on(pool, host);
    units_add(&pool->floor.stranded, &host->stranded);
    if (node->schedulable && node_is_ready(node) && !node_is_in_wave(node) &&
        (applied ? g_str_equal(applied, setup->version) : !node->status.report.error)) {
        Vacancy vacancy;
        vacancy_measure(&vacancy, pool, host, &(Outlook){0});
        host->open = true;
        host->free_slots = vacancy_slots(&vacancy);
        host->room = host->free_slots * ONE_GPU / setup_slots_per_gpu(setup);
        list_evictable(pool, host);
        g_tree_insert(pool->floor.open, host, host);
    }
}

void floor_count_node(Pool *pool, const Node *node, int sign)
{
    Host *host = lift(&pool->floor, node->meta.name);
    host->node = sign > 0 ? node : NULL;
    set_down(pool, host);
}

void floor_count_allocation(Pool *pool, const Allocation *allocation, int sign)
{
    const char *last = "";
    FOR_EACH (place, allocation->status.booking.places) {
        if (g_str_equal(place->node, last))
            continue;
        last = place->node;
        Host *host = lift(&pool->floor, place->node);
        if (sign > 0)
            g_ptr_array_add(host->allocations, (void *)allocation);
        else
            g_ptr_array_remove(host->allocations, (void *)allocation);
        set_down(pool, host);
    }
}

void floor_rebuild(Pool *pool)
{
    FOR_EACH_NODE (node, pool->nodes)
        set_down(pool, lift(&pool->floor, g_tree_node_key(node)));
}
