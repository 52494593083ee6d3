/* When each node was last heard from, and which policy it had. Heartbeats take no revision, so servers
 * keep them in memory, and tell each other in batches. */
#pragma once

#include "store.h"

#define PRESENCE_EXCHANGE_MILLISECONDS 500

typedef struct Presence Presence;

Presence *presence_new(void);
void presence_free(Presence *presence);

typedef struct {
    Time last_seen; /* 0 if never */
    char *applied_version;
} Sighting;

void sighting_clear(Sighting *sighting);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sighting, sighting_clear)

void presence_note(Presence *presence, const Node *node, const char *applied_version, Time now);
Sighting presence_of(Presence *presence, const Node *node);

/* Saves what this server has heard, and learns what the others have. For one thread. */
void presence_exchange(Presence *presence, Store *store);

/* A new array of the ready nodes that have been silent for their cluster's timeout. Silence counts only from
 * `reachable_since`, so that a restart of the server does not mark the fleet dead, and only until the last
 * exchange. */
GPtrArray *presence_silent_nodes(Presence *presence, const Fleet *fleet, Time reachable_since);
/* Nodes come and go with autoscaling, and their sightings would pile up. */
void presence_forget_deleted(Presence *presence, const Fleet *fleet);
