/* A pool's nodes with the work that is placed on them, ordered by how much room they have. */
#pragma once

#include "fleet.h"

typedef struct {
    char *name;
    const Node *node;       /* NULL between two changes */
    GPtrArray *allocations; /* each that has a place here, once */

    /* In a pool with placement. A device is a GPU, or a MIG partition of one. */
    bool open; /* to new work */
    int gpus;
    int partitions;
    int clients;
    int64_t room;   /* billionths of a GPU, as planned */
    Units stranded; /* what is held here on devices that do not count towards capacity */
} Host;

typedef struct {
    GHashTable *hosts;
    GTree *open; /* Host → itself, least room first */
    Units stranded;
} Floor;

void floor_init(Floor *floor);
void floor_clear(Floor *floor);

Host *floor_host(const Floor *floor, const char *node);

void floor_count_node(Pool *pool, const Node *node, int sign);
void floor_count_allocation(Pool *pool, const Allocation *allocation, int sign);
/* After the pool's configuration has changed. */
void floor_rebuild(Pool *pool);
