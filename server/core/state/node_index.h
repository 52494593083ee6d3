/* A pool's nodes with the work that is placed on them, ordered by how much room they have. */
#pragma once

#include "fleet.h"
#include "ledger.h"
#include "policy_versions.h"

/* What a search for victims must know of an allocation, so that it can pass over a host at a glance. */
typedef struct {
    const Allocation *allocation;
    const Account *team;
    int64_t priority;
    int64_t charge; /* in the pool's slots, on all its hosts */
    int64_t slots;  /* in this host's, here */
} EvictableAllocation;

/* An allocation's slots on one of a host's devices. */
typedef struct {
    const Allocation *allocation;
    State state;
    int16_t device;
    int16_t slots;
} DeviceUse;

typedef struct {
    char *name;
    const Node *node;       /* NULL between two changes */
    GPtrArray *allocations; /* each that has a place here, once */
    PolicyVersions policy_versions;

    /* In a pool with placement. A device is a GPU, or a MIG partition of one. */
    bool open; /* to new work */
    int gpus;
    int partitions;
    int clients;
    LIST(DeviceUse) uses;
    int64_t free_slots;                  /* as planned */
    int64_t room;                        /* the same in billionths of a GPU */
    LIST(EvictableAllocation) evictable; /* if it is open */
    Units stranded;                      /* what is held here on devices that do not count towards capacity */
} NodeState;

typedef struct {
    GHashTable *hosts;
    GTree *open; /* Host → itself, least room first */
    Units stranded;
} NodeIndex;

void node_index_init(NodeIndex *node_index);
void node_index_clear(NodeIndex *node_index);

NodeState *node_index_find(const NodeIndex *node_index, const char *node);

void node_index_count_node(Pool *pool, const Node *node, int sign);
void node_index_count_allocation(Pool *pool, const Allocation *allocation, int sign);
/* After the pool's configuration has changed. */
void node_index_rebuild(Pool *pool);
