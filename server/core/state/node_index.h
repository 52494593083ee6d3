/* A pool's nodes with the work that is placed on them, ordered by how much room they have. */
#pragma once

#include "node_state.h"

typedef struct Pool Pool;

typedef struct {
    const NodeState *node; /* only to tell it from others: it may be gone */
    Room before;
    Room after;
} RoomChange;

typedef struct {
    GHashTable *by_name;
    GTree *open; /* NodeState → itself, least room first */
    /* Three lists in one order. The rooms lie side by side, so that 10,000 are read in microseconds. */
    GPtrArray *nodes;
    GArray *rooms;
    GArray *rooms_when_empty;
    GArray *changes; /* RoomChange, one a node, since the queue last took them; NULL until it asks */
    Units stranded;
} NodeIndex;

void node_index_init(NodeIndex *index);
void node_index_clear(NodeIndex *index);

NodeState *node_index_find(const NodeIndex *index, const char *node);
/* The most copies that could fit in some rooms; it stops counting at `enough`. */
int64_t rooms_copies(const GArray *rooms, const Units *copy, int64_t enough);

void node_index_count_node(Pool *pool, const Node *node, int sign);
void node_index_count_allocation(Pool *pool, const Allocation *allocation, int sign);
/* After the pool's configuration has changed. */
void node_index_rebuild(Pool *pool);
