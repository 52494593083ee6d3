/* Wakes a thread from its sleep, or from a call to the server. It stays pending until it is waited for. */
#pragma once

#include <stdbool.h>

typedef struct {
    int descriptor; /* readable while one is pending */
} Wakeup;

#define WAKEUP_FOREVER (-1)

Wakeup wakeup_open(void);
void wakeup_close(Wakeup wakeup);
void wakeup_send(Wakeup wakeup);

/* Whether one was sent in time. */
bool wakeup_wait(Wakeup wakeup, int milliseconds);
