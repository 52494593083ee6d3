#include "backoff.h"

#include <glib.h>

int backoff_next(Backoff *backoff)
{
    backoff->current =
        CLAMP(backoff->current * 2, backoff->first_milliseconds, backoff->longest_milliseconds);
    return g_random_int_range(backoff->current / 2, backoff->current + 1);
}

void backoff_reset(Backoff *backoff)
{
    backoff->current = 0;
}
