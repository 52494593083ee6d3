/* Where a waiter stands in the queue. */
#pragma once

#include "fleet.h"

/* Sums that make each position after the first quick, while the fleet is at one revision. */
typedef struct {
    int64_t revision;
    GHashTable *by_pool; /* its generation → its teams that have waiters */
} QueuePositions;
void queue_positions_clear(QueuePositions *positions);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(QueuePositions, queue_positions_clear)

/* Its place, from 1, in the pool of one of its class's entries, if the queue were served now. */
int64_t queue_position(QueuePositions *positions, const Fleet *fleet, const Allocation *waiter,
                       const QueueEntry *mine);
