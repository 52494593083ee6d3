/* JSON values to objects, by their field tables. */
#pragma once

#include "kinds.h"
#include "problems.h"

#include <jansson.h>

typedef enum {
    FORM_PUBLIC, /* what users write and read */
    FORM_STORED, /* with secrets and all that allot records */
} Form;

/* Reads `document`, which stands at pointer `at` in the request. Every fault is added to `problems`, and the
 * fields at fault keep their defaults, so an object always comes back. */
Object *object_decode(Kind kind, const json_t *document, Form form, const char *at, Problems *problems);

/* The same for a document that says its own `kind`; NULL if it does not. */
Object *object_decode_any(const json_t *document, Form form, const char *at, Problems *problems);

/* Reads a document into a record that holds its defaults. */
void record_decode(const Field *fields, void *record, const json_t *document, const char *at,
                   Problems *problems);

/* The field that a key names, in any spelling, looking into inline structs; adds their offsets to `*base`. */
const Field *field_named(const Field *fields, const char *key, size_t *base);

/* The member of a JSON object whose key is spelled like `key`, or NULL if it is absent or null. */
json_t *member_named(const json_t *object, const char *key);
