/* Finds nodes and devices for the copies of a request, fullest nodes first, so that whole ones stay free. */
#pragma once

#include "candidate.h"

/* A copy in a node's own slots; during a rollout they may be finer than the pool's. */
Units copy_on_node(const Candidate *candidate, const NodeState *node);

/* How many of the copies fit. With `places`, also says where; the caller clears them. */
int64_t placement_find(const Candidate *candidate, const OccupancyFilter *filter, Places *places);
/* How many fit on one node, up to the request's count. */
int64_t placement_on_node(const Candidate *candidate, const NodeState *node, const OccupancyFilter *filter);
void places_clear(Places *places);

/* Whether the copies would fit on the nodes that take work now, once all that is on them had ended. */
bool placement_is_in_reach(const Candidate *candidate);

/* The resources for want of which the copies do not fit as planned; none if they do. */
Resources placement_lacks(const Candidate *candidate);

/* Whether a reservation's node, or each of them, is open and has the room for it. */
bool placement_holds_on(const NodeState *node, const Allocation *reserved, const OccupancyFilter *filter);
bool placement_holds(const Pool *pool, const Allocation *reserved, const OccupancyFilter *filter);
