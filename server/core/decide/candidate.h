/* A request in one pool that it could go to. */
#pragma once

#include "ledger_overlay.h"
#include "pool.h"

typedef struct AdmissionRule AdmissionRule;

/* How much of a resource a request may take, and what says so. */
typedef struct {
    int64_t amount;       /* negative above a limit */
    const char *name;     /* in limitedBy */
    const Account *quota; /* whose limit it is, if one quota's */
    const AdmissionRule *rule;
} Headroom;

typedef struct {
    const Allocation *request;
    const Pool *pool;
    const Account *team;
    Units copy;
    Units need; /* of all the copies */

    const AdmissionRule *obstacle; /* the rule that it could never meet, if there is one */
    Resource obstacle_resource;
    Headroom ceiling; /* if that is by amount: the most that it could ever have of that resource */

    /* Set by a decision. */
    Headroom room[RESOURCE_COUNT];
    Resources short_of;
    bool unplaced; /* no nodes have the room; what they lack is then in short_of too */
    bool would_borrow;
    const Allocation *held_back_by;
} Candidate;

static inline Candidate candidate_of(const Allocation *request, const Pool *pool, const Account *team,
                                     Units copy)
{
    return (Candidate){request, pool, team, copy, .need = units_times(copy, request->demand.count)};
}

static inline Candidate candidate_of_booking(const Pool *pool, const Allocation *booked)
{
    return candidate_of(booked, pool, pool_team(pool, booked), pool_copy_charge(pool, booked));
}
