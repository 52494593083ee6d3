/* Pauses between attempts that double, with jitter so that a fleet does not come back all at once. */
#pragma once

typedef struct {
    int first_milliseconds;
    int longest_milliseconds;
    int current; /* 0 before the first failure */
} Backoff;

/* Milliseconds to wait after one more failure: between half of the current pause and all of it. */
int backoff_next(Backoff *backoff);
void backoff_reset(Backoff *backoff);
