#include "failure_log.h"

#include "bounds.h"

#include <stdbool.h>

#define MOST_BYTES_IN_A_CHARACTER 4

static bool is_repeated(const char *before, const char *cause)
{
    const char *details = strstr(cause, ": ");
    return details ? strncmp(before, cause, (size_t)(details - cause) + 1) == 0 : g_str_equal(before, cause);
}

void failure_log_note(FailureLog *failures, const char *cause)
{
    if (failures->cause && cause && is_repeated(failures->cause, cause))
        return;
    if (failures->cause && !cause)
        g_message("%s works again", failures->activity);
    failure_log_clear(failures);
    if (!cause)
        return;
    g_autofree char *valid = g_utf8_make_valid(cause, -1);
    failures->cause = g_utf8_substring(
        valid, 0, MIN(g_utf8_strlen(valid, -1), MAX_TEXT_LENGTH / MOST_BYTES_IN_A_CHARACTER));
    g_message("%s failed: %s", failures->activity, failures->cause);
}

void failure_log_clear(FailureLog *failures)
{
    g_clear_pointer(&failures->cause, g_free);
}
