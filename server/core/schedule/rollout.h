/* Takes a pool's nodes from one setup to the next. A node follows its pool unless it is pinned to its earlier
 * setup: because the pool changes its nodes in waves, or because work is placed on it. */
#pragma once

#include "node.h"
#include "transaction.h"

/* Pool name → its Setup now. */
GHashTable *rollout_note_setups(const Fleet *fleet);

/* After a write that began at `revision`: pins the nodes that cannot take their pool's new setup at once. */
void rollout_begin(Transaction *transaction, GHashTable *earlier_setups, int64_t revision);

/* Releases the nodes of the wave that are empty, notes those that are done, and starts the next wave. Says
 * whether it changed anything. */
bool rollout_advance(Transaction *transaction, Pool *pool);

static inline bool rollout_is_under_way(const Pool *pool)
{
    return g_tree_nnodes(pool->pinned) > 0 || g_tree_nnodes(pool->wave) > 0;
}

/* The node of the wave whose failure halts it, or NULL. */
const Node *rollout_halted_at(const Pool *pool);
