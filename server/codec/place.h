/* Where a decoder is in a document. Places chain on the stack, so a pointer is built only for a fault. */
#pragma once

#include "decode.h"

typedef struct Place Place;
struct Place {
    const Place *outer;
    const char *key; /* NULL in a list; at the top, the document's own pointer */
    size_t index;
    Form form;
    Problems *problems;
};

#define PLACE_KEY(place, name) ((const Place){(place), (name), 0, (place)->form, (place)->problems})
#define PLACE_INDEX(place, at) ((const Place){(place), NULL, (at), (place)->form, (place)->problems})

/* Adds the error "FIELD …" and returns false. */
bool place_refuse(const Place *place, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds the error "FIELD is VALUE, but …" and returns false. */
bool place_refuse_value(const Place *place, const json_t *value, const char *format, ...) G_GNUC_PRINTF(3, 4);
