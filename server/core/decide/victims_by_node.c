#include "victims_by_node.h"

#include "placement.h"

/* The emptiest nodes that might be cleared are compared, up to this many more than the request has copies. */
#define NODES_COMPARED 32

typedef struct {
    Eviction *eviction;
    const EligibleGroup *
        *dearest; /* by account: the team's last offer, whose priority and all below are on offer */
} NodeSearch;

/* What it costs to make room for a copy on a host. */
typedef struct {
    const NodeState *host;
    int64_t slots;
    int64_t victims;
} Plan;

static const EligibleGroup *eligible_group_of(const NodeSearch *search, const EvictableAllocation *evictable)
{
    const EligibleGroup *eligible = search->dearest[evictable->team->index];
    return eligible && evictable->priority <= eligible->group->priority ? eligible : NULL;
}

/* Those on a host that are on offer, cheapest first. */
static GArray *victims_on(const NodeSearch *search, const NodeState *host)
{
    const Eviction *eviction = search->eviction;
    GArray *victims = g_array_sized_new(FALSE, FALSE, sizeof(Victim), (guint)host->evictable.count);
    FOR_EACH (evictable, host->evictable) {
        const EligibleGroup *eligible = eligible_group_of(search, evictable);
        const Allocation *allocation = evictable->allocation;
        if (!eligible)
            continue;
        Victim victim = {allocation,          evictable->team,
                         eligible->meet,      pool_charge(eviction->candidate->pool, allocation),
                         evictable->priority, allocation->status.booking.revision};
        if (!eviction_excludes(eviction, &victim))
            g_array_append_val(victims, victim);
    }
    g_array_sort(victims, victim_compare);
    return victims;
}

/* A host while it is being cleared. */
typedef struct {
    Eviction *eviction;
    GArray *victims;
    NodeFreeSpace space; /* beside the copies that have been given room */
} NodeInProgress;

static bool uses_device(const Victim *victim, const NodeState *host, int device)
{
    FOR_EACH (use, host->uses)
        if (use->allocation == victim->allocation && use->device == device)
            return true;
    return false;
}

static bool may_go_next(const NodeInProgress *progress, const Victim *victim)
{
    return !g_hash_table_contains(progress->eviction->gone, victim->allocation) &&
           eviction_may_take(progress->eviction, victim);
}

/* Takes the cheapest victim left on a device, or with −1 on the host, that may go. */
static bool take_one(NodeInProgress *progress, int device)
{
    int16_t *free = progress->space.free;
    for (guint i = 0; i < progress->victims->len; i++) {
        const Victim *victim = &g_array_index(progress->victims, Victim, i);
        if ((device < 0 || uses_device(victim, progress->space.host, device)) &&
            may_go_next(progress, victim)) {
            eviction_take(progress->eviction, victim);
            FOR_EACH (use, progress->space.host->uses)
                if (use->allocation == victim->allocation)
                    free[use->device] = (int16_t)(free[use->device] + use->slots);
            return true;
        }
    }
    return false;
}

/* The device on which `slots` can be freed for least; −1 if there is none. */
static int cheapest_device(const NodeInProgress *progress, int slots, const bool *tried)
{
    int devices = progress->space.devices;
    int16_t free[MAX_DEVICES];
    int64_t cost[MAX_DEVICES];
    memcpy(free, progress->space.free, (size_t)devices * sizeof *free);
    memset(cost, 0, (size_t)devices * sizeof *cost);
    for (guint i = 0; i < progress->victims->len; i++) {
        const Victim *victim = &g_array_index(progress->victims, Victim, i);
        if (!may_go_next(progress, victim))
            continue;
        FOR_EACH (use, progress->space.host->uses) {
            if (use->allocation == victim->allocation && free[use->device] < slots) {
                free[use->device] = (int16_t)(free[use->device] + use->slots);
                cost[use->device] += victim->charge.of[GPU];
            }
        }
    }
    int best = -1;
    for (int device = 0; device < devices; device++)
        if (!tried[device] && free[device] >= slots && (best < 0 || cost[device] < cost[best]))
            best = device;
    return best;
}

static void roll_back(Eviction *eviction, guint count)
{
    while (eviction->victims->len > count)
        eviction_spare(eviction, eviction->victims->len - 1);
}

