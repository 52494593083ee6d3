/* What `get` and its kin can be asked about: each kind of object, events and usage. */
#pragma once

#include "kinds.h"
#include "table.h"

typedef struct {
    Kind kind;           /* KIND_COUNT for what is not an object */
    const char *aliases; /* separated by spaces; for what is not an object, the first is its route */
    Column columns[MOST_COLUMNS];
} ResourceType;

/* Ends with one that has no aliases. */
extern const ResourceType RESOURCE_TYPES[];

/* The route under /v1/. */
char *resource_type_route(const ResourceType *type);

/* The arguments KIND [NAME…], KIND/NAME or KIND,KIND…, in any spelling. */
typedef struct {
    const ResourceType *type; /* the first; NULL, once what is wrong has been printed, if they are not that */
    GPtrArray *types;         /* each once */
    GPtrArray *names;
} Target;

Target target_read(int argc, char **argv);
void target_clear(Target *target);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Target, target_clear)

/* NULL if there is none. */
const ResourceType *resource_type_named(const char *word);
