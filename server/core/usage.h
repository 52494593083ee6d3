/* Who really holds what in a pool, and whose idle quota is in use by others. */
#pragma once

#include "pool.h"

typedef struct {
    Units used;
    Units borrowed;
    Units lent;
    Units available;
    Units waiting;
} AccountUsage;

/* A new array, by account index.
 *
 * What the children of a quota borrow, and what the quota itself lends, comes first from what it has left
 * unassigned, and then from its children in proportion to what each offers and is not using. */
AccountUsage *usage_measure(const Pool *pool);
