/* allot's clock, by which every deadline and all usage are counted. It begins as the first server's wall
 * clock, and from then on counts elapsed time, so that no step of a machine's clock moves it. The leader
 * leaves its reading in the database, and the other servers, and the next to start, take it from there. */
#pragma once

#include "store.h"

Time clock_now(void);
/* How far it is ahead of this machine's wall clock. */
Time clock_offset(void);

/* Takes the time from the database or, with `from_machine`, from this machine; that fails while another
 * server runs. Call it before any thread starts. */
bool clock_start(Store *store, bool from_machine, GError **error);

/* Brings it nearer to the leader's clock or, on the leader, to the wall clock. `reading` was asked for at
 * `asked_at` and has just come. For one thread. */
void clock_adjust(const ClockReading *reading, Time asked_at, bool leads);
