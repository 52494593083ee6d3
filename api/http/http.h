/* The HTTP API. */
#pragma once

#include "control.h"
#include "delivery.h"

#define HTTP_ERROR g_quark_from_static_string("allot-http")

/* What the routes work with. All of it must outlive the server. */
typedef struct {
    Control *control;
    Delivery *delivery;
    const Guard *guard;
    PolicyCache *policies;
    const char *admin_token;
} Services;

typedef struct Http Http;

/* `address` is HOST:PORT; port 0 takes a free one. */
Http *http_start(const char *address, Services services, GError **error);
/* Answers the requests that are held or under way, then stops. */
void http_stop(Http *http);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Http, http_stop)

const char *http_url(const Http *http);
