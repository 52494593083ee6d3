/* The allocations that wait. Those that ask for the same stand in one line, and only the first of a line
 * needs to be decided: whatever stops it stops the rest. */
#pragma once

#include "demand.h"

struct Line {
    const Allocation *first;
    GSequence *members; /* Allocation, oldest first */
    GArray *candidates; /* the pools where it could ever run; NULL while the configuration is changing */
    const Candidate
        *preferred; /* where it holds others back and has its position; NULL if it can never run */
};

Waiting *waiting_new(void);
void waiting_free(Waiting *waiting);

void waiting_add(Waiting *waiting, const Fleet *fleet, const Allocation *allocation);
void waiting_remove(Waiting *waiting, const Allocation *allocation);
const Line *waiting_line_of(const Waiting *waiting, const Allocation *allocation);

/* Lines point into the ledgers, so they are withdrawn before the configuration changes and enrolled after. */
void waiting_withdraw(Waiting *waiting);
void waiting_enrol(Waiting *waiting, const Fleet *fleet);
