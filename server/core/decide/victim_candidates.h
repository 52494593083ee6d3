/* The allocations that a request could evict, handed out rank by rank, cheapest first. */
#pragma once

#include "eviction.h"

typedef struct {
    const VictimGroup *group;
    const Account *team;
    const Account *meet;
} EligibleGroup;

typedef struct {
    GArray *taken; /* EligibleGroup: all of the ranks so far, in order of rank */
    size_t allocations;
    Units total;

    const Eviction *eviction;
    GArray *sources;
    guint own_groups; /* how many of the team's own groups are of a lower priority */
    guint own_next;
} VictimCandidates;

/* `eviction` must have no victims. */
VictimCandidates victim_candidates_begin(Eviction *eviction);
void victim_candidates_clear(VictimCandidates *candidates);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VictimCandidates, victim_candidates_clear)

/* Adds the next rank to those taken; false if there is none. */
bool victim_candidates_take_rank(VictimCandidates *candidates);
/* The same for all the ranks that are left of other teams' work, or of the team's own. */
bool victim_candidates_take_other_teams(VictimCandidates *candidates);
bool victim_candidates_take_own_team(VictimCandidates *candidates);

/* The member of a group that is `age` places from the newest. */
Victim eligible_victim(const EligibleGroup *eligible, guint age);
