/* Serves the waiters. */
#pragma once

#include "transaction.h"

/* Decides waiters and reservations again, until none can be admitted or can preempt. Call it after every
 * change; it costs little if nothing has happened. */
void schedule(Transaction *transaction);
/* The same for less, if all that has happened since is that a request was made. NULL if there may be more. */
void schedule_arrival(Transaction *transaction, const Allocation *arrival);

/* A waiter's place in its first pool, from 1, if the queue were served now; 0 if it can never run. */
int64_t queue_position(const Fleet *fleet, const Allocation *waiter);
