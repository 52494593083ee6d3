/* Requests that are suspended: while another thread works for them, or until something changes. */
#pragma once

#include "view.h"

#include <microhttpd.h>

typedef struct Holds Holds;

/* The topic of any change at all. */
#define ANY_CHANGE ((Topic){KIND_COUNT, ""})
#define MOST_TOPICS 3

Holds *holds_start(View *view, size_t most_held);
size_t holds_count(Holds *holds);
bool holds_are_full(Holds *holds);
/* Wakes every held request, and holds no more. Work on other threads goes on. */
void holds_release(Holds *holds);
/* After holds_release: suspends no more, and returns once none is suspended. */
void holds_close(Holds *holds);
void holds_free(Holds *holds);

/* For work on another thread, which then resumes it exactly once. False once closed. */
bool holds_suspend(Holds *holds, struct MHD_Connection *connection);
void holds_resume(Holds *holds, struct MHD_Connection *connection);

/* Suspends until one of the topics is heard of, the deadline (monotonic microseconds) passes, or the client
 * leaves, which sets `*deadline` to 0. Call it while reading the fleet, so that no change is missed. False
 * once released. */
bool holds_await(Holds *holds, struct MHD_Connection *connection, const Topic *topics, size_t count,
                 gint64 *deadline);
