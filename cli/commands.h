/* The commands of `allot`. Each takes its own name as argv[0] and returns the exit status. */
#pragma once

#include <glib.h>

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

#define COMMAND_ERROR g_quark_from_static_string("allot-command")

int commands_run(int argc, char **argv);

/* Prints "allot: …" to standard error, and returns `status`. */
int command_fail(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);

int command_serve(int argc, char **argv);
int command_dev(int argc, char **argv);
int command_run(int argc, char **argv);
int command_drain(int argc, char **argv);
int command_agent(int argc, char **argv);
