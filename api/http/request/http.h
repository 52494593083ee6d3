/* The HTTP server: it takes each request from its first line to its answer. */
#pragma once

#include "request.h"

typedef struct Http Http;

/* Gives a request its handler, or leaves a refusal in request->response. False if it has suspended the
 * request, and must be called again. */
typedef bool (*Router)(Request *request, const char *method, const char *path);

/* The settings must outlive it. */
Http *http_start(const HttpSettings *settings, Services services, Router router, GError **error);
/* Goes on serving, but is no longer ready, and closes each connection after its next answer. */
void http_drain(Http *http);
/* Answers the requests that are held or under way, then stops. */
void http_stop(Http *http);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Http, http_stop)

const char *http_url(const Http *http);
