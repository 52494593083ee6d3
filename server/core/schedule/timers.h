/* What happens to allocations as time passes: grace periods, leases, run limits and back-offs end. */
#pragma once

#include "transaction.h"

/* When the next of them is due; NEVER if none is. */
Time timers_next(const Fleet *fleet);

/* Acts on all that are due, and settles the queue. Holders could not renew before `reachable_since`, when the
 * server or its database last came back, so their leases run from then. */
void timers_fire(Transaction *transaction, Time reachable_since);
