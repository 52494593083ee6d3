/* A request, checked against the fleet, and the pools that it could go to. */
#pragma once

#include "candidate.h"
#include "fleet.h"

/* Checks a request that has been decoded, and fills in what its priority class and accelerator spec stand
 * for. */
bool demand_resolve(const Fleet *fleet, Allocation *request, Problems *problems);

/* Why a pool is not a candidate. */
typedef enum { MATCHES, NO_QUOTA_THERE, OTHER_CLUSTER, OTHER_NODE, OTHER_TYPE, OLDER_DRIVER } Mismatch;
Mismatch demand_mismatch(const Fleet *fleet, const Demand *demand, const Pool *pool);

/* Whether a pool, which the request does not rule out by name, is a candidate. */
bool demand_candidate(const Fleet *fleet, const Allocation *request, const Pool *pool, Candidate *candidate);
/* A new GArray of Candidate: in the request's order if it lists pools, else by name. */
GArray *demand_candidates(const Fleet *fleet, const Allocation *request);
/* Those that have no obstacle, for the queue. */
FindQueueEntries demand_queue_entries;
