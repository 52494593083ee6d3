/* Places in answers, with the UUIDs that their nodes have reported. */
#pragma once

#include "pool.h"

/* Writes the member placement, if there are any places. */
void places_encode(GString *out, Places places, const Pool *pool);

/* Writes the member allocations: what runs on a node, and on which devices. */
void node_encode_allocations(GString *out, const NodeState *node, const Pool *pool);
