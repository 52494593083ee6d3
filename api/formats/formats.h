/* Other systems' documents, turned into allot's and back. */
#pragma once

#include "document.h"
#include "fleet.h"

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

typedef struct {
    const Cluster *cluster;
    const char *name; /* to export only the object of this name; may be NULL */
} ExportOptions;

/* A new document in the format; an array stands for several documents. What it cannot hold is named in
 * warnings. NULL, with errors, if nothing can be exported. */
json_t *format_export(const Format *format, const ExportOptions *options, const Fleet *fleet,
                      Problems *problems);

/* The syntax that its owner's tools read. */
Syntax format_syntax(const Format *format);

/* A job in this format as a new document for /v1/evaluate, without the team. NULL, with errors, if it cannot
 * be judged. */
json_t *format_request(const Format *format, const json_t *document, const ImportOptions *options,
                       const Fleet *fleet, Problems *problems);
