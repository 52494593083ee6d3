/* The commands of `allot`. Each takes its own name as argv[0] and returns the exit status. */
#pragma once

#include <glib.h>

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_UNREACHABLE = 3 };

#define COMMAND_ERROR g_quark_from_static_string("allot-command")

int commands_run(int argc, char **argv);
void commands_print_names(void);

/* Prints "allot: …" to standard error, and returns `status`. */
int command_fail(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);

int command_serve(int argc, char **argv);
int command_dev(int argc, char **argv);
int command_run(int argc, char **argv);
int command_drain(int argc, char **argv);
int command_agent(int argc, char **argv);
int command_kube(int argc, char **argv);
int command_apply(int argc, char **argv);
int command_diff(int argc, char **argv);
int command_validate(int argc, char **argv);
int command_get(int argc, char **argv);
int command_describe(int argc, char **argv);
int command_delete(int argc, char **argv);
int command_import(int argc, char **argv);
int command_export(int argc, char **argv);
int command_evaluate(int argc, char **argv);
int command_allocate(int argc, char **argv);
int command_why(int argc, char **argv);
int command_tree(int argc, char **argv);
int command_usage(int argc, char **argv);
int command_token(int argc, char **argv);
int command_completion(int argc, char **argv);
