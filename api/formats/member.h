/* The fields of a JSON document that allot writes, or whose keys are spelled one way only. */
#pragma once

#include "object.h"

#include <jansson.h>

/* NULL if the field is absent or not text. */
const char *member_text(const json_t *document, const char *field);
/* Leaves the field as it is if `text` is NULL. */
void member_set_text(json_t *document, const char *field, const char *text);
/* Leaves the field as it is if `flag` is absent. */
void member_set_flag(json_t *document, const char *field, OptionalFlag flag);
/* The object in a field, which is made if it is missing. */
json_t *member_object(json_t *document, const char *field);
