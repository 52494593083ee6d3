/* Changes as the log stores them: one line of JSON each. */
#pragma once

#include "change.h"
#include "decode.h"
#include "renewal_codec.h"

/* `after` is the stored form of change->after, which the caller has written already; NULL for a deletion. */
void change_encode_stored(GString *out, const Change *change, const char *after);
void change_encode_renewal(GString *out, const Change *change);
/* Of a renewal it fills in `renewal`, whose name the caller frees, and leaves the change without objects. */
bool change_decode_stored(const char *line, size_t length, Change *change, Renewal *renewal,
                          Problems *problems);

Object *object_decode_stored(const char *text, size_t length, Problems *problems);
