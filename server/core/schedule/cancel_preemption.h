/* Takes back the notice of victims whose eviction is no longer needed, or no longer lawful. */
#pragma once

#include "lifecycle.h"

void cancel_needless_preemptions(Transaction *transaction, const Pool *pool, SchedulingPass *pass);
