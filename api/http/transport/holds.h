/* Requests that are suspended: while another thread works for them, or until something changes. */
#pragma once

#include "view.h"

#include <microhttpd.h>

typedef struct Holds Holds;

#define MOST_TOPICS 3

/* A connection, which stays suspended until each reason for that is over. */
typedef struct {
    struct MHD_Connection *connection;
    int reasons; /* guarded by the lock of the Holds */
} Suspension;

/* The events that a request waits for. */
typedef struct {
    const char *caller;
    EventTypes types;
    const char *name; /* of their object; NULL for any */
    int64_t *cursor;  /* is moved past the others meanwhile */
    bool is_behind;   /* it has events to read, and waits only for its turn */
} EventWait;

Holds *holds_start(View *view, size_t most_held);
size_t holds_count(Holds *holds);
bool holds_are_full(Holds *holds);
/* Wakes every held request, and holds no more. Work on other threads goes on. */
void holds_release(Holds *holds);
/* After holds_release: suspends no more, and returns once none is suspended. */
void holds_close(Holds *holds);
void holds_free(Holds *holds);

/* For work on another thread, which then resumes it exactly once. False once closed. */
bool holds_suspend(Holds *holds, Suspension *suspension);
void holds_resume(Holds *holds, Suspension *suspension);

/* Suspends until one of the topics is heard of, one of the `events` comes unless that is NULL, the deadline
 * (monotonic microseconds) passes, or the client leaves, which sets `*deadline` to 0. Call it while reading
 * the fleet, so that no change is missed. False once released.
 *
 * Those who wait for events are woken a few at a time, caller by caller, so that any number of them take only
 * a part of the server's time. */
bool holds_await(Holds *holds, Suspension *suspension, const Topic *topics, size_t count,
                 const EventWait *events, gint64 *deadline);
