/* Single values into their fields: text, numbers, times, flags and choices. */
#pragma once

#include "spot.h"

bool decode_scalar(const Field *field, void *record, const json_t *value, const Spot *spot);
bool decode_text(const Field *field, const char *text, void *record, const Spot *spot);
