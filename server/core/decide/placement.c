#include "placement.h"

#include "kinds.h"

/* How far past the fullest node that fits to look for one where a GPU is in use already. */
#define LOOK_AHEAD 16

void places_clear(Places *places)
{
    FOR_EACH (place, *places)
        record_clear(PLACE_FIELDS, place);
    g_free(places->items);
    *places = (Places){0};
}

static int64_t fill(const Demand *demand, const Candidate *candidate, const NodeState *host,
                    const OccupancyFilter *filter, int64_t wanted, GArray *places)
{
    if (wanted == 0 || !host || !host->open || (demand->node && !g_str_equal(demand->node, host->name)))
        return 0;
    NodeFreeSpace space;
    free_space_measure(&space, candidate->pool, host, filter);
    if (!places && wanted == 1)
        return free_space_has_room(&space, candidate);
    int64_t placed = 0;
    for (Place place; placed < wanted && free_space_take(&space, candidate, places ? &place : NULL); placed++)
        if (places)
            g_array_append_val(places, place);
    return placed;
}

int64_t placement_on_node(const Demand *demand, const Candidate *candidate, const NodeState *host,
                          const OccupancyFilter *filter)
{
    return fill(demand, candidate, host, filter, demand->count, NULL);
}

static GTreeNode *fullest_with_room(const Candidate *candidate)
{
    /* The charge is rounded up to the pool's slots, so a node with finer ones may need up to one of those
     * less. */
    int64_t slots = MAX(0, candidate->copy.of[GPU] - 1);
    NodeState least = {
        .name = "", .room = slots * ONE_GPU / candidate->pool->slots_per_gpu + (candidate->copy.of[GPU] > 0)};
    return g_tree_lower_bound(candidate->pool->node_index.open, &least);
}

static const NodeState *host_with_started_gpu(const Candidate *candidate, const OccupancyFilter *filter)
{
    const Pool *pool = candidate->pool;
    GTreeNode *node = candidate->copy.of[GPU] < pool->slots_per_gpu ? fullest_with_room(candidate) : NULL;
    for (int seen = 0; node && seen < LOOK_AHEAD; seen++, node = g_tree_node_next(node)) {
        NodeFreeSpace space;
        free_space_measure(&space, pool, g_tree_node_value(node), filter);
        if (!free_space_needs_fresh_gpu(&space, candidate) && free_space_has_room(&space, candidate))
            return space.host;
    }
    return NULL;
}

static void add_hosts_of(GTree *hosts, const NodeIndex *node_index, const Allocation *allocation)
{
    FOR_EACH (place, allocation->status.booking.places)
        g_tree_insert(hosts, place->node, node_index_find(node_index, place->node));
}

/* The hosts to try before the floor's order, which does not know of what is gone. By name, so that it is
 * repeatable. */
static GTree *preferred_hosts(const Demand *demand, const Candidate *candidate, const OccupancyFilter *filter,
                              bool choosy)
{
    const NodeIndex *node_index = &candidate->pool->node_index;
    GTree *hosts = tree_by_name(NULL);
    GHashTableIter each;
    void *gone;
    if (filter->gone)
        for (g_hash_table_iter_init(&each, filter->gone); g_hash_table_iter_next(&each, &gone, NULL);)
            add_hosts_of(hosts, node_index, gone);
    if (filter->moving)
        add_hosts_of(hosts, node_index, filter->moving);
    const NodeState *host = demand->node ? node_index_find(node_index, demand->node)
                            : choosy     ? host_with_started_gpu(candidate, filter)
                                         : NULL;
    if (host)
        g_tree_insert(hosts, host->name, (void *)host);
    return hosts;
}

int64_t placement_find(const Demand *demand, const Candidate *candidate, const OccupancyFilter *filter,
                       Places *places)
{
    GArray *found = places ? g_array_new(FALSE, FALSE, sizeof(Place)) : NULL;
    g_autoptr(GTree) preferred = preferred_hosts(demand, candidate, filter, places != NULL);
    int64_t placed = 0;
    FOR_EACH_NODE (node, preferred)
        placed += fill(demand, candidate, g_tree_node_value(node), filter, demand->count - placed, found);
    for (GTreeNode *node = demand->node ? NULL : fullest_with_room(candidate); node && placed < demand->count;
         node = g_tree_node_next(node)) {
        const NodeState *host = g_tree_node_value(node);
        if (!g_tree_lookup(preferred, host->name))
            placed += fill(demand, candidate, host, filter, demand->count - placed, found);
    }
    if (places)
        *places = (Places){(Place *)(void *)g_array_free(found, FALSE), (size_t)placed};
    return placed;
}

