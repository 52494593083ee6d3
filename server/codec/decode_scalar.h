/* Single values into their fields: text, numbers, times, flags and choices. */
#pragma once

#include "document_path.h"

bool decode_scalar(const Field *field, void *record, const json_t *value, const DocumentPath *path);
bool decode_text(const Field *field, const char *text, void *record, const DocumentPath *path);
