/* A few threads, each with a connection of its own, for reads that memory cannot answer. */
#pragma once

#include "store.h"

typedef struct Queries Queries;

Queries *queries_start(const char *database_url, int threads);
/* Runs what is waiting first. */
void queries_stop(Queries *queries);

guint queries_waiting(Queries *queries);
void queries_submit(Queries *queries, void (*run)(Store *store, void *data), void *data);
