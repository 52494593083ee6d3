/* Who really holds what in a pool, and whose idle quota is in use by others. */
#pragma once

#include "pool.h"

typedef struct {
    Units used;
    Units borrowed;
    Units lent;
    Units unassigned_used; /* of what a group, or the pool, has given to none of its children */
    Units idle;            /* of the guarantee: neither used nor lent */
    Units available;
    Units waiting;
} AccountUsage;

/* A new array, by account index.
 *
 * What the children of a quota borrow, and what the quota itself lends, comes first from what it has left
 * unassigned, and then from its children in proportion to what each offers and is not using. */
AccountUsage *usage_measure(const Pool *pool);
/* The same for the pool as a whole: what its teams borrow and lend, and what of its capacity is idle. */
AccountUsage usage_totals(const Pool *pool, const AccountUsage *usage);
