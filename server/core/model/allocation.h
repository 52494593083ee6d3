/* What can be told from an allocation alone. */
#pragma once

#include "object.h"

/* It waits, with room booked for it that victims have yet to leave. */
static inline bool allocation_is_reserved(const Allocation *allocation)
{
    return allocation->status.state == STATE_PENDING && allocation->status.booking.node_pool;
}

/* Orders allocations by age. A request that has not been made yet comes after all. */
static inline int64_t allocation_arrival(const Allocation *allocation)
{
    return allocation->status.arrival == ABSENT ? INT64_MAX : allocation->status.arrival;
}

int allocation_compare_age(const void *left, const void *right, void *unused);

/* By maxRunSeconds; NEVER if it has none or is not running. */
Time allocation_run_ends_at(const Allocation *allocation);
/* When time alone will next change it; NEVER if it will not. */
Time allocation_deadline(const Allocation *allocation);

/* Whether `other` once had it evicted. */
bool allocation_was_displaced_by(const Allocation *allocation, const Allocation *other);
