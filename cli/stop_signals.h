/* The signals that a long-running command waits for in its main thread: SIGINT, SIGTERM and perhaps SIGHUP.
 */
#pragma once

#include <stdbool.h>

/* Call it before any thread starts. */
void stop_signals_block(bool with_hangup);
/* The signal, or 0 if none came in time. */
int stop_signals_await(int seconds);
