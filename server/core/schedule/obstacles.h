/* Remembers what stopped each waiter, so that it is decided again only when that has moved. */
#pragma once

#include "waiters.h"

/* Brings what is remembered up to date with all that has happened in the pool. */
void obstacles_update(Pool *pool);

/* Whether the nodes might have the room for it, without evicting. */
bool obstacles_may_place(QueueEntry *entry);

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
