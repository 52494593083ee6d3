/* A thread for what a server does by the clock, beside its writes: it seeks the leadership, shares heartbeats
 * with the other servers and, while it leads, has old rows trimmed and past days added up. */
#pragma once

#include "control.h"
#include "leadership.h"
#include "replica.h"
#include "workers.h"

typedef struct Chores Chores;

/* Does a first round before it returns, so that a lone server leads from its start. */
Chores *chores_start(const ControlSettings *settings, Leadership *leadership, Presence *presence,
                     const Replica *replica, Workers *queries);
/* Gives up the leadership. Stop `queries` next, and only then free it. */
void chores_stop(Chores *chores);
void chores_free(Chores *chores);
