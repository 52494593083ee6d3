/* Names as cloud vendors take them: shorter than allot's, and without its dots and underscores. */
#pragma once

#include "fleet.h"

typedef struct {
    size_t longest;
    bool needs_letter_first;
} NameRule;

/* `name` if the rule allows it; else a similar one that ends in a digest, so that two names stay two. */
char *dashed_name(const char *name, NameRule rule);

/* The name of the object that is exported as `written`; `written` itself if there is none, or it is NULL. */
const char *dashed_name_origin(const Fleet *fleet, Kind kind, const char *written, NameRule rule);
