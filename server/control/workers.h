/* A few threads, with as many connections to the database, for work that may block or take long. Callers take
 * turns, and none gets the last free thread while it has another, so one caller cannot keep the rest waiting.
 */
#pragma once

#include "store.h"

typedef struct Workers Workers;
typedef void (*Job)(Store *store, void *data);

/* A connection is made only once a job needs it. `name` must outlive them. */
Workers *workers_start(const char *name, const char *database_url, int threads);
/* Runs what is waiting first. */
void workers_stop(Workers *workers);

/* How many jobs wait: one caller's, or with NULL everyone's. */
guint workers_waiting(Workers *workers, const char *caller);
void workers_submit(Workers *workers, const char *caller, Job job, void *data);
