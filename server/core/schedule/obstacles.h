/* Remembers what stopped each waiter, so that it is decided again only when that has moved. */
#pragma once

#include "waiters.h"

/* Brings what is remembered up to date with all that has happened in the pool. */
void obstacles_update(Pool *pool);

/* Whether the nodes might have the room for it, without evicting. */
bool obstacles_may_place(QueueEntry *entry);

/* The most that evictions could leave free on a pool's nodes, whoever asks. It is worked out when first
 * needed at a revision, so it must not outlive an undo. */
typedef struct {
    const Pool *pool;
    int64_t revision;
    GArray *nodes; /* Units */
    Units most;    /* of each resource, on any of them */
} Reclaimable;
void reclaimable_clear(Reclaimable *reclaimable);

/* Whether the nodes might have the room for it after evictions. If not, a search would visit them all in
 * vain. */
bool obstacles_may_clear(const QueueEntry *entry, int64_t revision, Reclaimable *reclaimable);

/* Whether it has been decided with no victims found, and nothing since could have brought some. */
static inline bool obstacles_searched(const QueueEntry *entry)
{
    return entry->searched_in == entry->pool->queue.attempt;
}

/* Whether it is known not to go without evicting, whatever the quotas have left. */
static inline bool obstacles_in_way(const QueueEntry *entry)
{
    return entry->missing_copies > 0 || entry->refused_in == entry->pool->queue.attempt;
}
