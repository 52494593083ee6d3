/* A JSON value as a YAML document in block style, with members in their own order. */
#pragma once

#include <jansson.h>

/* A string that a reader of YAML 1.1 or 1.2 could take for anything else is quoted. Free with g_free. */
char *yaml_write(const json_t *value);

/* The same, but each element of an array is a document of its own. */
char *yaml_write_documents(const json_t *value);
