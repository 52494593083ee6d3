/* YAML to a JSON value, as document.h describes. */
#pragma once

#include "problems.h"

#include <jansson.h>

json_t *yaml_read(const char *text, size_t length, Problems *problems);
