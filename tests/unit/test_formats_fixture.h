/* A fleet to import into. Documents are JSON with single quotes, which read better inside C strings. */
#pragma once

#include "formats.h"

#include <criterion/criterion.h>

void importing_start(void);
void importing_stop(void);
const Fleet *importing_fleet(void);

/* Puts a list of allot's own documents in the fleet. */
void given_objects(const char *documents);

/* Imports and applies a document, and checks that doing so again changes nothing. Options follow by name. */
#define IMPORT(format, ...) importing_succeeds(format, &(ImportCase){__VA_ARGS__})
/* Checks that a document is refused at `pointer`, with `words` in the reason. */
#define IMPORT_REFUSED(format, pointer, words, ...) \
    importing_fails(format, pointer, words, &(ImportCase){__VA_ARGS__})

typedef struct {
    const char *file;
    ImportOptions with;
} ImportCase;

void importing_succeeds(const char *format, const ImportCase *input);
void importing_fails(const char *format, const char *pointer, const char *words, const ImportCase *input);

/* Checks the members that `fields` names, of which null stands for absent. */
void expect_stored(Kind kind, const char *name, const char *fields);
bool is_stored(Kind kind, const char *name);
/* Whether a warning of the last import has these words. */
bool import_warned(const char *words);
