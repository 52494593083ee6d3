/* Requests that are suspended: while another thread works for them, or until something changes. */
#pragma once

#include "view.h"

#include <microhttpd.h>

typedef struct HeldRequests HeldRequests;

#define MOST_TOPICS 3

/* A connection, which stays suspended until each reason for that is over. */
typedef struct {
    struct MHD_Connection *connection;
    int reasons; /* changed only under the lock of the HeldRequests */
} Suspension;

/* The events that a request waits for. */
typedef struct {
    const char *caller;
    EventTypes types;
    const char *name; /* of their object; NULL for any */
    int64_t *cursor;  /* is moved past the others meanwhile */
    bool is_behind;   /* it has events to read, and waits only for its turn */
} EventWait;

HeldRequests *held_requests_start(View *view, size_t most_held);
size_t held_requests_count(HeldRequests *held);
bool held_requests_are_full(HeldRequests *held);
/* Wakes every held request, and holds no more. Work on other threads goes on. */
void held_requests_release(HeldRequests *held);
/* After held_requests_release: suspends no more, and returns once none is suspended. */
void held_requests_close(HeldRequests *held);
void held_requests_free(HeldRequests *held);

/* For work on another thread, which then resumes it exactly once. False once closed. */
bool held_requests_suspend(HeldRequests *held, Suspension *suspension);
void held_requests_resume(HeldRequests *held, Suspension *suspension);

/* Suspends until one of the topics changes, one of the `events` comes unless that is NULL, the deadline
 * (monotonic microseconds) passes, or the client leaves, which sets `*deadline` to 0. Call it while reading
 * the fleet, so that no change is missed. False once released.
 *
 * Those who wait for events are woken a few at a time, caller by caller, so that any number of them take only
 * a part of the server's time. */
bool held_requests_await(HeldRequests *held, Suspension *suspension, const Topic *topics, size_t count,
                         const EventWait *events, gint64 *deadline);
