/* While victims are leaving, a ledger is ahead of the truth: it counts them as gone and reservations as held.
 */
#pragma once

#include "demand.h"

/* Counts a booked allocation in a trial (+1), or takes it out (−1). */
void handover_charge(Trial *trial, const Pool *pool, const Allocation *allocation, int sign);

/* The pool as it really is: victims still there, and reservations holding nothing. */
Trial handover_present(const Pool *pool);

/* Requester's arrival → the Units that its victims still hold. */
GHashTable *handover_awaited(const Pool *pool);

/* Sets aside, for a reservation, the part of it that its victims do not cover: that much is idle for its
 * sake. */
void handover_set_aside(Trial *present, const Pool *pool, const Allocation *reserved, GHashTable *awaited);

/* Whether a request that fits in the ledger could start now, beside all that is held or set aside. */
bool handover_fits_now(const Candidate *candidate);
