/* What the options of `allot serve` say about the HTTP API. */
#pragma once

#include "footprint.h"

#define HTTP_ERROR g_quark_from_static_string("allot-http")

typedef struct {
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
} HttpSettings;
