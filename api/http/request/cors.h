/* Lets pages from the configured origins call the API. They still need a token: no cookie is ever used. */
#pragma once

#include "request.h"

/* What Access-Control-Allow-Origin should say; NULL if the request's origin is not among `origins`. */
const char *cors_allowed_origin(const Request *request, const char *const *origins);
/* The answer if this is a browser's preflight; else NULL. */
Response *cors_preflight(const Request *request, const char *method, const char *const *origins);
