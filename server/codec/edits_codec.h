/* A whole configuration, as `apply` takes it. */
#pragma once

#include "configure.h"

#include <jansson.h>

/* Reads {"items": […], "delete": […]}, a bare list or one object into a new list of edits; NULL if it is none
 * of those. */
GArray *edits_decode(const json_t *document, Problems *problems);
