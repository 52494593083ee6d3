/* YAML to a JSON value, as document.h describes. */
#pragma once

#include "problems.h"

#include <jansson.h>

#define VALUES_RULE "keys and values, with an object or a list counted as " G_STRINGIFY(VALUES_PER_CONTAINER)

json_t *yaml_read(const char *text, size_t length, size_t most_values, Problems *problems);
