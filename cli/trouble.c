#include "trouble.h"

#include "bounds.h"

#include <stdbool.h>

#define MOST_BYTES_IN_A_CHARACTER 4

static bool is_repeated(const char *before, const char *cause)
{
    const char *details = strstr(cause, ": ");
    return details ? strncmp(before, cause, (size_t)(details - cause) + 1) == 0 : g_str_equal(before, cause);
}

void trouble_note(Trouble *trouble, const char *cause)
{
    if (trouble->cause && cause && is_repeated(trouble->cause, cause))
        return;
    if (trouble->cause && !cause)
        g_message("%s works again", trouble->activity);
    trouble_clear(trouble);
    if (!cause)
        return;
    g_autofree char *valid = g_utf8_make_valid(cause, -1);
    trouble->cause = g_utf8_substring(
        valid, 0, MIN(g_utf8_strlen(valid, -1), MAX_TEXT_LENGTH / MOST_BYTES_IN_A_CHARACTER));
    g_message("%s failed: %s", trouble->activity, trouble->cause);
}

void trouble_clear(Trouble *trouble)
{
    g_clear_pointer(&trouble->cause, g_free);
}
