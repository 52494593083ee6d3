/* Which events a request asks for. */
#pragma once

#include "request.h"

/* Reads ?kind= and ?type= into request->event_types, and adds any faults to request->problems. */
void event_filter_read(Request *request);
/* Reads the fleet, since the caller may not see every object. */
bool event_filter_passes(const Request *request, const Change *change);
