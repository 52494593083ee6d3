/* What a dry run would have done. */
#pragma once

#include "transaction.h"

typedef struct {
    Transaction *transaction;
    guint mark;
    uint64_t newest_generation; /* of a pool, before the write */
} Rehearsal;

/* Whatever the transaction does from here on is undone when the rehearsal is cleared. */
Rehearsal rehearsal_begin(Transaction *transaction);
void rehearsal_clear(Rehearsal *rehearsal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rehearsal, rehearsal_clear)

/* Settles the queue, undoes it all, and writes the difference that it made. */
void rehearsal_encode_impact(GString *out, const char *key, Rehearsal *rehearsal);
