/* A node pool as it is now: its configuration resolved, its nodes, its ledger and what is booked in it. */
#pragma once

#include "fleet.h"
#include "ledger.h"

struct Pool {
    char *name;
    GTree *nodes;    /* name → Node */
    GTree *bookings; /* Allocation → itself, in the order they were booked */
    GTree *reserved; /* those of the bookings that wait for victims, likewise */
    GTree *leaving;  /* and those that are victims */
    GTree *firsts;   /* the first Allocation of each Line that prefers this pool → the line, oldest first */
    int64_t tickets;
    int64_t usable_nodes;
    GPtrArray *unsettled_pools; /* the fleet's */
    bool unsettled;             /* something has happened that may let a waiter go */

    /* While a pool is stale its configuration has changed, and nothing below may be used. */
    bool stale;
    uint64_t generation; /* differs after each rebuild */
    const NodePool *config;
    const Cluster *cluster;
    const AcceleratorSpec *spec;
    const AcceleratorType *type;
    Sharing sharing;
    int64_t slots_per_gpu;
    Resources covered;
    Ledger ledger;
    Units leaving_total;
};

Pool *pool_new(const char *name, GPtrArray *unsettled_pools);
void pool_free(void *data);

/* Resolves the configuration and builds the ledger anew. */
void pool_rebuild(Pool *pool, const Fleet *fleet, uint64_t generation);

void pool_add_node(Pool *pool, const Node *node);
void pool_remove_node(Pool *pool, const Node *node);
void pool_add_booking(Pool *pool, const Allocation *allocation);
void pool_remove_booking(Pool *pool, const Allocation *allocation);

void pool_count_ticket(Pool *pool, Account *team, Ticket ticket, int sign);

/* What a booked allocation counts for, in the pool's present slots. */
Units pool_charge(const Pool *pool, const Allocation *allocation);
/* What one copy of a request would be charged. */
Units pool_copy_size(const Pool *pool, const Amounts *resources);
/* What a quota or a declared capacity says of one resource, or ABSENT. */
int64_t pool_quota_units(const Pool *pool, const Amounts *amounts, Resource resource);

int64_t sharing_partitions(const Sharing *sharing, const AcceleratorType *type);
int64_t sharing_slots_per_gpu(const Sharing *sharing, const AcceleratorType *type);
Resources covered_resources(const NodePool *config);
bool pool_installs_drivers(const Pool *pool);
