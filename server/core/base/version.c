#include "version.h"

#include "list.h"

#define MAX_DIGITS 9

bool version_is_known(const char *text)
{
    for (; text; text++) {
        size_t digits = strspn(text, "0123456789");
        if (digits == 0 || digits > MAX_DIGITS)
            return false;
        text += digits;
        if (*text != '.')
            return *text == '\0';
    }
    return false;
}

static guint64 next_number(const char **text)
{
    char *end = NULL;
    guint64 number = g_ascii_strtoull(*text, &end, 10);
    *text = end + (*end == '.');
    return number;
}

int version_compare(const char *left, const char *right)
{
    while (*left || *right) {
        guint64 mine = next_number(&left);
        guint64 theirs = next_number(&right);
        if (mine != theirs)
            return COMPARE(mine, theirs);
    }
    return 0;
}
