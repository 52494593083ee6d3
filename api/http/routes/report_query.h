/* What a request for a usage report asks, from its parameters. */
#pragma once

#include "reporting.h"
#include "request.h"

typedef struct {
    ReportSpec spec;
    bool as_csv;
} ReportQuery;

/* Adds any faults to request->problems. */
ReportQuery report_query_read(Request *request, Time now);
void report_query_clear(ReportQuery *query);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReportQuery, report_query_clear)
