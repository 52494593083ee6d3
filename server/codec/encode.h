/* Objects to JSON text, straight from their field tables. */
#pragma once

#include "decode.h"
#include "json_out.h"

/* Writes the members of an object, without the braces, so that a caller can add to them. */
void object_encode_members(GString *out, const Object *object, Form form);
void object_encode(GString *out, const char *key, const Object *object, Form form);
void record_encode_members(GString *out, const Field *fields, const void *record, Form form);

/* What a user could write to make this object: a new JSON value without secrets or what allot records. */
json_t *object_document(const Object *object);

/* Writes computed amounts of the given resources as plain numbers: {"gpu", "slots", "cpu", "memory"}. */
void units_encode(GString *out, const char *key, const Units *units, Resources resources,
                  int64_t slots_per_gpu);

/* Writes a list of Problem as [{"pointer", "detail"}]. */
void problems_encode(GString *out, const char *key, const GArray *problems);
