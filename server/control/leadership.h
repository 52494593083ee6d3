/* The lease that makes one server at a time deliver webhooks, run timers and trim. Should two believe that
 * they hold it, nothing is booked twice: every commit is checked against the log. */
#pragma once

#include "store.h"

#include <stdatomic.h>

#define LEADERSHIP_MILLISECONDS 5000

typedef struct {
    _Atomic Time since;
    _Atomic gint64 until; /* monotonic microseconds */
} Leadership;

/* When this server began to lead, without a break; 0 if it does not lead. */
Time leadership_since(const Leadership *leadership);

/* These are for one thread. */
void leadership_try_acquire(Leadership *leadership, Store *store);
void leadership_resign(Leadership *leadership, Store *store);
