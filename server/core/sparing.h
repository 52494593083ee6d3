/* Takes back the notice of victims whose eviction is no longer needed, or no longer lawful. */
#pragma once

#include "lifecycle.h"

void spare_victims(Transaction *transaction, const Pool *pool, Settling *settling);
