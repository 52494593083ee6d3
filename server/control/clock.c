#include "clock.h"

#include <stdatomic.h>
#include <time.h>

/* Clocks that are nearer than this agree. */
#define TOLERANCE SECOND
/* The leader's clock runs at most this much fast or slow, and a follower's twice that, to keep up. */
#define SLEW_PERCENT 1
/* One odd reading may come from a leader that paused between looking at its clock and saving it. */
#define READINGS_BEFORE_A_STEP 3

static _Atomic gint64 time_at_boot; /* in microseconds, like all below */
static gint64 adjusted_at;
static int disagreements;
static bool warned;

/* Unlike the monotonic clock, it goes on while the machine sleeps. */
static gint64 since_boot(void)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

static Time wall_time(void)
{
    return g_get_real_time() / 1000;
}

Time clock_now(void)
{
    return (time_at_boot + since_boot()) / 1000;
}

Time clock_offset(void)
{
    return (time_at_boot + since_boot() - g_get_real_time()) / 1000;
}

/* While no server ran, either clock may have been stepped. The one by which less time has passed cuts no
 * grace period short; one by which time has run backwards is wrong. */
static Time time_to_resume(const ClockReading *reading)
{
    Time by_database = reading->leader_time + MAX(0, reading->age);
    Time by_machine = wall_time();
    if (by_machine < reading->leader_time || reading->is_led)
        return by_database;
    return reading->age < 0 ? by_machine : MIN(by_database, by_machine);
}

bool clock_start(Store *store, bool from_machine, GError **error)
{
    ClockReading reading = {0};
    if (!store_read_clock(store, &reading, error))
        return false;
    if (from_machine && reading.is_led && reading.leader_time) {
        g_set_error(error, STORE_ERROR, STORE_REFUSED,
                    "--set-clock needs the other servers to have stopped, but one still leads");
        return false;
    }
    gint64 now = from_machine || !reading.leader_time ? g_get_real_time() : time_to_resume(&reading) * 1000;
    adjusted_at = since_boot();
    time_at_boot = now - adjusted_at;
    return store_forget_future(store, clock_now(), error);
}

static void slew(Time error, gint64 elapsed, int percent)
{
    gint64 most = elapsed * percent / 100;
    time_at_boot += CLAMP(error * 1000, -most, most);
}

static void follow_leader(const ClockReading *reading, Time asked_at, gint64 elapsed)
{
    /* An older one is from a leader that is gone, or from before a step of the database's clock. */
    if (!reading->leader_time || reading->age < 0 || reading->age > TOLERANCE)
        return;
    Time leader = reading->leader_time + reading->age;
    Time now = clock_now();
    Time error = leader - CLAMP(leader, asked_at, now);
    disagreements = ABS(error) > TOLERANCE ? disagreements + 1 : 0;
    if (disagreements >= READINGS_BEFORE_A_STEP)
        time_at_boot += error * 1000;
    else
        slew(error, elapsed, 2 * SLEW_PERCENT);
}

void clock_adjust(const ClockReading *reading, Time asked_at, bool leads)
{
    gint64 now = since_boot();
    gint64 elapsed = MIN(now - adjusted_at, G_USEC_PER_SEC);
    adjusted_at = now;
    /* The wall clock is believed only while the database's bears it out. */
    if (leads && ABS(wall_time() - reading->database_time) <= TOLERANCE)
        slew(-clock_offset(), elapsed, SLEW_PERCENT);
    else if (!leads)
        follow_leader(reading, asked_at, elapsed);

    Time offset = clock_offset();
    if (ABS(offset) > 2 * TOLERANCE && !warned)
        g_warning("this machine's clock is %" G_GINT64_FORMAT
                  " seconds %s allot's, which deadlines and usage go by",
                  ABS(offset) / SECOND, offset > 0 ? "behind" : "ahead of");
    warned = ABS(offset) > (warned ? TOLERANCE : 2 * TOLERANCE);
}
