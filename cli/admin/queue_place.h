/* Where waiting allocations stand. Each pool has its own queue, and a waiter is in that of each pool it could
 * run in. `pool` is the one that is asked about, or NULL for each waiter's own. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

bool queue_place_is_in(const json_t *allocation, const char *pool);

/* "3 in h100", or "3" from a server that does not name the pool. NULL if it has no place. */
char *queue_place_describe(const json_t *allocation, const char *pool);

/* New rows for a table, with that as their `place`: first those that have none, then each queue in its order.
 */
json_t *queue_place_rows(const json_t *allocations, const char *pool);
