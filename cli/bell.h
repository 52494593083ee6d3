/* Wakes a thread from its sleep, or from a call to the server. A ring is kept until it is heard. */
#pragma once

#include <stdbool.h>

typedef struct {
    int descriptor; /* readable once rung */
} Bell;

#define BELL_FOREVER (-1)

Bell bell_open(void);
void bell_close(Bell bell);
void bell_ring(Bell bell);

/* Whether it rang in time. */
bool bell_wait(Bell bell, int milliseconds);
