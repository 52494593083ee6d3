/* Resolves a pool's configuration and builds its ledger anew. */
#pragma once

#include "fleet.h"
#include "pool.h"

void pool_rebuild(Pool *pool, const Fleet *fleet, uint64_t generation);
/* The same after a change to quotas alone, without counting the work and the nodes again. False if a quota
 * has come, gone or moved: the pool must then be rebuilt. */
bool pool_update_limits(Pool *pool, const Fleet *fleet, uint64_t generation);
