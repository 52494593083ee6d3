/* Where things stand in a YAML or JSON text, for messages that give a line. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Outline Outline;

/* Of a text that document_parse can read, or that is empty. */
Outline *outline_new(const char *text, size_t length);
void outline_free(Outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

/* Whether it has nothing but comments and empty documents. */
bool outline_is_empty(const Outline *outline);

/* The line, from 1, of what a JSON Pointer into the parsed value names, or of the nearest thing around it
 * that is there. */
size_t outline_line(const Outline *outline, const char *pointer);
