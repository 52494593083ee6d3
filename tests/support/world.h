/* A fleet and a clock for tests of the core, driven by lines of YAML. */
#pragma once

#include "lifecycle.h"

#include <jansson.h>

typedef struct {
    Fleet *fleet;
    Transaction transaction; /* all the changes since world_forget */
    Problems problems;       /* of the last write */
    GString *text;           /* what the last call returned */
} World;

/* With the catalogue, and an accelerator spec `node` of 8 H100s. */
World *world_new(void);
void world_free(World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)

/* Drops the record of changes, so that a long run does not grow. */
void world_forget(World *world);

bool world_try(World *world, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Aborts if it is refused. */
void world_apply(World *world, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool world_delete(World *world, Kind kind, const char *name);
/* "POINTER: DETAIL" for each error or warning of the last write, a line each. */
const char *world_errors(World *world);
const char *world_warnings(World *world);

/* A pool `p` of this many GPUs. */
void world_pool(World *world, int gpus);
/* A quota in `p`. `more` is further fields, such as "parent: g". */
void world_team(World *world, const char *name, int gpus, const char *more);

/* A resolved request, from its fields. */
Allocation *world_request(World *world, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The decision in short: "ADMIT p BORROWING", "PREEMPT p RECLAIMING x y", "WAIT NO_IDLE_QUOTA". */
const char *world_decide(World *world, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *world_reason(World *world, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The slots that a team could take in `p`. */
int64_t world_available(World *world, const char *team);

/* Allocates as the API does. NULL if it is refused. */
const Allocation *world_submit(World *world, const Allocation *request);
const Allocation *world_ask(World *world, const char *name, const char *team, int gpus, const char *more);
void world_release(World *world, const char *name);
const Allocation *world_get(World *world, const char *name);
/* The name of its state, or "reserved" or "ended". */
const char *world_state(World *world, const char *name);
/* A heartbeat with these fields. */
void world_report(World *world, const char *node, const char *fields);
/* Moves the clock on, and fires each timer at its time. */
void world_pass(World *world, Time duration);

/* Schedules until nothing is left to do. */
void schedule_fully(Transaction *transaction);

/* The revision, type and subject of each change, in a new string. */
char *changes_describe(const GArray *changes);

/* Every object in its stored form, and every account: equal for two fleets only if they are the same. */
char *fleet_describe(const Fleet *fleet);

/* Another fleet with the same objects, shared by reference. */
Fleet *fleet_copy(const Fleet *fleet);
