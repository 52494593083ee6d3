/* Finds nodes and devices for the copies of a request, fullest nodes first, so that whole ones stay free. */
#pragma once

#include "demand.h"
#include "node_free_space.h"

/* How many of the copies fit. With `places`, also says where; the caller clears them. */
int64_t placement_find(const Demand *demand, const Candidate *candidate, const OccupancyFilter *filter,
                       Places *places);
/* How many fit on one host, up to the request's count. */
int64_t placement_on_node(const Demand *demand, const Candidate *candidate, const NodeState *host,
                          const OccupancyFilter *filter);
void places_clear(Places *places);

/* How many copies would fit with nothing held and every node usable. */
int64_t placement_ceiling(const Demand *demand, const Candidate *candidate);

/* Whether the copies would fit on the nodes that take work now, once all that is on them had ended. */
bool placement_is_in_reach(const Demand *demand, const Candidate *candidate);

/* The resources for want of which the copies do not fit as planned; none if they do. */
Resources placement_lacks(const Demand *demand, const Candidate *candidate);

/* Whether the places of a reservation are open and can take it, in this outlook. */
bool placement_holds(const Pool *pool, const Allocation *reserved, const OccupancyFilter *filter);
