/* Resolves a pool's configuration and builds its ledger anew. */
#pragma once

#include "fleet.h"
#include "pool.h"

void pool_rebuild(Pool *pool, const Fleet *fleet, uint64_t generation);
