/* When each node was last heard from, and which policy it had. Heartbeats take no revision, so this is only
 * in memory. */
#pragma once

#include "fleet.h"

typedef struct Presence Presence;

Presence *presence_new(void);
void presence_free(Presence *presence);

typedef struct {
    Time last_seen; /* 0 if not since the server started */
    char *applied_version;
} Sighting;

void sighting_clear(Sighting *sighting);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sighting, sighting_clear)

void presence_note(Presence *presence, const Node *node, const char *applied_version, Time now);
Sighting presence_of(Presence *presence, const Node *node);

/* A new array of the ready nodes that have been silent for their cluster's timeout. Silence counts only from
 * `reachable_since`, so that a restart of the server does not mark the fleet dead. */
GPtrArray *presence_silent_nodes(Presence *presence, const Fleet *fleet, Time reachable_since, Time now);
