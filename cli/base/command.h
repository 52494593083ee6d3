/* What every command has in common. Each takes its own name as argv[0] and returns the exit status. */
#pragma once

#include <glib.h>

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_UNREACHABLE = 3 };

#define COMMAND_ERROR g_quark_from_static_string("allot-command")

/* Prints "allot: …" to standard error, and returns `status`. */
int command_fail(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);
