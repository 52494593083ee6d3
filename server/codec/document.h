/* Text as people save it, JSON or YAML, to a JSON value. */
#pragma once

#include "problems.h"

#include <jansson.h>

typedef enum { SYNTAX_JSON, SYNTAX_YAML } Syntax;

/* NULL, with a problem that gives the line, if the text cannot be read.
 *
 * YAML scalars other than null become strings, so that 470.10 stays what was typed; the readers in scalar.h
 * take numbers and flags in quotes. Empty YAML documents are passed over, and several become an array. */
json_t *document_parse(const char *text, size_t length, Syntax syntax, Problems *problems);
/* The same with a lower limit than MAX_VALUES. */
json_t *document_parse_within(const char *text, size_t length, Syntax syntax, size_t most_values,
                              Problems *problems);

/* Judged by the punctuation alone, since a tree of tiny values takes 80 times the room of its text. */
bool json_exceeds_values(const char *text, size_t length, size_t most);
