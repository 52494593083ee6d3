/* Sees each reservation through: admits it when its victims have left, and spares victims that it no longer
 * needs. */
#pragma once

#include "lifecycle.h"

/* Whether the pass has checked so many reservations that it should do so only between many moves. */
static inline bool reservations_are_costly(const SchedulingPass *pass)
{
    return pass->reservations_checked > 20000;
}

/* Each does what it can in one pool, if it is due, and says whether it changed anything. */
bool reservations_advance(Transaction *transaction, Pool *pool, SchedulingPass *pass);
/* Admits a reservation that now fits in another pool, or moves one to devices that are free now. */
bool reservations_relocate(Transaction *transaction, Pool *pool, SchedulingPass *pass);
