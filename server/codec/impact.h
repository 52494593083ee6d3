/* What a dry run would have done. */
#pragma once

#include "transaction.h"

typedef struct {
    Transaction *transaction;
    guint mark;
    uint64_t newest_generation; /* of a pool, before the write */
    char version[17];           /* a hash of the impact, once that is encoded */
} DryRun;

/* Whatever the transaction does from here on is undone when the dry run is cleared. */
DryRun dry_run_begin(Transaction *transaction);
void dry_run_clear(DryRun *dry_run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DryRun, dry_run_clear)

/* Schedules the queue, undoes it all, and puts the difference that it made in place of what `out` has. */
void dry_run_encode_impact(GString *out, DryRun *dry_run);
