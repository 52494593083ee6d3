/* Other systems' names, made into names that allot accepts. */
#pragma once

#include <glib.h>

/* The formatted text, lower-cased, with '-' for each run of what a name cannot hold. A legal name comes back
 * as it is. NULL if there is no letter or digit to keep. */
char *legal_name(const char *format, ...) G_GNUC_PRINTF(1, 2);
