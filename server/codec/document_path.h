/* Where a decoder is in a document. Paths chain on the stack, so a pointer is built only for a fault. */
#pragma once

#include "decode.h"

typedef struct DocumentPath DocumentPath;
struct DocumentPath {
    const DocumentPath *outer;
    const char *key; /* NULL in a list; at the top, the document's own pointer */
    size_t index;
    Form form;
    Problems *problems;
};

#define PATH_KEY(path, name) ((const DocumentPath){(path), (name), 0, (path)->form, (path)->problems})
#define PATH_INDEX(path, at) ((const DocumentPath){(path), NULL, (at), (path)->form, (path)->problems})

/* Adds the error "FIELD …" and returns false. */
bool path_refuse(const DocumentPath *path, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds the error "FIELD is VALUE, but …" and returns false. */
bool path_refuse_value(const DocumentPath *path, const json_t *value, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
