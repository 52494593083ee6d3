/* A request's id, its line in the log, and its place in the metrics. */
#pragma once

#include "request.h"

/* The client's X-Request-Id if it is fit to be one, or else a new one. */
void request_take_id(Request *request);
void request_log(const Request *request, const char *method, const char *path, const Response *response);
void request_measure(const Request *request, const Response *response);
