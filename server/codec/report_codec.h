/* The rows of a usage report, flat. */
#pragma once

#include "report.h"

/* As the elements of a JSON array. */
void report_encode_json(GString *out, const ReportPlan *plan, const GPtrArray *rows);
/* With a heading. A text that a spreadsheet would take for a formula gets an apostrophe before it. */
void report_encode_csv(GString *out, const ReportPlan *plan, const GPtrArray *rows);