int64_t placement_ceiling(const Demand *demand, const Candidate *candidate)
{
    const Pool *pool = candidate->pool;
    int64_t per_node = MAX_COPIES;
    FOR_EACH_RESOURCE (r)
        if (candidate->copy.of[r] > 0 && pool_per_node(pool, r) != ABSENT)
            per_node = MIN(per_node, pool_per_node(pool, r) / candidate->copy.of[r]);

    /* The part of a device that a copy takes cannot be split between two. */
    int64_t clients =
        pool->slots_per_gpu % pool->setup.partitions == 0 ? pool->slots_per_gpu / pool->setup.partitions : 1;
    int64_t devices = pool_per_node(pool, GPU) / clients;
    int64_t whole = candidate->copy.of[GPU] / clients;
    int64_t part = candidate->copy.of[GPU] % clients;
    if (part > 0)
        per_node = MIN(per_node, devices * (clients / part) / (whole * (clients / part) + 1));
    return per_node * (demand->node ? 1 : g_tree_nnodes(pool->nodes));
}

bool placement_is_in_reach(const Demand *demand, const Candidate *candidate)
{
    const OccupancyFilter *vacant = &(OccupancyFilter){.vacant = true, .ignoring_busy = true};
    const NodeIndex *node_index = &candidate->pool->node_index;
    int64_t placed =
        demand->node ? placement_on_node(demand, candidate, node_index_find(node_index, demand->node), vacant)
                     : 0;
    for (GTreeNode *node = demand->node ? NULL : g_tree_node_first(node_index->open);
         node && placed < demand->count; node = g_tree_node_next(node))
        placed += placement_on_node(demand, candidate, g_tree_node_value(node), vacant);
    return placed >= demand->count;
}

Resources placement_lacks(const Demand *demand, const Candidate *candidate)
{
    if (placement_find(demand, candidate, &(OccupancyFilter){0}, NULL) == demand->count)
        return 0;
    Resources others = units_present(&candidate->copy) & ~RESOURCE_BIT(GPU);
    Candidate only_gpus = {
        .pool = candidate->pool, .asked = candidate->asked, .copy = {{candidate->copy.of[GPU]}}};
    return others && placement_find(demand, &only_gpus, &(OccupancyFilter){0}, NULL) == demand->count
               ? others
               : RESOURCE_BIT(GPU);
}

static bool holds_on_host(const Pool *pool, const Allocation *reserved, const NodeState *host,
                          const OccupancyFilter *filter)
{
    if (!host || !host->open)
        return false;
    OccupancyFilter without = *filter;
    without.moving = reserved;
    NodeFreeSpace space;
    free_space_measure(&space, pool, host, &without);

    Units copy = pool_copy_charge(pool, reserved);
    FOR_EACH (place, reserved->status.booking.places) {
        if (!g_str_equal(place->node, host->name))
            continue;
        for (Resource r = CPU; r < RESOURCE_COUNT; r++)
            if ((space.spare.of[r] -= copy.of[r]) < 0 && copy.of[r] > 0)
                return false;
        FOR_EACH (share, place->shares) {
            int device = share_device(host, share);
            if (device < 0 || space.free[device] < share->slots)
                return false;
            space.free[device] = (int16_t)(space.free[device] - share->slots);
        }
    }
    return true;
}

bool placement_holds(const Pool *pool, const Allocation *reserved, const OccupancyFilter *filter)
{
    const char *last = "";
    FOR_EACH (place, reserved->status.booking.places) {
        if (!g_str_equal(place->node, last) &&
            !holds_on_host(pool, reserved, node_index_find(&pool->node_index, place->node), filter))
            return false;
        last = place->node;
    }
    return pool->config->placement == (reserved->status.booking.places.count > 0);
}
