/* The room on one node, device by device, and how a copy is seated in it. */
#pragma once

#include "bounds.h"
#include "demand.h"

#define MAX_DEVICES (MAX_GPUS_PER_NODE * MAX_MIG_PARTITIONS)

/* Whose places count as taken. By default, as planned: reservations' do, and victims' do not. */
typedef struct {
    bool present; /* victims' do too, so that what is free can be used now */
    bool without_reservations;
    bool ignoring_busy;
    bool vacant;               /* nobody's do */
    GHashTable *gone;          /* a set of Allocation whose do not; may be NULL */
    const Allocation *moving;  /* one more such */
    const Allocation *staying; /* a victim whose do */
} OccupancyFilter;

typedef struct {
    const NodeState *host;
    int devices;
    int16_t free[MAX_DEVICES]; /* slots; below 0 if more are given out than there are */
    Units spare;               /* cpu and memory */
} NodeFreeSpace;

void free_space_measure(NodeFreeSpace *space, const Pool *pool, const NodeState *host,
                        const OccupancyFilter *filter);
int64_t free_space_slots(const NodeFreeSpace *space);

/* The slots of this host that a copy takes; during a rollout they may be finer than the pool's. */
int64_t host_slots(const Candidate *candidate, const NodeState *host);

bool free_space_has_room(const NodeFreeSpace *space, const Candidate *candidate);
/* Takes the room for one copy, and fills in `place` unless that is NULL. False if it does not fit. A copy
 * gets whole devices and at most one part of another, on the fullest GPUs that have the room. */
bool free_space_take(NodeFreeSpace *space, const Candidate *candidate, Place *place);

/* Whether a copy would have to start on a GPU that is wholly free. */
bool free_space_needs_fresh_gpu(const NodeFreeSpace *space, const Candidate *candidate);

/* The index in `free` of a seat's device; −1 if the node no longer has it. */
int share_device(const NodeState *host, const DeviceShare *share);
