/* While victims are leaving, a ledger is ahead of the truth: it counts them as gone and reservations as held.
 */
#pragma once

#include "candidate.h"

/* The pool as it really is: victims still there, and reservations holding nothing. */
LedgerOverlay pool_at_present(const Pool *pool);

/* Sets aside, for a reservation, the part of it that its victims do not cover: that much is idle for its
 * sake. */
void set_aside_for(LedgerOverlay *present, const Pool *pool, const Allocation *reserved);

/* Whether a request that fits in the ledger could start now, beside all that is held or set aside. */
bool fits_beside_pending_preemptions(const Candidate *candidate);
