/* An allocation's moves from one state to the next. Each takes the fleet's present object and returns the
 * new. */
#pragma once

#include "decision.h"
#include "transaction.h"

/* Acts on a decision that grants the request. */
const Allocation *allocation_book(Transaction *transaction, const Decision *decision);

/* Changes what may be changed of a live allocation to what `wanted` says. NULL, with problems, if it says
 * more. */
const Allocation *allocation_amend(Transaction *transaction, const Allocation *allocation,
                                   const Allocation *wanted, Problems *problems);

/* Ends it at its holder's wish. */
const Allocation *allocation_release(Transaction *transaction, const Allocation *allocation);
