/* The one thread that changes the fleet. It takes all the writes that are waiting, decides them in order
 * against a fleet of its own, and commits them together; between commits it follows what other servers
 * commit. */
#pragma once

#include "control.h"

typedef struct Writer Writer;

/* Takes the store and the fleet, which is as of `head`. */
Writer *writer_start(Store *store, Fleet *fleet, Head head, View *view, Presence *presence);
void writer_stop(Writer *writer);

void writer_submit(Writer *writer, Write write);
bool writer_is_current(const Writer *writer);
