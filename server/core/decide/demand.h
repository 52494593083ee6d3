/* A request, checked against the fleet, and the pools that it could go to. */
#pragma once

#include "ledger_overlay.h"
#include "pool.h"
#include "problems.h"

/* Checks a request that has been decoded, and fills in what its priority class and accelerator spec stand
 * for. */
bool demand_resolve(const Fleet *fleet, Allocation *request, Problems *problems);

/* Why a pool is not a candidate. */
typedef enum { MATCHES, NO_QUOTA_THERE, OTHER_CLUSTER, OTHER_NODE, OTHER_TYPE, OLDER_DRIVER } Mismatch;
Mismatch demand_mismatch(const Fleet *fleet, const Demand *demand, const Pool *pool);

/* Why a request could never run in a candidate. */
typedef enum {
    POSSIBLE,
    TEAM_DISABLED,
    PRIORITY_ABOVE_CAP,
    SEVERAL_SHARED_SLOTS,
    COPIES_OF_NOTHING,
    ABOVE_CEILING,
    NO_NODES_FIT
} Obstacle;

typedef struct {
    const Pool *pool;
    const Account *team;
    Amounts asked; /* for one copy, before any rounding */
    Units copy;
    Units need; /* of all the copies */

    Obstacle obstacle;
    Resource obstacle_resource;
    Headroom ceiling; /* the most that the team could ever have of that resource, or whose rule forbids it */

    /* Set by a decision. */
    Headroom room[RESOURCE_COUNT];
    Resources short_of;
    bool unplaced; /* no nodes have the room; what they lack is then in short_of too */
    bool would_borrow;
    const Allocation *held_back_by;
} Candidate;

/* Whether a pool, which the request does not rule out by name, is a candidate. */
bool demand_candidate(const Fleet *fleet, const Demand *demand, const Pool *pool, Candidate *candidate);
/* A new GArray of Candidate: in the request's order if it lists pools, else by name. */
GArray *demand_candidates(const Fleet *fleet, const Demand *demand);

/* What a team could take for this request in a trial. */
Headroom demand_room(const Demand *demand, const LedgerOverlay *overlay, const Account *team,
                     Resource resource);
