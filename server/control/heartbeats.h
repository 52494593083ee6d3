/* When each node was last heard from, and which policy it had. Heartbeats take no revision, so servers
 * keep them in memory, and tell each other in batches. */
#pragma once

#include "store.h"

#define HEARTBEAT_EXCHANGE_MILLISECONDS 500

typedef struct Heartbeats Heartbeats;

Heartbeats *heartbeats_new(void);
void heartbeats_free(Heartbeats *heartbeats);

typedef struct {
    Time last_seen; /* 0 if never */
    char *applied_version;
} LastHeartbeat;

void last_heartbeat_clear(LastHeartbeat *last);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LastHeartbeat, last_heartbeat_clear)

void heartbeats_record(Heartbeats *heartbeats, const Node *node, const char *applied_version, Time now);
LastHeartbeat heartbeats_last(Heartbeats *heartbeats, const Node *node);

/* Saves what this server has heard, and learns what the others have. For one thread. */
void heartbeats_exchange(Heartbeats *heartbeats, Store *store);

/* A new array of the ready nodes that have been silent for their cluster's timeout. Silence counts only from
 * `reachable_since`, so that a restart of the server does not mark the fleet dead, and only until the last
 * exchange. */
GPtrArray *heartbeats_silent_nodes(Heartbeats *heartbeats, const Fleet *fleet, Time reachable_since);
/* Nodes come and go with autoscaling, and their entries would pile up. */
void heartbeats_forget_deleted(Heartbeats *heartbeats, const Fleet *fleet);
