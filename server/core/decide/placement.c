#include "placement.h"

#include "kinds.h"
#include "steps.h"

/* How far past the fullest node that fits to look for one where a GPU is in use already. */
#define LOOK_AHEAD 16
/* After so many nodes without the room, it pays to count how many copies all of them could take. */
#define MISSES_BEFORE_COUNTING 16

void places_clear(Places *places)
{
    FOR_EACH (place, *places)
        record_clear(PLACE_FIELDS, place);
    g_free(places->items);
    *places = (Places){0};
}

Units copy_on_node(const Candidate *candidate, const NodeState *node)
{
    int64_t slots_per_gpu = (int64_t)node->partitions * node->clients;
    Units copy = candidate->copy;
    if (slots_per_gpu != candidate->pool->slots_per_gpu)
        copy.of[GPU] = MAX(
            0, pool_slots(candidate->pool, &candidate->request->demand.resources, slots_per_gpu, ROUND_UP));
    return copy;
}

static int64_t fill(const Candidate *candidate, const NodeState *node, const OccupancyFilter *filter,
                    int64_t wanted, GArray *places)
{
    const char *named = candidate->request->demand.node;
    if (wanted == 0 || !node || !node->open || (named && !g_str_equal(named, node->name)))
        return 0;
    NodeFreeSpace space;
    free_space_measure(&space, node, filter);
    Units copy = copy_on_node(candidate, node);
    if (!places && (wanted == 1 || node->clients == 1)) {
        Room room = free_space_room(&space);
        return MIN(wanted, room_copies(&room, &copy));
    }
    int64_t placed = 0;
    for (Place place; placed < wanted && free_space_take(&space, &copy, places ? &place : NULL); placed++)
        if (places)
            g_array_append_val(places, place);
    return placed;
}

int64_t placement_on_node(const Candidate *candidate, const NodeState *node, const OccupancyFilter *filter)
{
    return fill(candidate, node, filter, candidate->request->demand.count, NULL);
}

static GTreeNode *fullest_with_room(const Candidate *candidate)
{
    /* The charge is rounded up to the pool's slots, so a node with finer ones may need up to one less. */
    int64_t slots = candidate->copy.of[GPU];
    NodeState least = {.name = "",
                       .free_gpus = slots ? slots_to_gpus(slots - 1, candidate->pool->slots_per_gpu) + 1 : 0};
    return g_tree_lower_bound(candidate->pool->node_index.open, &least);
}

static const NodeState *node_with_started_gpu(const Candidate *candidate, const OccupancyFilter *filter)
{
    GTreeNode *each =
        candidate->copy.of[GPU] < candidate->pool->slots_per_gpu ? fullest_with_room(candidate) : NULL;
    for (int seen = 0; each && seen < LOOK_AHEAD; seen++, each = g_tree_node_next(each)) {
        NodeFreeSpace space;
        free_space_measure(&space, g_tree_node_value(each), filter);
        Units copy = copy_on_node(candidate, space.node);
        if (!free_space_needs_fresh_gpu(&space, &copy) && free_space_has_room(&space, &copy))
            return space.node;
    }
    return NULL;
}

static void add_nodes_of(GTree *nodes, const NodeIndex *index, const Allocation *allocation)
{
    FOR_EACH_NODE_OF (here, allocation)
        g_tree_insert(nodes, here.items->node, node_index_find(index, here.items->node));
}

/* The nodes to try before the index's order, which does not know of what is gone. By name, so that it is
 * repeatable. */
static GTree *preferred_nodes(const Candidate *candidate, const OccupancyFilter *filter, bool choosy)
{
    const NodeIndex *index = &candidate->pool->node_index;
    const char *named = candidate->request->demand.node;
    GTree *nodes = tree_by_name(NULL);
    GHashTableIter each;
    void *gone;
    if (filter->gone)
        for (g_hash_table_iter_init(&each, filter->gone); g_hash_table_iter_next(&each, &gone, NULL);)
            add_nodes_of(nodes, index, gone);
    if (filter->moving)
        add_nodes_of(nodes, index, filter->moving);
    const NodeState *node = named    ? node_index_find(index, named)
                            : choosy ? node_with_started_gpu(candidate, filter)
                                     : NULL;
    if (node)
        g_tree_insert(nodes, node->name, (void *)node);
    return nodes;
}

