/* What a node or a pool must do, with every reference and default resolved. */
#pragma once

#include "pool.h"

typedef struct {
    const Pool *pool;
    const Node *node; /* NULL in a pool's policy */
    const char *driver_version;
    bool install_gpu_drivers;
    Sharing sharing;
    int64_t slots_per_gpu;
} Policy;

/* `kind` is KIND_NODE or KIND_NODE_POOL. False if there is no such object. */
bool policy_resolve(const Fleet *fleet, Kind kind, const char *name, Policy *policy);

/* A new array of the Account of each team that may use the pool, by name. */
GPtrArray *policy_teams(const Pool *pool);
