/* The status of nodes, and of pools as far as it comes from their nodes: who is in sync, and how a rollout
 * stands. */
#pragma once

#include "http.h"
#include "pool.h"

/* Each writes members of `status`. */
void node_status_encode(GString *out, const Services *services, const Node *node, const Fleet *fleet);
void pool_nodes_encode(GString *out, const Services *services, const Pool *pool, const Fleet *fleet);
