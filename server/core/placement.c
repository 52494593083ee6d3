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

static int64_t fill(const Demand *demand, const Candidate *candidate, const Host *host,
                    const Outlook *outlook, int64_t wanted, GArray *places)
{
    if (wanted == 0 || !host || !host->open || (demand->node && !g_str_equal(demand->node, host->name)))
        return 0;
    Vacancy vacancy;
    vacancy_measure(&vacancy, candidate->pool, host, outlook);
    if (!places && wanted == 1)
        return vacancy_has_room(&vacancy, candidate);
    int64_t seated = 0;
    for (Place place; seated < wanted && vacancy_seat(&vacancy, candidate, places ? &place : NULL); seated++)
        if (places)
            g_array_append_val(places, place);
    return seated;
}

int64_t placement_on_host(const Demand *demand, const Candidate *candidate, const Host *host,
                          const Outlook *outlook)
{
    return fill(demand, candidate, host, outlook, demand->count, NULL);
}

static GTreeNode *fullest_with_room(const Candidate *candidate)
{
    /* The charge is rounded up to the pool's slots, so a node with finer ones may need up to one of those
     * less. */
    int64_t slots = MAX(0, candidate->copy.of[GPU] - 1);
    Host least = {.name = "",
                  .room = slots * ONE_GPU / candidate->pool->slots_per_gpu + (candidate->copy.of[GPU] > 0)};
    return g_tree_lower_bound(candidate->pool->floor.open, &least);
}

static const Host *host_with_started_gpu(const Candidate *candidate, const Outlook *outlook)
{
    const Pool *pool = candidate->pool;
    GTreeNode *node = candidate->copy.of[GPU] < pool->slots_per_gpu ? fullest_with_room(candidate) : NULL;
    for (int seen = 0; node && seen < LOOK_AHEAD; seen++, node = g_tree_node_next(node)) {
        Vacancy vacancy;
        vacancy_measure(&vacancy, pool, g_tree_node_value(node), outlook);
        if (!vacancy_needs_fresh_gpu(&vacancy, candidate) && vacancy_has_room(&vacancy, candidate))
            return vacancy.host;
    }
    return NULL;
}

static void add_hosts_of(GTree *hosts, const Floor *floor, const Allocation *allocation)
{
    FOR_EACH (place, allocation->status.booking.places)
        g_tree_insert(hosts, place->node, floor_host(floor, place->node));
}

/* The hosts to try before the floor's order, which does not know of what is gone. By name, so that it is
 * repeatable. */
static GTree *preferred_hosts(const Demand *demand, const Candidate *candidate, const Outlook *outlook,
                              bool choosy)
{
    const Floor *floor = &candidate->pool->floor;
    GTree *hosts = tree_by_name(NULL);
    GHashTableIter each;
    void *gone;
    if (outlook->gone)
        for (g_hash_table_iter_init(&each, outlook->gone); g_hash_table_iter_next(&each, &gone, NULL);)
            add_hosts_of(hosts, floor, gone);
    if (outlook->moving)
        add_hosts_of(hosts, floor, outlook->moving);
    const Host *host = demand->node ? floor_host(floor, demand->node)
                       : choosy     ? host_with_started_gpu(candidate, outlook)
                                    : NULL;
    if (host)
        g_tree_insert(hosts, host->name, (void *)host);
    return hosts;
}

int64_t placement_find(const Demand *demand, const Candidate *candidate, const Outlook *outlook,
                       Places *places)
{
    GArray *found = places ? g_array_new(FALSE, FALSE, sizeof(Place)) : NULL;
    g_autoptr(GTree) preferred = preferred_hosts(demand, candidate, outlook, places != NULL);
    int64_t seated = 0;
    FOR_EACH_NODE (node, preferred)
        seated += fill(demand, candidate, g_tree_node_value(node), outlook, demand->count - seated, found);
    for (GTreeNode *node = demand->node ? NULL : fullest_with_room(candidate); node && seated < demand->count;
         node = g_tree_node_next(node)) {
        const Host *host = g_tree_node_value(node);
        if (!g_tree_lookup(preferred, host->name))
            seated += fill(demand, candidate, host, outlook, demand->count - seated, found);
    }
    if (places)
        *places = (Places){(Place *)(void *)g_array_free(found, FALSE), (size_t)seated};
    return seated;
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
    const Outlook *vacant = &(Outlook){.vacant = true, .ignoring_busy = true};
    const Floor *floor = &candidate->pool->floor;
    int64_t seated =
        demand->node ? placement_on_host(demand, candidate, floor_host(floor, demand->node), vacant) : 0;
    for (GTreeNode *node = demand->node ? NULL : g_tree_node_first(floor->open);
         node && seated < demand->count; node = g_tree_node_next(node))
        seated += placement_on_host(demand, candidate, g_tree_node_value(node), vacant);
    return seated >= demand->count;
}

Resources placement_lacks(const Demand *demand, const Candidate *candidate)
{
    if (placement_find(demand, candidate, &(Outlook){0}, NULL) == demand->count)
        return 0;
    Resources others = units_present(&candidate->copy) & ~RESOURCE_BIT(GPU);
    Candidate only_gpus = {
        .pool = candidate->pool, .asked = candidate->asked, .copy = {{candidate->copy.of[GPU]}}};
    return others && placement_find(demand, &only_gpus, &(Outlook){0}, NULL) == demand->count
               ? others
               : RESOURCE_BIT(GPU);
}

static bool holds_on_host(const Pool *pool, const Allocation *reserved, const Host *host,
                          const Outlook *outlook)
{
    if (!host || !host->open)
        return false;
    Outlook without = *outlook;
    without.moving = reserved;
    Vacancy vacancy;
    vacancy_measure(&vacancy, pool, host, &without);

    Units copy = pool_copy_charge(pool, reserved);
    FOR_EACH (place, reserved->status.booking.places) {
        if (!g_str_equal(place->node, host->name))
            continue;
        for (Resource r = CPU; r < RESOURCE_COUNT; r++)
            if ((vacancy.spare.of[r] -= copy.of[r]) < 0 && copy.of[r] > 0)
                return false;
        FOR_EACH (seat, place->seats) {
            int device = seat_device(host, seat);
            if (device < 0 || vacancy.free[device] < seat->slots)
                return false;
            vacancy.free[device] = (int16_t)(vacancy.free[device] - seat->slots);
        }
    }
    return true;
}

bool placement_holds(const Pool *pool, const Allocation *reserved, const Outlook *outlook)
{
    const char *last = "";
    FOR_EACH (place, reserved->status.booking.places) {
        if (!g_str_equal(place->node, last) &&
            !holds_on_host(pool, reserved, floor_host(&pool->floor, place->node), outlook))
            return false;
        last = place->node;
    }
    return pool->config->placement == (reserved->status.booking.places.count > 0);
}