static bool claim_device(NodeInProgress *progress, int slots)
{
    int16_t *free = progress->space.free;
    size_t devices = (size_t)progress->space.devices;
    guint taken_before = progress->eviction->victims->len;
    int16_t free_before[MAX_DEVICES];
    bool tried[MAX_DEVICES];
    memcpy(free_before, free, devices * sizeof *free);
    memset(tried, false, devices);
    for (int device; (device = cheapest_device(progress, slots, tried)) >= 0; tried[device] = true) {
        while (free[device] < slots && take_one(progress, device))
            continue;
        if (free[device] >= slots) {
            free[device] = (int16_t)(free[device] - slots);
            return true;
        }
        /* Its first victims left the team of the rest no longer over. */
        roll_back(progress->eviction, taken_before);
        memcpy(free, free_before, devices * sizeof *free);
    }
    return false;
}

/* A large victim that was taken for one device can make smaller ones before it needless. */
static void spare_needless(Eviction *eviction, guint first)
{
    int64_t copies = eviction->copies_placed;
    for (guint i = eviction->victims->len - 1; i-- > first;) {
        Victim victim = g_array_index(eviction->victims, Victim, i);
        eviction_spare(eviction, i);
        if (eviction->copies_placed < copies)
            eviction_take(eviction, &victim);
    }
}

/* Makes room on a host for one copy more than fit there now. */
static bool clear_one_copy(const NodeSearch *search, const NodeState *host)
{
    Eviction *eviction = search->eviction;
    const Candidate *candidate = eviction->candidate;
    guint before = eviction->victims->len;
    int64_t copies = eviction->copies_placed;

    g_autoptr(GArray) victims = victims_on(search, host);
    NodeInProgress progress;
    progress.eviction = eviction;
    progress.victims = victims;
    free_space_measure(&progress.space, candidate->pool, host, &(OccupancyFilter){.gone = eviction->gone});
    for (int64_t i = 0; i < copies && free_space_take(&progress.space, candidate, NULL); i++)
        continue;

    bool cleared = true;
    for (int64_t left = host_slots(candidate, host); cleared && left > 0; left -= host->clients)
        cleared = claim_device(&progress, (int)MIN(left, host->clients));
    /* What is still missing is cpu or memory. */
    while (cleared && eviction->copies_placed == copies)
        cleared = take_one(&progress, -1);
    if (!cleared)
        roll_back(eviction, before);
    else if (eviction->victims->len > before + 1 && free_space_slots(&progress.space) > 0)
        spare_needless(eviction, before);
    return cleared;
}

/* What a copy lacks on a host, in the pool's slots. */
static int64_t least_slots(const Candidate *candidate, const NodeState *host)
{
    return (host_slots(candidate, host) - host->free_slots) * candidate->pool->slots_per_gpu /
           ((int64_t)host->partitions * host->clients);
}

/* The least that a host could cost; no victims if what is on offer there cannot be enough. */
static Plan at_best(const NodeSearch *search, const NodeState *host)
{
    int64_t offered = 0;
    int64_t largest = 1;
    int64_t smallest_charge = UNLIMITED;
    FOR_EACH (evictable, host->evictable) {
        if (eligible_group_of(search, evictable)) {
            offered += evictable->slots;
            largest = MAX(largest, evictable->slots);
            smallest_charge = MIN(smallest_charge, evictable->charge);
        }
    }
    if (smallest_charge == UNLIMITED)
        return (Plan){0};
    const Candidate *candidate = search->eviction->candidate;
    int64_t missing = host_slots(candidate, host) - host->free_slots;
    if (offered < missing)
        return (Plan){0};
    if (missing <= 0)
        return (Plan){host, smallest_charge, 1};
    return (Plan){host, MAX(least_slots(candidate, host), smallest_charge),
                  (missing + largest - 1) / largest};
}

/* Whether one victim holds just what a copy lacks, which no fuller host can beat. */
static bool has_exact_victim(const NodeSearch *search, const NodeState *host)
{
    const Candidate *candidate = search->eviction->candidate;
    FOR_EACH (evictable, host->evictable)
        if (evictable->slots + host->free_slots == host_slots(candidate, host) &&
            evictable->charge <= least_slots(candidate, host) && eligible_group_of(search, evictable))
            return true;
    return false;
}

