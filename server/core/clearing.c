#include "clearing.h"

#include "placement.h"

/* The emptiest nodes that could be cleared are compared, up to this many more than the request has copies. */
#define NODES_COMPARED 32

typedef struct {
    Eviction *eviction;
    GHashTable *offered; /* Allocation → Victim */
} Clearing;

typedef struct {
    const Host *host;
    int64_t slots;
    guint victims;
} Plan;

static void roll_back(Eviction *eviction, guint count)
{
    while (eviction->victims->len > count)
        eviction_spare(eviction, eviction->victims->len - 1);
}

static bool sits_on(const Allocation *allocation, const Host *host, int device)
{
    FOR_EACH (place, allocation->status.booking.places)
        FOR_EACH (seat, place->seats)
            if (seat_device(host, seat) == device && g_str_equal(place->node, host->name))
                return true;
    return false;
}

/* Takes the cheapest victim left on a device, or with −1 on the host, that may go. */
static bool take_one(const Clearing *clearing, const Host *host, int device)
{
    Eviction *eviction = clearing->eviction;
    const Victim *cheapest = NULL;
    FOR_EACH_POINTER (const Allocation, allocation, host->allocations) {
        const Victim *victim = g_hash_table_lookup(clearing->offered, allocation);
        if (victim && !g_hash_table_contains(eviction->gone, allocation) &&
            (device < 0 || sits_on(allocation, host, device)) && eviction_may_take(eviction, victim) &&
            (!cheapest || victim_compare(victim, cheapest) < 0))
            cheapest = victim;
    }
    if (cheapest)
        eviction_take(eviction, cheapest);
    return cheapest != NULL;
}

static void measure(const Clearing *clearing, const Host *host, Vacancy *vacancy)
{
    vacancy_measure(vacancy, clearing->eviction->candidate->pool, host,
                    &(Outlook){.gone = clearing->eviction->gone});
}

static bool free_device(const Clearing *clearing, const Host *host, int device, int slots)
{
    Vacancy vacancy;
    do
        measure(clearing, host, &vacancy);
    while (vacancy.free[device] < slots && take_one(clearing, host, device));
    return vacancy.free[device] >= slots;
}

/* Makes room for `slots` more on whichever device that costs least. `claimed` is what this copy and the
 * earlier ones have on each. */
static bool claim_device(const Clearing *clearing, const Host *host, int slots, int16_t *claimed)
{
    Eviction *eviction = clearing->eviction;
    guint before = eviction->victims->len;
    int64_t slots_before = eviction->slots;
    int best = -1;
    int64_t best_cost = INT64_MAX;
    for (int device = 0; device < host->gpus * host->partitions && best_cost > slots_before; device++) {
        if (claimed[device] + slots <= host->clients &&
            free_device(clearing, host, device, claimed[device] + slots) && eviction->slots < best_cost) {
            best = device;
            best_cost = eviction->slots;
        }
        roll_back(eviction, before);
    }
    if (best >= 0)
        claimed[best] = (int16_t)(claimed[best] + slots);
    return best >= 0 && free_device(clearing, host, best, claimed[best]);
}

/* Makes room on a host for one copy more than fit there now. */
static bool clear_one_copy(const Clearing *clearing, const Host *host)
{
    Eviction *eviction = clearing->eviction;
    const Candidate *candidate = eviction->candidate;
    guint before = eviction->victims->len;
    int64_t copies = eviction->copies_placed;

    Vacancy empty;
    measure(clearing, host, &empty);
    Vacancy seated = empty;
    while (vacancy_seat(&seated, candidate, NULL))
        continue;
    int16_t claimed[MAX_DEVICES] = {0};
    for (int device = 0; device < empty.devices; device++)
        claimed[device] = (int16_t)(empty.free[device] - seated.free[device]);

    bool cleared = true;
    for (int64_t left = host_slots(candidate, host); cleared && left > 0; left -= host->clients)
        cleared = claim_device(clearing, host, (int)MIN(left, host->clients), claimed);
    /* What is still missing is cpu or memory. */
    while (cleared && eviction->copies_placed == copies)
        cleared = take_one(clearing, host, -1);
    if (!cleared)
        roll_back(eviction, before);
    return cleared;
}

static int cheapest_first(const void *left, const void *right)
{
    const Plan *mine = left;
    const Plan *theirs = right;
    return mine->slots != theirs->slots ? COMPARE(mine->slots, theirs->slots)
                                        : COMPARE(mine->victims, theirs->victims);
}

static int emptiest_first(const void *left, const void *right)
{
    const Host *mine = *(const Host *const *)left;
    const Host *theirs = *(const Host *const *)right;
    return mine->room != theirs->room ? COMPARE(theirs->room, mine->room) : strcmp(mine->name, theirs->name);
}

/* Fills in what is offered, and returns the open hosts that it sits on. */
static GPtrArray *survey(const Clearing *clearing, const Offers *offers)
{
    const Eviction *eviction = clearing->eviction;
    const char *named = eviction->request->demand.node;
    g_autoptr(GHashTable) hosts = g_hash_table_new(NULL, NULL);
    GPtrArray *list = g_ptr_array_new();
    for (guint i = 0; i < offers->taken->len; i++) {
        const Offer *offer = &g_array_index(offers->taken, Offer, i);
        for (guint age = 0; age < offer->lot->count; age++) {
            Victim victim = offer_victim(offer, age);
            if (eviction_excludes(eviction, &victim))
                continue;
            g_hash_table_insert(clearing->offered, (void *)victim.allocation,
                                g_memdup2(&victim, sizeof victim));
            FOR_EACH (place, victim.allocation->status.booking.places) {
                Host *host = floor_host(&eviction->candidate->pool->floor, place->node);
                if (host->open && (!named || g_str_equal(named, host->name)) && g_hash_table_add(hosts, host))
                    g_ptr_array_add(list, host);
            }
        }
    }
    g_ptr_array_sort(list, emptiest_first);
    return list;
}

bool clear_places(Eviction *eviction, const Offers *offers)
{
    g_autoptr(GHashTable) offered = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const Clearing *clearing = &(Clearing){eviction, offered};
    g_autoptr(GPtrArray) hosts = survey(clearing, offers);
    int64_t count = eviction->request->demand.count;

    g_autoptr(GArray) plans = g_array_new(FALSE, FALSE, sizeof(Plan));
    FOR_EACH_POINTER (const Host, host, hosts) {
        if (plans->len >= count + NODES_COMPARED)
            break;
        if (clear_one_copy(clearing, host)) {
            Plan plan = {host, eviction->slots, eviction->victims->len};
            g_array_append_val(plans, plan);
        }
        roll_back(eviction, 0);
    }
    g_array_sort(plans, cheapest_first);
    /* A copy on each node in turn, since a node's first is its cheapest. */
    for (int64_t before = -1; eviction->copies_placed < count && eviction->copies_placed != before;) {
        before = eviction->copies_placed;
        for (guint i = 0; i < plans->len && eviction->copies_placed < count; i++)
            clear_one_copy(clearing, g_array_index(plans, Plan, i).host);
    }
    return eviction->copies_placed >= count;
}
