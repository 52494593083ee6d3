/* The allocations that a request could evict, handed out rank by rank, cheapest first. */
#pragma once

#include "eviction.h"

typedef struct {
    const Lot *lot;
    const Account *team;
    const Account *meet;
} Offer;

typedef struct {
    GArray *taken; /* Offer: all of the ranks so far, in order of rank */
    size_t allocations;
    Units total;

    const Eviction *eviction;
    GArray *sources;
    guint own_lots; /* how many of the team's own lots are of a lower priority */
    guint own_next;
} Offers;

/* `eviction` must have no victims. */
Offers offers_begin(Eviction *eviction);
void offers_clear(Offers *offers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Offers, offers_clear)

/* Adds the next rank to those taken; false if there is none. */
bool offers_take_rank(Offers *offers);
/* The same for all the ranks that are left of other teams' work, or of the team's own. */
bool offers_take_other_teams(Offers *offers);
bool offers_take_own_team(Offers *offers);

/* The member of an offer that is `age` places from the newest. */
Victim offer_victim(const Offer *offer, guint age);
