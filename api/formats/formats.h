/* Other systems' documents, turned into allot's. */
#pragma once

#include "fleet.h"
#include "problems.h"

#include <jansson.h>

/* What a vendor's file may not say. Each is NULL if it was not given. */
typedef struct {
    const char *cluster;
    const char *team;
    const char *name;
    const char *accelerator_type;
} ImportOptions;

typedef struct Format Format;

/* NULL if there is no such format. */
const Format *format_named(const char *name);
/* The formats' names, joined for a message. */
char *format_names(void);

/* What `document` means for this fleet: a new array of whole documents, each with its `kind`, to be applied
 * together. NULL, with the errors in `problems`, if it is refused. Pointers are into `document`. */
json_t *format_import(const Format *format, const json_t *document, const ImportOptions *options,
                      const Fleet *fleet, Problems *problems);
