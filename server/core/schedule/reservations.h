/* Sees each reservation through: admits it when its victims have left, and spares victims that it no longer
 * needs. */
#pragma once

#include "lifecycle.h"

/* Each does what it can in one pool, if it is due, and says whether it changed anything. */
bool reservations_advance(Transaction *transaction, Pool *pool, SchedulingPass *pass);
/* Admits a reservation that now fits in another pool, or moves one to devices that are free now. */
bool reservations_relocate(Transaction *transaction, Pool *pool);
