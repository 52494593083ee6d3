/* Which events a request asks for. */
#pragma once

#include "request.h"

typedef struct {
    Kind kind; /* KIND_COUNT for any */
    const char *name;
    GStrv types;            /* patterns; NULL for any */
    const Request *request; /* whose token may not see every object */
} EventFilter;

EventFilter event_filter_read(Request *request);
void event_filter_clear(EventFilter *filter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EventFilter, event_filter_clear)

/* Reads the fleet. */
bool event_filter_passes(const EventFilter *filter, const Change *change);
