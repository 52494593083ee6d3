/* A thread for what a server does by the clock, beside its writes: it tries to lead, shares heartbeats
 * with the other servers and, while it leads, has old rows trimmed and past days added up. */
#pragma once

#include "control.h"
#include "leadership.h"
#include "replica.h"
#include "workers.h"

typedef struct Maintenance Maintenance;

/* Runs once before it returns, so that a lone server leads from its start. */
Maintenance *maintenance_start(const ControlSettings *settings, Leadership *leadership,
                               Heartbeats *heartbeats, const Replica *replica, Workers *queries);
/* Gives up the leadership. Stop `queries` next, and only then free it. */
void maintenance_stop(Maintenance *maintenance);
void maintenance_free(Maintenance *maintenance);
