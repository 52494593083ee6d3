/* Serves the waiters. */
#pragma once

#include "transaction.h"

/* Decides waiters and reservations again, until none can be admitted or can preempt. Call it after every
 * change; it costs little if nothing has happened. If decisions in vain use up its budget of steps, the pool
 * is behind: waiters that fit still start, but the search for victims goes on only at fleet_resume_at. */
void schedule(Transaction *transaction);
/* The same, with a new budget for the pools that are behind. */
void schedule_resume(Transaction *transaction);
