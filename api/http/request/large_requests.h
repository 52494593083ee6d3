/* A request with a large body, about a large object or with a large answer is worked on by threads of its
 * own, a token at a time. While other requests come, each is followed by a pause, so that together they take
 * only a part of the writer's time, of the readers' lock and of the processors. */
#pragma once

#include "request.h"

/* Whether its body, or the object that it changes, is large. */
bool request_is_large(const Request *request);
/* Whether this thread is one of those. */
bool working_on_large_request(void);
/* On such a thread: has the request's write step made once its handler has returned, and so holds no lock.
 * The thread waits for that, so no commit has more large writes than there are such threads. */
void large_request_write_soon(void);

/* Has one of them complete request->response or, if there is none, run the handler. Returns NULL, or a
 * refusal.
 */
Response *request_continue_as_large(Request *request);
