/* Suspends a request until the fleet changes, or has caught up. */
#pragma once

#include "request.h"

/* Holds the request for one of the topics, unless its wait is over. If it may not be held, that leaves a
 * refusal, which is sent in place of the handler's answer. Call it while reading `fleet`. */
bool request_await(Request *request, const Fleet *fleet, const Topic *topics, size_t count);
/* The same for the events after request->cursor. If there are some, it waits only for its turn to read them.
 */
bool request_await_events(Request *request, const Fleet *fleet);
/* That without any check. */
bool request_hold_for_events(Request *request, const Fleet *fleet);
/* 503 if it may not be held; else NULL. */
Response *refuse_holding(Request *request);

/* Suspends the request until the fleet has every write that was acknowledged before it came, on any server.
 * False if it has, or that has been tried. */
bool request_catch_up(Request *request);