int64_t placement_find(const Candidate *candidate, const OccupancyFilter *filter, Places *places)
{
    const Demand *demand = &candidate->request->demand;
    GArray *found = places ? g_array_new(FALSE, FALSE, sizeof(Place)) : NULL;
    g_autoptr(GTree) preferred = preferred_nodes(candidate, filter, places != NULL);
    int64_t placed = 0;
    FOR_EACH_NODE (each, preferred)
        placed += fill(candidate, g_tree_node_value(each), filter, demand->count - placed, found);

    int64_t passed = 0;
    int64_t in_all = UNLIMITED;
    int misses = 0;
    for (GTreeNode *each = demand->node ? NULL : fullest_with_room(candidate);
         each && placed < demand->count && passed < in_all; each = g_tree_node_next(each)) {
        const NodeState *node = g_tree_node_value(each);
        int64_t copies = room_copies(&node->room, &candidate->copy);
        passed += copies;
        if (copies > 0 && !g_tree_lookup(preferred, node->name))
            placed += fill(candidate, node, filter, demand->count - placed, found);
        if (copies == 0 && ++misses == MISSES_BEFORE_COUNTING)
            in_all = rooms_copies(candidate->pool->node_index.rooms, &candidate->copy, UNLIMITED);
    }
    steps_taken += misses / 2;
    if (places)
        *places = (Places){(Place *)(void *)g_array_free(found, FALSE), (size_t)placed};
    return placed;
}

bool placement_is_in_reach(const Candidate *candidate)
{
    const OccupancyFilter *vacant = &(OccupancyFilter){.vacant = true, .ignoring_busy = true};
    const NodeIndex *index = &candidate->pool->node_index;
    const Demand *demand = &candidate->request->demand;
    if (demand->node)
        return placement_on_node(candidate, node_index_find(index, demand->node), vacant) >= demand->count;
    if (rooms_copies(index->rooms_when_empty, &candidate->copy, demand->count) < demand->count)
        return false;
    int64_t placed = 0;
    for (guint i = 0; i < index->nodes->len && placed < demand->count; i++)
        if (room_fits(&g_array_index(index->rooms_when_empty, Room, i), &candidate->copy))
            placed += placement_on_node(candidate, index->nodes->pdata[i], vacant);
    return placed >= demand->count;
}

static bool fits_as_planned(const Candidate *candidate)
{
    const Demand *demand = &candidate->request->demand;
    if (demand->count > 1 && !demand->node &&
        rooms_copies(candidate->pool->node_index.rooms, &candidate->copy, demand->count) < demand->count)
        return false;
    return placement_find(candidate, &(OccupancyFilter){0}, NULL) == demand->count;
}

Resources placement_lacks(const Candidate *candidate)
{
    if (fits_as_planned(candidate))
        return 0;
    Resources others = units_present(&candidate->copy) & ~RESOURCE_BIT(GPU);
    Candidate only_gpus = candidate_of(candidate->request, candidate->pool, candidate->team,
                                       (Units){{candidate->copy.of[GPU]}});
    return others && fits_as_planned(&only_gpus) ? others : RESOURCE_BIT(GPU);
}

bool placement_holds_on(const NodeState *node, const Allocation *reserved, const OccupancyFilter *filter)
{
    if (!node->open)
        return false;
    OccupancyFilter without = *filter;
    without.moving = reserved;
    NodeFreeSpace space;
    free_space_measure(&space, node, &without);
    const Resident *resident = node->residents.items;
    while (resident->allocation != reserved)
        resident++;
    for (Resource r = CPU; r < RESOURCE_COUNT; r++)
        if (resident->held.of[r] > MAX(0, space.spare.of[r]))
            return false;
    FOR_EACH (place, resident->places) {
        FOR_EACH (share, place->shares) {
            int device = share_device(node, share);
            if (device < 0 || space.free[device] < share->slots)
                return false;
            space.free[device] = (int16_t)(space.free[device] - share->slots);
        }
    }
    return true;
}

bool placement_holds(const Pool *pool, const Allocation *reserved, const OccupancyFilter *filter)
{
    FOR_EACH_NODE_OF (here, reserved)
        if (!placement_holds_on(node_index_find(&pool->node_index, here.items->node), reserved, filter))
            return false;
    return pool->config->placement == (reserved->status.booking.places.count > 0);
}
