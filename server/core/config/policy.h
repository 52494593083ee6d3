/* What a node or a pool must do, with every reference and default resolved. */
#pragma once

#include "fleet.h"

typedef struct {
    const Pool *pool;
    const Node *node; /* NULL in a pool's policy */
    const Setup *setup;
    const NodeState *state; /* of the node */
    PolicyVersions *versions;
} Policy;

/* `kind` is KIND_NODE or KIND_NODE_POOL. False if there is no such object. */
bool policy_resolve(const Fleet *fleet, Kind kind, const char *name, Policy *policy);

/* Calls `visit` for each node whose policy a change may have altered, other than through its pool. */
void change_visit_nodes(const Change *change, void (*visit)(const char *node, void *data), void *data);

/* A new array of the Account of each team that may use the pool, by name. */
GPtrArray *policy_teams(const Pool *pool);
