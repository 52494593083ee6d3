/* The rows of usage_intervals and usage_rates, as the JSON objects that a commit sends. */
#pragma once

#include "usage_interval.h"

/* Adds nothing unless the change ends a stretch. */
void usage_rows_add_interval(GString *rows, const Change *change);
void usage_rows_add_rates(GString *rows, const GArray *rates, int64_t revision);
