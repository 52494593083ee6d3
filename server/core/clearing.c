#include "clearing.h"

#include "placement.h"

/* The emptiest nodes that might be cleared are compared, up to this many more than the request has copies. */
#define NODES_COMPARED 32

typedef struct {
    Eviction *eviction;
    const Offer **dearest; /* by account: the team's last offer, whose priority and all below are on offer */
} Clearing;

/* What it costs to make room for a copy on a host. */
typedef struct {
    const Host *host;
    int64_t slots;
    int64_t victims;
} Plan;

static const Offer *offer_of(const Clearing *clearing, const Tenant *tenant)
{
    const Offer *offer = clearing->dearest[tenant->team->index];
    return offer && tenant->priority <= offer->lot->priority ? offer : NULL;
}

/* Those on a host that are on offer, cheapest first. */
static GArray *victims_on(const Clearing *clearing, const Host *host)
{
    const Eviction *eviction = clearing->eviction;
    GArray *victims = g_array_sized_new(FALSE, FALSE, sizeof(Victim), (guint)host->evictable.count);
    FOR_EACH (tenant, host->evictable) {
        const Offer *offer = offer_of(clearing, tenant);
        const Allocation *allocation = tenant->allocation;
        if (!offer)
            continue;
        Victim victim = {allocation,       tenant->team,
                         offer->meet,      pool_charge(eviction->candidate->pool, allocation),
                         tenant->priority, allocation->status.booking.revision};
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
    Vacancy vacancy; /* beside the copies that have been given room */
} Site;

static bool sits_on(const Victim *victim, const Host *host, int device)
{
    FOR_EACH (sitting, host->sittings)
        if (sitting->allocation == victim->allocation && sitting->device == device)
            return true;
    return false;
}

static bool may_go_next(const Site *site, const Victim *victim)
{
    return !g_hash_table_contains(site->eviction->gone, victim->allocation) &&
           eviction_may_take(site->eviction, victim);
}

/* Takes the cheapest victim left on a device, or with −1 on the host, that may go. */
static bool take_one(Site *site, int device)
{
    int16_t *free = site->vacancy.free;
    for (guint i = 0; i < site->victims->len; i++) {
        const Victim *victim = &g_array_index(site->victims, Victim, i);
        if ((device < 0 || sits_on(victim, site->vacancy.host, device)) && may_go_next(site, victim)) {
            eviction_take(site->eviction, victim);
            FOR_EACH (sitting, site->vacancy.host->sittings)
                if (sitting->allocation == victim->allocation)
                    free[sitting->device] = (int16_t)(free[sitting->device] + sitting->slots);
            return true;
        }
    }
    return false;
}

/* The device on which `slots` can be freed for least; −1 if there is none. */
static int cheapest_device(const Site *site, int slots, const bool *tried)
{
    int devices = site->vacancy.devices;
    int16_t free[MAX_DEVICES];
    int64_t cost[MAX_DEVICES];
    memcpy(free, site->vacancy.free, (size_t)devices * sizeof *free);
    memset(cost, 0, (size_t)devices * sizeof *cost);
    for (guint i = 0; i < site->victims->len; i++) {
        const Victim *victim = &g_array_index(site->victims, Victim, i);
        if (!may_go_next(site, victim))
            continue;
        FOR_EACH (sitting, site->vacancy.host->sittings) {
            if (sitting->allocation == victim->allocation && free[sitting->device] < slots) {
                free[sitting->device] = (int16_t)(free[sitting->device] + sitting->slots);
                cost[sitting->device] += victim->charge.of[GPU];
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

static bool claim_device(Site *site, int slots)
{
    int16_t *free = site->vacancy.free;
    size_t devices = (size_t)site->vacancy.devices;
    guint taken_before = site->eviction->victims->len;
    int16_t free_before[MAX_DEVICES];
    bool tried[MAX_DEVICES];
    memcpy(free_before, free, devices * sizeof *free);
    memset(tried, false, devices);
    for (int device; (device = cheapest_device(site, slots, tried)) >= 0; tried[device] = true) {
        while (free[device] < slots && take_one(site, device))
            continue;
        if (free[device] >= slots) {
            free[device] = (int16_t)(free[device] - slots);
            return true;
        }
        /* Its first victims left the team of the rest no longer over. */
        roll_back(site->eviction, taken_before);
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
static bool clear_one_copy(const Clearing *clearing, const Host *host)
{
    Eviction *eviction = clearing->eviction;
    const Candidate *candidate = eviction->candidate;
    guint before = eviction->victims->len;
    int64_t copies = eviction->copies_placed;

    g_autoptr(GArray) victims = victims_on(clearing, host);
    Site site;
    site.eviction = eviction;
    site.victims = victims;
    vacancy_measure(&site.vacancy, candidate->pool, host, &(Outlook){.gone = eviction->gone});
    for (int64_t i = 0; i < copies && vacancy_seat(&site.vacancy, candidate, NULL); i++)
        continue;

    bool cleared = true;
    for (int64_t left = host_slots(candidate, host); cleared && left > 0; left -= host->clients)
        cleared = claim_device(&site, (int)MIN(left, host->clients));
    /* What is still missing is cpu or memory. */
    while (cleared && eviction->copies_placed == copies)
        cleared = take_one(&site, -1);
    if (!cleared)
        roll_back(eviction, before);
    else if (eviction->victims->len > before + 1 && vacancy_slots(&site.vacancy) > 0)
        spare_needless(eviction, before);
    return cleared;
}

/* What a copy lacks on a host, in the pool's slots. */
static int64_t least_slots(const Candidate *candidate, const Host *host)
{
    return (host_slots(candidate, host) - host->free_slots) * candidate->pool->slots_per_gpu /
           ((int64_t)host->partitions * host->clients);
}

/* The least that a host could cost; no victims if what is on offer there cannot be enough. */
static Plan at_best(const Clearing *clearing, const Host *host)
{
    int64_t offered = 0;
    int64_t largest = 1;
    int64_t smallest_charge = UNLIMITED;
    FOR_EACH (tenant, host->evictable) {
        if (offer_of(clearing, tenant)) {
            offered += tenant->slots;
            largest = MAX(largest, tenant->slots);
            smallest_charge = MIN(smallest_charge, tenant->charge);
        }
    }
    if (smallest_charge == UNLIMITED)
        return (Plan){0};
    const Candidate *candidate = clearing->eviction->candidate;
    int64_t missing = host_slots(candidate, host) - host->free_slots;
    if (offered < missing)
        return (Plan){0};
    if (missing <= 0)
        return (Plan){host, smallest_charge, 1};
    return (Plan){host, MAX(least_slots(candidate, host), smallest_charge),
                  (missing + largest - 1) / largest};
}

/* Whether one victim holds just what a copy lacks, which no fuller host can beat. */
static bool has_exact_victim(const Clearing *clearing, const Host *host)
{
    const Candidate *candidate = clearing->eviction->candidate;
    FOR_EACH (tenant, host->evictable)
        if (tenant->slots + host->free_slots == host_slots(candidate, host) &&
            tenant->charge <= least_slots(candidate, host) && offer_of(clearing, tenant))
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
static GArray *survey(const Clearing *clearing, GTreeNode **next, int64_t copies)
{
    int64_t most = copies + NODES_COMPARED;
    GArray *hopes = g_array_sized_new(FALSE, FALSE, sizeof(Plan), 2 * NODES_COMPARED);
    for (; *next && hopes->len < most; *next = next_fuller_host(clearing->eviction, *next)) {
        Plan hope = at_best(clearing, g_tree_node_value(*next));
        if (hope.victims > 0)
            g_array_append_val(hopes, hope);
        if (copies == 1 && hope.victims > 0 && has_exact_victim(clearing, hope.host))
            most = hopes->len;
    }
    g_array_sort(hopes, cheapest_first);
    return hopes;
}

static GTreeNode *emptiest_host(const Eviction *eviction)
{
    const Floor *floor = &eviction->candidate->pool->floor;
    const char *named = eviction->request->demand.node;
    const Host *host = named ? floor_host(floor, named) : NULL;
    if (named)
        return host && host->open ? g_tree_lookup_node(floor->open, host) : NULL;
    return g_tree_node_last(floor->open);
}

/* Cheapest first. Hosts are tried until there is a plan for each copy, and no other could beat one of those.
 */
static GArray *make_plans(const Clearing *clearing, int64_t copies)
{
    Eviction *eviction = clearing->eviction;
    GArray *plans = g_array_new(FALSE, FALSE, sizeof(Plan));
    for (GTreeNode *next = emptiest_host(eviction); next && plans->len < copies;) {
        g_autoptr(GArray) hopes = survey(clearing, &next, copies);
        for (guint i = 0; i < hopes->len; i++) {
            const Plan *hope = &g_array_index(hopes, Plan, i);
            if (plans->len >= copies && cheapest_first(&g_array_index(plans, Plan, copies - 1), hope) <= 0)
                break;
            if (!clear_one_copy(clearing, hope->host))
                continue;
            Plan plan = {hope->host, eviction->slots, eviction->victims->len};
            roll_back(eviction, 0);
            guint place = plans->len;
            while (place > 0 && cheapest_first(&plan, &g_array_index(plans, Plan, place - 1)) < 0)
                place--;
            g_array_insert_val(plans, place, plan);
        }
    }
    return plans;
}

bool clear_places(Eviction *eviction, const Offers *offers)
{
    g_autofree const Offer **dearest = g_new0(const Offer *, eviction->candidate->pool->ledger.accounts->len);
    for (guint i = 0; i < offers->taken->len; i++)
        dearest[g_array_index(offers->taken, Offer, i).team->index] = &g_array_index(offers->taken, Offer, i);
    const Clearing *clearing = &(Clearing){eviction, dearest};
    int64_t count = eviction->request->demand.count;

    g_autoptr(GArray) plans = make_plans(clearing, count);
    /* A copy on each node in turn, since a node's first is its cheapest. */
    for (int64_t before = -1; eviction->copies_placed < count && eviction->copies_placed != before;) {
        before = eviction->copies_placed;
        for (guint i = 0; i < plans->len && eviction->copies_placed < count; i++)
            clear_one_copy(clearing, g_array_index(plans, Plan, i).host);
    }
    /* Each plan was made alone, and one can take all that the team of another was over by. */
    for (GTreeNode *next = plans->len > 0 ? emptiest_host(eviction) : NULL;
         next && eviction->copies_placed < count; next = next_fuller_host(eviction, next)) {
        const Host *host = g_tree_node_value(next);
        while (eviction->copies_placed < count && at_best(clearing, host).victims > 0 &&
               clear_one_copy(clearing, host))
            continue;
    }
    return eviction->copies_placed >= count;
}
