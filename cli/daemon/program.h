/* Runs another program to its end: without a shell, without the agent's token, and not for ever. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

typedef struct {
    const char *title; /* what messages call it */
    const char *const *arguments;
    const char *const *variables; /* names and values in turn, added to its environment; may be NULL */
    int timeout_seconds;
    const atomic_bool *abandon;
} Program;

/* Its standard output, or NULL unless it exits with 0. If it is given up, its process group is ended. */
char *program_run(const Program *program, GError **error);
