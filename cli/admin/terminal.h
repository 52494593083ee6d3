/* Writing for a person: colour only on a terminal, and users' text that cannot drive it. */
#pragma once

#include "json_path.h"

#include <stdbool.h>

typedef enum { PLAIN, BOLD, DIM, RED, GREEN, YELLOW, CYAN } Colour;

/* Prints to standard output. Control characters other than line breaks become spaces. */
void show(Colour colour, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The same to standard error, as one line. */
void print_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A value on one line: `8`, `a, b`, `gpu=8 cpu=4`; "-" for none. */
char *value_brief(const json_t *value);

typedef enum { OUTPUT_TABLE, OUTPUT_JSON, OUTPUT_YAML, OUTPUT_NAME } Output;
/* Reads -o, which may be NULL. Prints what is wrong, if anything is. */
bool output_read(const char *option, Output *output);
/* As JSON or YAML. */
void output_print(Output output, const json_t *value);

#define OUTPUT_OPTION_ENTRY(variable) \
    { \
        "output", 'o', 0, G_OPTION_ARG_STRING, &(variable), "Print json or yaml", "FORMAT" \
    }
