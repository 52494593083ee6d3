/* Single values into their fields: text, numbers, times, flags and choices. */
#pragma once

#include "place.h"

bool decode_scalar(const Field *field, void *record, const json_t *value, const Place *place);
bool decode_text(const Field *field, const char *text, void *record, const Place *place);
