/* The HTTP API. */
#pragma once

#include "budget.h"
#include "control.h"
#include "delivery.h"

#define HTTP_ERROR g_quark_from_static_string("allot-http")

typedef struct Callers Callers;
typedef struct HttpSettings HttpSettings;

/* What the routes work with. All of it must outlive the server. */
typedef struct {
    Control *control;
    Delivery *delivery;
    const Guard *guard;
    PolicyCache *policies;

    /* The server fills in these. */
    const HttpSettings *settings;
    Callers *callers;
    Budget *bodies;  /* bytes, of the requests under way */
    Budget *answers; /* bytes that have not been sent */
    Budget *held;    /* polls and streams, of tokens that no fleet of agents shares */
} Services;

struct HttpSettings {
    char *listen; /* HOST:PORT; port 0 takes a free one */
    char *admin_token;
    char *certificate_path; /* TLS is served if this is set; see certificate.h */
    char *key_path;
    GStrv cors_origins;
    int most_connections; /* 0 for as many as there may be */
    int most_held;        /* 0 for nine tenths of the connections */
    int request_seconds;
    int idle_seconds;
    int body_mib;
    int unsent_mib;
    int page_mib;
    FootprintLimits footprint;
};

typedef struct Http Http;

/* The settings must outlive it. */
Http *http_start(const HttpSettings *settings, Services services, GError **error);
/* Goes on serving, but is no longer ready, and closes each connection after its next answer. */
void http_drain(Http *http);
/* Answers the requests that are held or under way, then stops. */
void http_stop(Http *http);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Http, http_stop)

const char *http_url(const Http *http);
