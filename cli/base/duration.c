#include "duration.h"

#include <glib.h>

/* 0 if it is none. Only lower case will do, since 1M is a month to many. */
static int64_t unit_seconds(char letter)
{
    static const struct {
        char letter;
        int64_t seconds;
    } UNITS[] = {{'s', 1}, {'m', 60}, {'h', 3600}, {'d', 86400}, {'w', 604800}};
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++)
        if (UNITS[i].letter == letter)
            return UNITS[i].seconds;
    return 0;
}

bool duration_parse(const char *text, int64_t *seconds)
{
    *seconds = 0;
    do {
        char *unit = NULL;
        guint64 count = g_ascii_strtoull(text, &unit, 10);
        int64_t length = 0;
        if (!g_ascii_isdigit(*text) || unit_seconds(*unit) == 0 ||
            __builtin_mul_overflow(count, unit_seconds(*unit), &length) ||
            __builtin_add_overflow(*seconds, length, seconds))
            return false;
        text = unit + 1;
    } while (*text);
    return true;
}
