/* Among many candidates, chooses victims that free places for a request: node by node, and device by device.
 */
#pragma once

#include "victim_candidates.h"

/* Adds victims to `eviction` until every copy has a place. False, with some perhaps added, if that cannot be
 * done. */
bool victims_by_node(Eviction *eviction, const VictimCandidates *candidates);
