/* One run of the command, from its admission until nothing is left of it. */
#pragma once

#include "run_allocation.h"

typedef struct {
    int status;
    bool evicted;   /* it was stopped for other work, so it may be unfinished whatever its status */
    bool cancelled; /* the user asked it to end */
} AttemptResult;

/* The allocation is admitted and has just been renewed. Its `interrupt` is an epoll set that holds `signals`.
 */
AttemptResult attempt_run(RunAllocation *allocation, int signals, char **arguments, char **environment);
