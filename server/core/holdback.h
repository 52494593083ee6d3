/* Small work may overtake large work, but a waiter older than maxOvertakeSeconds holds later requests back.
 */
#pragma once

#include "waiting.h"

/* The waiter of the request's own team that holds it back in this pool, or NULL. */
const Allocation *holdback_by_own_team(const Candidate *candidate, const Allocation *request, Time now);

/* The oldest waiter that holds back borrowers that came after it, other than those of `except`; NULL if there
 * is none that arrived before `arrival`. */
const Allocation *holdback_of_borrowers(const Pool *pool, const Account *except, int64_t arrival, Time now);
