#include "node_index.h"

#include "node.h"
#include "setup.h"
#include "slots.h"
#include "steps.h"

#define NO_ROOM ((Room){.largest = -1})

static void node_state_free(void *data)
{
    NodeState *node = data;
    policy_versions_forget(&node->policy_versions);
    g_free(node->residents.items);
    g_free(node->devices.items);
    g_free(node->uses.items);
    g_free(node->name);
    g_free(node);
}

static int least_room_first(const void *left, const void *right)
{
    const NodeState *mine = left;
    const NodeState *theirs = right;
    int order = COMPARE(mine->free_gpus, theirs->free_gpus);
    return order ? order : strcmp(mine->name, theirs->name);
}

void node_index_init(NodeIndex *index)
{
    *index = (NodeIndex){.by_name = g_hash_table_new(g_str_hash, g_str_equal),
                         .open = g_tree_new(least_room_first),
                         .nodes = g_ptr_array_new_with_free_func(node_state_free),
                         .rooms = g_array_new(FALSE, FALSE, sizeof(Room)),
                         .rooms_when_empty = g_array_new(FALSE, FALSE, sizeof(Room))};
}

void node_index_clear(NodeIndex *index)
{
    g_tree_unref(index->open);
    g_hash_table_unref(index->by_name);
    g_ptr_array_unref(index->nodes);
    g_array_unref(index->rooms);
    g_array_unref(index->rooms_when_empty);
    g_clear_pointer(&index->changes, g_array_unref);
}

NodeState *node_index_find(const NodeIndex *index, const char *node)
{
    return g_hash_table_lookup(index->by_name, node);
}

int64_t rooms_copies(const GArray *rooms, const Units *copy, int64_t enough)
{
    int64_t copies = 0;
    guint i = 0;
    for (; i < rooms->len && copies < enough; i++)
        if (room_fits(&g_array_index(rooms, Room, i), copy))
            copies += room_copies(&g_array_index(rooms, Room, i), copy);
    steps_taken += i / 64;
    return copies;
}

static NodeState *find_or_add(NodeIndex *index, const char *name)
{
    NodeState *node = node_index_find(index, name);
    if (!node) {
        node = g_memdup2(&(NodeState){.name = g_strdup(name), .index = index->nodes->len, .room = NO_ROOM},
                         sizeof *node);
        g_hash_table_insert(index->by_name, node->name, node);
        g_ptr_array_add(index->nodes, node);
        g_array_append_val(index->rooms, node->room);
        g_array_append_val(index->rooms_when_empty, node->room);
    }
    return node;
}

static void forget(NodeIndex *index, const NodeState *node)
{
    ((NodeState *)index->nodes->pdata[index->nodes->len - 1])->index = node->index;
    g_hash_table_remove(index->by_name, node->name);
    g_array_remove_index_fast(index->rooms, node->index);
    g_array_remove_index_fast(index->rooms_when_empty, node->index);
    g_ptr_array_remove_index_fast(index->nodes, node->index);
}

static DeviceHealth reported_health(const Pool *pool, const Node *node, int index, size_t partition)
{
    const NodeReport *report = &node->status.report;
    const Gpu *gpu = node_gpu(node, index);
    bool wants_mig = node_setup(node, pool)->sharing.partition_size != NULL;
    if (!gpu || gpu - report->hardware.gpus.items >= pool->spec->count ||
        (wants_mig ? partition >= gpu->mig_devices.count : gpu->mig_devices.count > 0))
        return DEVICE_UNUSABLE;
    const char *mig = wants_mig ? gpu->mig_devices.items[partition].uuid : NULL;
    bool busy =
        (gpu->uuid && texts_contain(report->busy, gpu->uuid)) || (mig && texts_contain(report->busy, mig));
    return busy ? DEVICE_BUSY : DEVICE_HEALTHY;
}

/* Until a node has reported its hardware, it is taken at its spec. */
static void list_devices(const Pool *pool, NodeState *node)
{
    const Hardware *hardware = &node->object->status.report.hardware;
    const Setup *setup = node_setup(node->object, pool);
    bool reported = node_hardware_is_known(node->object);
    int64_t gpus = reported ? 0 : pool->spec->count;
    for (size_t i = 0; i < MIN(hardware->gpus.count, (size_t)pool->spec->count); i++)
        gpus = MAX(gpus, hardware->gpus.items[i].index + 1);
    node->partitions = (int)setup->partitions;
    node->clients = (int)(setup_slots_per_gpu(setup) / setup->partitions);
    node->devices.items = g_renew(Device, node->devices.items, (gsize)(gpus * node->partitions));
    node->devices.count = 0;
    for (int gpu = 0; gpu < gpus; gpu++)
        for (int part = 0; part < node->partitions; part++)
            node->devices.items[node->devices.count++] =
                (Device){(int16_t)gpu, (int16_t)part, (int16_t)node->clients,
                         reported ? reported_health(pool, node->object, gpu, (size_t)part) : DEVICE_HEALTHY};
    FOR_EACH_RESOURCE (r)
        node->size.of[r] = pool_per_node(pool, r) == ABSENT ? UNLIMITED : pool_per_node(pool, r);
}

