/* The log of a server or a controller: a line of JSON on standard error for each entry. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR, LOG_CRITICAL } LogLevel;

/* Leaves `*level` alone if `name` is NULL. False if it is not a level that may be asked for. */
bool log_level_read(const char *name, LogLevel *level);
#define LOG_LEVEL_CHOICES "debug, info, warning or error"

/* Also takes over g_message and g_warning. Call it once, before any thread starts. */
void log_start(LogLevel least);

/* An open JSON object that more members may be added to; NULL if this level is not logged. */
GString *log_begin(LogLevel level, const char *message);
void log_end(GString *entry);
