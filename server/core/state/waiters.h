/* The allocations that wait. Those that ask for the same stand in one line, and only the first of a line
 * needs to be decided: whatever stops it stops the rest. */
#pragma once

#include "demand.h"

struct WaiterClass {
    const Allocation *first;
    GSequence *members; /* Allocation, oldest first */
    GArray *candidates; /* the pools where it could ever run; NULL while the configuration is changing */
    const Candidate
        *preferred; /* where it holds others back and has its position; NULL if it can never run */
};

Waiters *waiters_new(void);
void waiters_free(Waiters *waiting);

void waiters_add(Waiters *waiting, const Fleet *fleet, const Allocation *allocation);
void waiters_remove(Waiters *waiting, const Allocation *allocation);
const WaiterClass *waiters_class_of(const Waiters *waiting, const Allocation *allocation);

/* Lines point into the ledgers, so they are withdrawn before the configuration changes and enrolled after. */
void waiters_withdraw(Waiters *waiting);
void waiters_enrol(Waiters *waiting, const Fleet *fleet);
