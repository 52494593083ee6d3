/* The core has no clock, so it bounds its searches by counting steps, of about 100 ns each. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

/* By this thread, ever; a budget is a difference between two readings. */
extern _Thread_local int64_t steps_taken;

typedef enum { BUDGET_VICTIMS, BUDGET_QUEUE, BUDGET_COUNT } StepBudget;
/* How often each has run out, for the metrics. */
extern atomic_int_fast64_t searches_cut_short[BUDGET_COUNT];
