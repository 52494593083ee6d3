/* The signals that `allot run` passes on, read from a descriptor. */
#pragma once

#include <stdbool.h>

/* Blocks them, and gives the descriptor, or -1. Call it before any thread starts. */
int signals_open(void);

/* The next one that has arrived, or 0. */
int signals_next(int descriptor);

bool signal_asks_to_end(int number);

/* Does what Ctrl-Z would, had SIGTSTP not been blocked, and returns once this process is continued. */
void signals_suspend(bool whole_group);

/* Undoes, in a child about to exec, what allot has done to its signals. */
void signals_reset(void);
