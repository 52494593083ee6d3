/* Writes JSON text directly: building a tree first would be most of the cost of an answer.
 *
 * Each call writes one value, with the comma that it needs. `key` is a member's name, which must need no
 * escaping; it is NULL in an array, at the top, and after out_key. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

void out_object(GString *out, const char *key);
void out_end_object(GString *out);
void out_array(GString *out, const char *key);
void out_end_array(GString *out);

/* A member's name that comes from a user. */
void out_key(GString *out, const char *key);
/* Begins a value that the caller then writes itself. */
void out_value(GString *out, const char *key);

/* Writes nothing if `text` is NULL. */
void out_text(GString *out, const char *key, const char *text);
void out_integer(GString *out, const char *key, int64_t value);
void out_decimal(GString *out, const char *key, int64_t value, int decimals);
void out_flag(GString *out, const char *key, bool value);
/* RFC 3339, from milliseconds since 1970; writes nothing for 0. */
void out_time(GString *out, const char *key, int64_t time);
