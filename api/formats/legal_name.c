#include "legal_name.h"

#include "bounds.h"

#define DIGEST_LENGTH 8

/* The digest keeps apart long names that differ only near their ends. */
static void shorten(GString *name)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name->str, -1);
    g_string_truncate(name, MAX_NAME_LENGTH - DIGEST_LENGTH - 1);
    g_string_append_printf(name, "-%.*s", DIGEST_LENGTH, digest);
}

char *legal_name(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *original = g_strdup_vprintf(format, values);
    va_end(values);

    /* Decomposed, an accented letter is its plain letter and a mark, however the file spelled it. */
    g_autofree char *valid = g_utf8_make_valid(original, -1);
    g_autofree char *decomposed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKD);
    GString *name = g_string_new(NULL);
    size_t end = 0;
    for (const char *at = decomposed; *at; at = g_utf8_next_char(at)) {
        if (g_unichar_ismark(g_utf8_get_char(at)))
            continue;
        if (g_ascii_isalnum(*at)) {
            g_string_append_c(name, g_ascii_tolower(*at));
            end = name->len;
        } else if (name->len > 0 && strchr("-_.", *at)) {
            g_string_append_c(name, *at);
        } else if (name->len > 0 && name->str[name->len - 1] != '-') {
            g_string_append_c(name, '-');
        }
    }
    g_string_truncate(name, end);
    if (name->len > MAX_NAME_LENGTH)
        shorten(name);
    return g_string_free(name, end == 0);
}
