/* What a dry run would have done. */
#pragma once

#include "transaction.h"

typedef struct {
    Transaction *transaction;
    guint mark;
    uint64_t newest_generation; /* of a pool, before the write */
} DryRun;

/* Whatever the transaction does from here on is undone when the dry run is cleared. */
DryRun dry_run_begin(Transaction *transaction);
void dry_run_clear(DryRun *dry_run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DryRun, dry_run_clear)

/* Schedules the queue, undoes it all, and writes the difference that it made. */
void dry_run_encode_impact(GString *out, const char *key, DryRun *dry_run);
