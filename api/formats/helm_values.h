/* Where GitOps tools keep the values of a Helm chart. */
#pragma once

#include "part.h"

#include <glib.h>

/* A new array of Part: each set of values that the document wraps, as an object or as the text of a file. It
 * refuses nothing. */
GArray *helm_values_in(Part document);
