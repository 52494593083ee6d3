/* Why something that is tried over and over is failing. It is logged when it starts and when it ends. */
#pragma once

#include <glib.h>

typedef struct {
    const char *activity;
    char *cause; /* NULL while all is well; else UTF-8 that fits in a heartbeat */
} FailureLog;

/* While a cause stays the same up to its first ": ", its first wording is kept. The details that follow often
 * hold a time or a process id, and each new wording in a heartbeat would cost the server a revision. */
void failure_log_note(FailureLog *failures, const char *cause);
void failure_log_clear(FailureLog *failures);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FailureLog, failure_log_clear)
