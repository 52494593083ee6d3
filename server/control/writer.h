/* The one thread that changes the fleet. It takes all the writes that are waiting, decides them in order
 * against a fleet of its own, and commits them together; between commits it follows what other servers
 * commit. */
#pragma once

#include "control.h"
#include "leadership.h"
#include "replica.h"

typedef struct Writer Writer;

/* All of these must outlive it. */
Writer *writer_start(const ControlSettings *settings, Replica *replica, Heartbeats *heartbeats,
                     const Leadership *leadership);
void writer_stop(Writer *writer);

/* One without `run` only waits until the readers' fleet has all that was committed before. */
void writer_submit(Writer *writer, Write write);
