#include "offers.h"

#define USUAL_OFFERS 128

/* Another team that is over all the way up to where its branch meets the requester's. */
typedef struct {
    const Account *team;
    const Account *meet;
    Resources over;
    const Lot *next;
    const Lot *end;
} Source;

static void find_sources(Offers *offers, const Account *account, const Account *meet, Resources over)
{
    FOR_EACH_RESOURCE (r)
        if (account->load.of[r] <= account->pooled.of[r])
            over &= ~RESOURCE_BIT(r);
    if (!over)
        return;
    if (account->lots && account->lots->len > 0) {
        const Lot *lots = &g_array_index(account->lots, Lot, 0);
        Source source = {account, meet, over, lots, lots + account->lots->len};
        g_array_append_val(offers->sources, source);
    }
    FOR_EACH_POINTER (const Account, child, account->children)
        find_sources(offers, child, meet, over);
}

/* The lowest quota that could have a claim on other teams: with all of the team's own lower work gone. */
static const Account *lowest_claimant(Eviction *eviction, guint own_lots)
{
    const Account *team = eviction->candidate->team;
    Units own = team_lots_total(team, own_lots);
    if (own_lots > 0)
        trial_charge(&eviction->trial, team, &own, -1);
    const Account *claimant = trial_claimant(&eviction->trial, team, &eviction->candidate->need);
    if (own_lots > 0)
        trial_charge(&eviction->trial, team, &own, 1);
    return claimant;
}

Offers offers_begin(Eviction *eviction)
{
    Offers offers = {
        .taken = g_array_sized_new(FALSE, FALSE, sizeof(Offer), USUAL_OFFERS),
        .eviction = eviction,
        .sources = g_array_sized_new(FALSE, FALSE, sizeof(Source), USUAL_OFFERS / 4),
        .own_lots = team_lots_below(eviction->candidate->team, eviction->request->demand.priority),
    };
    for (const Account *branch = lowest_claimant(eviction, offers.own_lots); branch && branch->parent;
         branch = branch->parent)
        FOR_EACH_POINTER (const Account, sibling, branch->parent->children)
            if (sibling != branch)
                find_sources(&offers, sibling, branch->parent, eviction->candidate->short_of);
    return offers;
}

void offers_clear(Offers *offers)
{
    g_clear_pointer(&offers->taken, g_array_unref);
    g_clear_pointer(&offers->sources, g_array_unref);
}

static void take_lot(Offers *offers, Offer offer, Resources wanted)
{
    if (!(units_present(&offer.lot->charge) & wanted))
        return;
    g_array_append_val(offers->taken, offer);
    offers->allocations += offer.lot->count;
    Units all = units_times(offer.lot->charge, offer.lot->count);
    units_add(&offers->total, &all);
}

static int compare_priorities(const void *left, const void *right)
{
    return COMPARE(((const Offer *)left)->lot->priority, ((const Offer *)right)->lot->priority);
}

static bool take_others(Offers *offers, bool all)
{
    int64_t lowest = UNLIMITED;
    for (guint i = 0; i < offers->sources->len; i++) {
        const Source *source = &g_array_index(offers->sources, Source, i);
        if (source->next < source->end)
            lowest = MIN(lowest, source->next->priority);
    }
    for (guint i = 0; i < offers->sources->len; i++) {
        Source *source = &g_array_index(offers->sources, Source, i);
        for (; source->next < source->end && (all || source->next->priority == lowest); source->next++)
            take_lot(offers, (Offer){source->next, source->team, source->meet}, source->over);
    }
    if (all && lowest != UNLIMITED)
        g_array_sort(offers->taken, compare_priorities);
    return lowest != UNLIMITED;
}

static bool take_own(Offers *offers, bool all)
{
    const Candidate *candidate = offers->eviction->candidate;
    if (offers->own_next == offers->own_lots)
        return false;
    const Lot *lots = &g_array_index(candidate->team->lots, Lot, 0);
    int64_t lowest = lots[offers->own_next].priority;
    for (; offers->own_next < offers->own_lots && (all || lots[offers->own_next].priority == lowest);
         offers->own_next++)
        take_lot(offers, (Offer){&lots[offers->own_next], candidate->team, candidate->team},
                 candidate->short_of);
    return true;
}

bool offers_take_rank(Offers *offers)
{
    return take_others(offers, false) || take_own(offers, false);
}

bool offers_take_other_teams(Offers *offers)
{
    return take_others(offers, true);
}

bool offers_take_own_team(Offers *offers)
{
    return take_own(offers, true);
}

Victim offer_victim(const Offer *offer, guint age)
{
    const Lot *lot = offer->lot;
    const Member *member = &lot->members[lot->count - 1 - age];
    return (Victim){member->allocation, offer->team, offer->meet, lot->charge, lot->priority, member->booked};
}
