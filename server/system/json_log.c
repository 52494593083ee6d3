#include "json_log.h"

#include "json_out.h"

#include <stdio.h>

static const char *const LOG_LEVEL_NAMES[] = {"debug", "info", "warning", "error", "critical", NULL};

static LogLevel least_logged;

bool log_level_read(const char *name, LogLevel *level)
{
    for (LogLevel each = LOG_DEBUG; name && each <= LOG_ERROR; each++) {
        if (g_ascii_strcasecmp(name, LOG_LEVEL_NAMES[each]) == 0) {
            *level = each;
            return true;
        }
    }
    return !name;
}

GString *log_begin(LogLevel level, const char *message)
{
    if (level < least_logged)
        return NULL;
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    GString *entry = g_string_sized_new(255);
    out_object(entry, NULL);
    out_time(entry, "time", g_get_real_time() / 1000);
    out_text(entry, "level", LOG_LEVEL_NAMES[level]);
    out_text(entry, "message", valid);
    return entry;
}

void log_end(GString *entry)
{
    if (!entry)
        return;
    g_string_append(entry, "}\n");
    (void)fwrite(entry->str, 1, entry->len, stderr);
    g_string_free(entry, TRUE);
}

static void take_message(const char *library, GLogLevelFlags flags, const char *message,
                         G_GNUC_UNUSED void *data)
{
    if (flags & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL))
        log_end(log_begin(LOG_CRITICAL, message));
    else if (flags & G_LOG_LEVEL_WARNING)
        log_end(log_begin(LOG_WARNING, message));
    else if (!library)
        log_end(log_begin(LOG_INFO, message));
}

void log_start(LogLevel least)
{
    least_logged = least;
    g_log_set_default_handler(take_message, NULL);
}
