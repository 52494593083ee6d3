/* A total that callers share, such as the bytes of unsent answers. One caller may have only a part of it, so
 * that it cannot lock the others out. Any thread may use it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Budget Budget;

Budget *budget_new(size_t total, size_t share);
void budget_free(Budget *budget);

/* What one request has taken. Starts zeroed. */
typedef struct {
    Budget *budget;
    const char *caller;
    size_t amount;
} Charge;

/* Whether neither the total nor the caller's share is used up. What is taken then may pass them, so that
 * nothing is too large ever to be served. */
bool budget_has_room(Budget *budget, const char *caller);
/* The same for the share alone. */
bool budget_has_share(Budget *budget, const char *caller);
/* Adds to a charge, with room or without. `caller` must outlive it. */
void budget_take(Budget *budget, const char *caller, size_t amount, Charge *charge);
/* Gives it all back. */
void charge_clear(Charge *charge);