static void add_uses(const Pool *pool, NodeState *node, Resident *resident, GArray *uses)
{
    const Allocation *allocation = resident->allocation;
    Units copy = pool_copy_charge(pool, allocation);
    resident->team = pool_team(pool, allocation);
    resident->charge = copy.of[GPU] * allocation->demand.count;
    resident->held = units_times(copy, (int64_t)resident->places.count);
    resident->held.of[GPU] = 0;
    FOR_EACH (place, resident->places) {
        bool counts = node->object->schedulable && node_is_ready(node->object);
        FOR_EACH (share, place->shares) {
            DeviceUse use = {resident, (int16_t)share_device(node, share), (int16_t)share->slots};
            counts &= use.device >= 0;
            if (use.device < 0)
                continue;
            g_array_append_val(uses, use);
            resident->held.of[GPU] += use.slots;
            Device *device = &node->devices.items[use.device];
            if (device->health == DEVICE_BUSY && resident->state != STATE_PENDING)
                device->health = DEVICE_HEALTHY;
        }
        if (!counts && resident->state != STATE_PENDING)
            units_add(&node->stranded, &copy);
    }
}

static bool takes_work(const Pool *pool, const Node *node)
{
    const char *applied = node->status.report.applied_setup;
    return node->schedulable && node_is_ready(node) && !node_is_in_wave(node) &&
           (applied ? g_str_equal(applied, node_setup(node, pool)->version) : !node->status.report.error);
}

static Room measure(const NodeState *node, const OccupancyFilter *filter)
{
    if (!node->open)
        return NO_ROOM;
    NodeFreeSpace space;
    free_space_measure(&space, node, filter);
    Room room = free_space_room(&space);
    room.busy_devices = (int16_t)node->object->status.report.busy.count;
    return room;
}

static void set_room(NodeIndex *index, NodeState *node, Room room)
{
    GArray *changes = index->changes;
    if (changes &&
        (node->change >= changes->len || g_array_index(changes, RoomChange, node->change).node != node)) {
        node->change = changes->len;
        g_array_append_val(changes, ((RoomChange){node, node->room, room}));
    } else if (changes) {
        g_array_index(changes, RoomChange, node->change).after = room;
    }
    node->room = g_array_index(index->rooms, Room, node->index) = room;
}

/* Derives all the rest from a node's object and residents. */
static void refresh(Pool *pool, NodeState *node)
{
    NodeIndex *index = &pool->node_index;
    if (node->open)
        g_tree_remove(index->open, node);
    units_subtract(&index->stranded, &node->stranded);
    policy_versions_forget(&node->policy_versions);
    node->open = false;
    node->uses.count = 0;
    node->stranded = (Units){0};
    if (node->object && !pool->stale && pool->config->placement) {
        list_devices(pool, node);
        GArray *uses = g_array_sized_new(FALSE, FALSE, sizeof(DeviceUse), 8);
        FOR_EACH (resident, node->residents)
            add_uses(pool, node, resident, uses);
        g_free(node->uses.items);
        node->uses.count = uses->len;
        node->uses.items = (DeviceUse *)(void *)g_array_free(uses, FALSE);
        units_add(&index->stranded, &node->stranded);
        node->open = takes_work(pool, node->object);
    }
    set_room(index, node, measure(node, &(OccupancyFilter){0}));
    g_array_index(index->rooms_when_empty, Room, node->index) =
        measure(node, &(OccupancyFilter){.vacant = true, .ignoring_busy = true});
    if (node->open) {
        node->free_gpus = slots_to_gpus(node->room.slots, node->room.slots_per_gpu);
        g_tree_insert(index->open, node, node);
    } else if (!node->object && node->residents.count == 0) {
        forget(index, node);
    }
}

void node_index_count_node(Pool *pool, const Node *node, int sign)
{
    NodeState *state = find_or_add(&pool->node_index, node->meta.name);
    state->object = sign > 0 ? node : NULL;
    refresh(pool, state);
}

static void count_resident(NodeState *node, const Allocation *allocation, Places places, int sign)
{
    State state = allocation->status.state;
    if (sign > 0) {
        node->residents.items = g_renew(Resident, node->residents.items, node->residents.count + 1);
        node->residents.items[node->residents.count++] =
            (Resident){allocation, places, state, allocation->demand.preemptible && state == STATE_ADMITTED,
                       .priority = allocation->demand.priority};
        return;
    }
    size_t kept = 0;
    FOR_EACH (resident, node->residents)
        if (resident->allocation != allocation)
            node->residents.items[kept++] = *resident;
    g_assert(kept < node->residents.count);
    node->residents.count = kept;
}

void node_index_count_allocation(Pool *pool, const Allocation *allocation, int sign)
{
    FOR_EACH_NODE_OF (places, allocation) {
        NodeState *node = find_or_add(&pool->node_index, places.items->node);
        count_resident(node, allocation, places, sign);
        pool->rollout_due |= node->residents.count == 0;
        refresh(pool, node);
    }
}

void node_index_rebuild(Pool *pool)
{
    g_clear_pointer(&pool->node_index.changes, g_array_unref);
    FOR_EACH_POINTER (NodeState, node, pool->node_index.nodes)
        refresh(pool, node);
}
