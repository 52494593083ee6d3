/* What happens as time passes. Any object may have a next deadline, and the fleet keeps them in one order. */
#pragma once

#include "transaction.h"

/* When the next is due, or the queue is to go on; NEVER if nothing is to happen. */
Time timers_next(const Fleet *fleet);

/* Acts on all that are due, and runs the queue. Holders could not renew before `reachable_since`, when the
 * server or its database last came back, so their leases run from then. */
void timers_fire(Transaction *transaction, Time reachable_since);
