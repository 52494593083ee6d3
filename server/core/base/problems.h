/* What is wrong with a request, for a person to read: errors that refuse it and warnings that do not. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    FAULT_NONE,
    FAULT_SYNTAX,
    FAULT_TOO_LARGE,
    FAULT_INVALID,
    FAULT_FORBIDDEN,
    FAULT_NOT_FOUND,
    FAULT_CONFLICT,
    FAULT_STALE,
    FAULT_OVER_LIMIT,
} Fault;

typedef struct {
    char *pointer; /* a JSON Pointer into the request; "" is the whole of it */
    char *detail;
} Problem;

typedef struct {
    Fault fault; /* of the first error */
    GArray *errors;
    GArray *warnings;
    size_t error_count;    /* errors beyond MAX_PROBLEMS are counted, not kept */
    size_t spelling_steps; /* spent so far; see spelling.h */
} Problems;

#define PROBLEMS_INIT ((Problems){0})

/* The functions that add an error return false, so that a check can end with `return problems_add(…)`. */
bool problems_add(Problems *problems, const char *pointer, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool problems_fail(Problems *problems, Fault fault, const char *pointer, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void problems_warn(Problems *problems, const char *pointer, const char *format, ...) G_GNUC_PRINTF(3, 4);

bool problems_any(const Problems *problems);
/* Whether more errors would not be kept, so that there is no use in looking for them. */
bool problems_are_full(const Problems *problems);
bool problems_has_error_at(const Problems *problems, const char *pointer);
void problems_copy(Problems *into, const Problems *from);
void problems_clear(Problems *problems);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Problems, problems_clear)

/* Appends one step to a JSON Pointer. */
void pointer_append(GString *pointer, const char *key);
