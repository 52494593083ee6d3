/* Where a decoder is in a document. Spots chain on the stack, so a pointer is built only for a fault. */
#pragma once

#include "decode.h"

typedef struct Spot Spot;
struct Spot {
    const Spot *outer;
    const char *key; /* NULL in a list; at the top, the document's own pointer */
    size_t index;
    Form form;
    Problems *problems;
};

#define SPOT_KEY(spot, name) ((const Spot){(spot), (name), 0, (spot)->form, (spot)->problems})
#define SPOT_INDEX(spot, at) ((const Spot){(spot), NULL, (at), (spot)->form, (spot)->problems})

/* Adds the error "FIELD …" and returns false. */
bool spot_refuse(const Spot *spot, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds the error "FIELD is VALUE, but …" and returns false. */
bool spot_refuse_value(const Spot *spot, const json_t *value, const char *format, ...) G_GNUC_PRINTF(3, 4);
