/* The rows of usage_stretches and usage_terms, as the JSON objects that a commit sends. */
#pragma once

#include "stretch.h"

/* Adds nothing unless the change ends a stretch. */
void usage_rows_add_stretch(GString *rows, const Change *change);
void usage_rows_add_terms(GString *rows, const GArray *terms, int64_t revision);
