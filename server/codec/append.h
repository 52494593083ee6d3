/* Appending to a GString without a call: answers are made of hundreds of short pieces.
 * docs/performance.md says what it gains. */
#pragma once

#include <glib.h>

/* Lengthens the string, and returns the bytes that the caller must fill. */
static inline char *append_room(GString *out, size_t length)
{
    size_t start = out->len;
    if (G_UNLIKELY(start + length >= out->allocated_len))
        g_string_set_size(out, start + length);
    out->len = start + length;
    out->str[out->len] = '\0';
    return out->str + start;
}

static inline void append_bytes(GString *out, const char *bytes, size_t length)
{
    memcpy(append_room(out, length), bytes, length);
}

static inline void append_text(GString *out, const char *text)
{
    append_bytes(out, text, strlen(text));
}
