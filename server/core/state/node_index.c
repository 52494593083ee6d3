#include "node_index.h"

#include "node.h"
#include "node_free_space.h"
#include "setup.h"

static void host_free(void *data)
{
    NodeState *host = data;
    g_ptr_array_unref(host->allocations);
    policy_versions_forget(&host->policy_versions);
    g_free(host->uses.items);
    g_free(host->evictable.items);
    g_free(host->name);
    g_free(host);
}

static int least_room_first(const void *left, const void *right)
{
    const NodeState *mine = left;
    const NodeState *theirs = right;
    return mine->room != theirs->room ? COMPARE(mine->room, theirs->room) : strcmp(mine->name, theirs->name);
}

void node_index_init(NodeIndex *node_index)
{
    *node_index = (NodeIndex){.hosts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, host_free),
                              .open = g_tree_new(least_room_first)};
}

void node_index_clear(NodeIndex *node_index)
{
    g_tree_unref(node_index->open);
    g_hash_table_unref(node_index->hosts);
}

NodeState *node_index_find(const NodeIndex *node_index, const char *node)
{
    return g_hash_table_lookup(node_index->hosts, node);
}

/* Takes a host out of the floor's order and sums, so that it can change. */
static NodeState *take_out(NodeIndex *node_index, const char *name)
{
    NodeState *host = node_index_find(node_index, name);
    if (!host) {
        host =
            g_memdup2(&(NodeState){.name = g_strdup(name), .allocations = g_ptr_array_new()}, sizeof *host);
        g_hash_table_insert(node_index->hosts, host->name, host);
    }
    if (host->open)
        g_tree_remove(node_index->open, host);
    Units less = units_times(host->stranded, -1);
    units_add(&node_index->stranded, &less);
    policy_versions_forget(&host->policy_versions);
    host->open = false;
    host->uses.count = host->evictable.count = 0;
    host->stranded = (Units){0};
    return host;
}

static bool is_on_lost_device(const NodeState *host, const Place *place)
{
    FOR_EACH (share, place->shares)
        if (share_device(host, share) < 0)
            return true;
    return false;
}

static Units stranded_on(const Pool *pool, const NodeState *host)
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

static void list_uses(NodeState *host)
{
    GArray *uses = g_array_sized_new(FALSE, FALSE, sizeof(DeviceUse), 8);
    FOR_EACH_POINTER (const Allocation, allocation, host->allocations) {
        FOR_EACH (place, allocation->status.booking.places) {
            if (!g_str_equal(place->node, host->name))
                continue;
            FOR_EACH (share, place->shares) {
                DeviceUse use = {allocation, allocation->status.state, (int16_t)share_device(host, share),
                                 (int16_t)share->slots};
                if (use.device >= 0)
                    g_array_append_val(uses, use);
            }
        }
    }
    g_free(host->uses.items);
    host->uses.count = uses->len;
    host->uses.items = (DeviceUse *)(void *)g_array_free(uses, FALSE);
}

static void list_evictable(const Pool *pool, NodeState *host)
{
    host->evictable.items = g_renew(EvictableAllocation, host->evictable.items, host->allocations->len);
    host->evictable.count = 0;
    FOR_EACH_POINTER (const Allocation, allocation, host->allocations) {
        if (!allocation->demand.preemptible || allocation->status.state != STATE_ADMITTED)
            continue;
        EvictableAllocation evictable = {allocation, pool_team(pool, allocation), allocation->demand.priority,
                                         pool_charge(pool, allocation).of[GPU], 0};
        FOR_EACH (use, host->uses)
            evictable.slots += use->allocation == allocation ? use->slots : 0;
        host->evictable.items[host->evictable.count++] = evictable;
    }
}

static void put_back(Pool *pool, NodeState *host)
{
    const Node *node = host->node;
    if (!node && host->allocations->len == 0)
        g_hash_table_remove(pool->node_index.hosts, host->name);
    if (!node || pool->stale || !pool->config->placement)
        return;

    const Setup *setup = node_setup(node, pool);
    const char *applied = node->status.report.applied_setup;
    host->gpus = gpu_indexes(pool, node);
    host->partitions = (int)setup->partitions;
    host->clients = (int)(setup_slots_per_gpu(setup) / setup->partitions);
    list_uses(host);
    host->stranded = stranded_on(pool, host);
    units_add(&pool->node_index.stranded, &host->stranded);
    if (node->schedulable && node_is_ready(node) && !node_is_in_wave(node) &&
        (applied ? g_str_equal(applied, setup->version) : !node->status.report.error)) {
        NodeFreeSpace space;
        free_space_measure(&space, pool, host, &(OccupancyFilter){0});
        host->open = true;
        host->free_slots = free_space_slots(&space);
        host->room = host->free_slots * ONE_GPU / setup_slots_per_gpu(setup);
        list_evictable(pool, host);
        g_tree_insert(pool->node_index.open, host, host);
    }
}

void node_index_count_node(Pool *pool, const Node *node, int sign)
{
    NodeState *host = take_out(&pool->node_index, node->meta.name);
    host->node = sign > 0 ? node : NULL;
    put_back(pool, host);
}

void node_index_count_allocation(Pool *pool, const Allocation *allocation, int sign)
{
    const char *last = "";
    FOR_EACH (place, allocation->status.booking.places) {
        if (g_str_equal(place->node, last))
            continue;
        last = place->node;
        NodeState *host = take_out(&pool->node_index, place->node);
        if (sign > 0)
            g_ptr_array_add(host->allocations, (void *)allocation);
        else
            g_ptr_array_remove(host->allocations, (void *)allocation);
        put_back(pool, host);
    }
}

void node_index_rebuild(Pool *pool)
{
    FOR_EACH_NODE (node, pool->nodes)
        put_back(pool, take_out(&pool->node_index, g_tree_node_key(node)));
}
