/* Usage intervals and rate changes, as the JSON objects that a commit sends. Their tables are
 * usage_stretches and usage_terms. */
#pragma once

#include "usage_interval.h"

/* Adds nothing unless the change ends an interval. */
void usage_rows_add_interval(GString *rows, const Change *change);
void usage_rows_add_rates(GString *rows, const GArray *rates, int64_t revision);