static int cheapest_first(const void *left, const void *right)
{
    const Plan *mine = left;
    const Plan *theirs = right;
    return mine->slots != theirs->slots ? COMPARE(mine->slots, theirs->slots)
                                        : COMPARE(mine->victims, theirs->victims);
}

static GTreeNode *next_fuller_host(const Eviction *eviction, GTreeNode *host)
{
    return eviction->request->demand.node ? NULL : g_tree_node_previous(host);
}

/* The next hosts, from `*next` towards the fullest, that are worth trying, most promising first. */
static GArray *survey(const NodeSearch *search, GTreeNode **next, int64_t copies)
{
    int64_t most = copies + NODES_COMPARED;
    GArray *estimates = g_array_sized_new(FALSE, FALSE, sizeof(Plan), 2 * NODES_COMPARED);
    for (; *next && estimates->len < most; *next = next_fuller_host(search->eviction, *next)) {
        Plan estimate = at_best(search, g_tree_node_value(*next));
        if (estimate.victims > 0)
            g_array_append_val(estimates, estimate);
        if (copies == 1 && estimate.victims > 0 && has_exact_victim(search, estimate.host))
            most = estimates->len;
    }
    g_array_sort(estimates, cheapest_first);
    return estimates;
}

static GTreeNode *emptiest_host(const Eviction *eviction)
{
    const NodeIndex *node_index = &eviction->candidate->pool->node_index;
    const char *named = eviction->request->demand.node;
    const NodeState *host = named ? node_index_find(node_index, named) : NULL;
    if (named)
        return host && host->open ? g_tree_lookup_node(node_index->open, host) : NULL;
    return g_tree_node_last(node_index->open);
}

/* Cheapest first. Hosts are tried until there is a plan for each copy, and no other could beat one of those.
 */
static GArray *make_plans(const NodeSearch *search, int64_t copies)
{
    Eviction *eviction = search->eviction;
    GArray *plans = g_array_new(FALSE, FALSE, sizeof(Plan));
    for (GTreeNode *next = emptiest_host(eviction); next && plans->len < copies;) {
        g_autoptr(GArray) estimates = survey(search, &next, copies);
        for (guint i = 0; i < estimates->len; i++) {
            const Plan *estimate = &g_array_index(estimates, Plan, i);
            if (plans->len >= copies &&
                cheapest_first(&g_array_index(plans, Plan, copies - 1), estimate) <= 0)
                break;
            if (!clear_one_copy(search, estimate->host))
                continue;
            Plan plan = {estimate->host, eviction->slots, eviction->victims->len};
            roll_back(eviction, 0);
            guint place = plans->len;
            while (place > 0 && cheapest_first(&plan, &g_array_index(plans, Plan, place - 1)) < 0)
                place--;
            g_array_insert_val(plans, place, plan);
        }
    }
    return plans;
}

bool victims_by_node(Eviction *eviction, const VictimCandidates *candidates)
{
    g_autofree const EligibleGroup **dearest =
        g_new0(const EligibleGroup *, eviction->candidate->pool->ledger.accounts->len);
    for (guint i = 0; i < candidates->taken->len; i++)
        dearest[g_array_index(candidates->taken, EligibleGroup, i).team->index] =
            &g_array_index(candidates->taken, EligibleGroup, i);
    const NodeSearch *search = &(NodeSearch){eviction, dearest};
    int64_t count = eviction->request->demand.count;

    g_autoptr(GArray) plans = make_plans(search, count);
    /* A copy on each node in turn, since a node's first is its cheapest. */
    for (int64_t before = -1; eviction->copies_placed < count && eviction->copies_placed != before;) {
        before = eviction->copies_placed;
        for (guint i = 0; i < plans->len && eviction->copies_placed < count; i++)
            clear_one_copy(search, g_array_index(plans, Plan, i).host);
    }
    /* Each plan was made alone, and one can take all that the team of another was over by. */
    for (GTreeNode *next = plans->len > 0 ? emptiest_host(eviction) : NULL;
         next && eviction->copies_placed < count; next = next_fuller_host(eviction, next)) {
        const NodeState *host = g_tree_node_value(next);
        while (eviction->copies_placed < count && at_best(search, host).victims > 0 &&
               clear_one_copy(search, host))
            continue;
    }
    return eviction->copies_placed >= count;
}
