/* Changes as the log stores them: one line of JSON each. */
#pragma once

#include "change.h"
#include "decode.h"

/* `after` is the stored form of change->after, which the caller has written already; NULL for a deletion. */
void change_encode_stored(GString *out, const Change *change, const char *after);
bool change_decode_stored(const char *line, size_t length, Change *change, Problems *problems);

Object *object_decode_stored(const char *text, size_t length, Problems *problems);
