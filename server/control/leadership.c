#include "leadership.h"

#include "clock.h"

Time leadership_since(const Leadership *leadership)
{
    return g_get_monotonic_time() < leadership->until ? leadership->since : 0;
}

void leadership_try_acquire(Leadership *leadership, Store *store)
{
    /* Counted from before the database does, so it ends here before another server can take it. */
    gint64 until = g_get_monotonic_time() + LEADERSHIP_MILLISECONDS * 1000L;
    bool leads = false;
    Time asked_at = clock_now();
    ClockReading reading;
    if (!store_lead(store, LEADERSHIP_MILLISECONDS, asked_at, &leads, &reading, NULL))
        return;
    clock_adjust(&reading, asked_at, leads);
    if (leads && !leadership_since(leadership)) {
        leadership->since = clock_now();
        g_message("this server now delivers webhooks and runs timers");
    } else if (!leads && leadership->until) {
        g_message("another server now delivers webhooks and runs timers");
    }
    leadership->until = leads ? until : 0;
}

void leadership_resign(Leadership *leadership, Store *store)
{
    bool led = leadership_since(leadership) != 0;
    leadership->until = 0;
    if (led)
        store_lead(store, 0, clock_now(), &led, &(ClockReading){0}, NULL);
}
