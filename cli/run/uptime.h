/* The clock of every deadline on this machine: milliseconds that nobody sets, and that pass while it sleeps.
 */
#pragma once

#include <stdint.h>
#include <time.h>

typedef int64_t Uptime;

#define UPTIME_SECOND INT64_C(1000)
#define UPTIME_NEVER INT64_MAX

static inline Uptime uptime_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return now.tv_sec * UPTIME_SECOND + now.tv_nsec / 1000000;
}
