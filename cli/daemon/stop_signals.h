/* The signals that a long-running command waits for in its main thread: SIGINT, SIGTERM and perhaps SIGHUP.
 */
#pragma once

#include <stdbool.h>

/* Call it before any thread starts. */
void stop_signals_block(bool with_hangup);
/* The signal, or 0 if none came in time. */
int stop_signals_await(int seconds);
/* Returns at a signal to stop. Until then it gives freed memory back, and reloads any certificate on SIGHUP
 * and once a minute. */
void stop_signals_serve(const char *certificate_path, const char *key_path, bool stops_on_hangup);
