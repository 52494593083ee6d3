/* A node pool as it is now: its configuration resolved, its nodes, its ledger and what is booked in it. */
#pragma once

#include "bounds.h"
#include "ledger.h"
#include "node_index.h"

struct Pool {
    char *name;
    GTree *nodes;    /* name → Node */
    GTree *quotas;   /* name → TeamQuota, of those that may use it */
    GTree *bookings; /* booking_key → Allocation, so in the order they were booked */
    GTree *reserved; /* those of the bookings that wait for victims, likewise */
    GTree *leaving;  /* and those that are victims */
    GTree *
        first_waiters; /* the first Allocation of each Line that prefers this pool → the line, oldest first */
    int64_t queue_entries;
    int64_t usable_nodes;
    GTree *pinned; /* name → Node, for rollout.h */
    GTree *wave;
    int pinned_by_slots[MAX_MIG_PARTITIONS * MAX_SHARED_CLIENTS +
                        1]; /* how many ready nodes have so many to a GPU */
    NodeIndex node_index;
    GPtrArray *changed_pools; /* the fleet's */
    bool changed;             /* something has happened that may let a waiter go */

    /* While a pool is stale its configuration has changed, and nothing below may be used. */
    bool stale;
    uint64_t generation; /* differs after each rebuild */
    PolicyVersions policy_versions;
    const NodePool *config;
    const Cluster *cluster;
    const AcceleratorSpec *spec;
    const AcceleratorType *type;
    Setup setup;
    int64_t slots_per_gpu; /* that it is charged in: during a rollout, the coarsest that a node has */
    Resources covered;
    Ledger ledger;
    Units leaving_total;
};

Pool *pool_new(const char *name, GPtrArray *changed_pools);
void pool_free(void *data);

/* Resolves the configuration and builds the ledger anew. */
void pool_rebuild(Pool *pool, const Fleet *fleet, uint64_t generation);

/* Has the queue look at the pool when it is next settled. */
void pool_mark_changed(Pool *pool);

/* Each counts something that comes (+1) or goes (−1). */
void pool_count_quota(Pool *pool, const TeamQuota *quota, int sign);
void pool_count_node(Pool *pool, const Node *node, int sign);
void pool_count_booking(Pool *pool, const Allocation *allocation, int sign);

void pool_count_queue_entry(Pool *pool, Account *team, QueueEntry entry, int sign);

static inline void *booking_key(const Allocation *allocation)
{
    return GSIZE_TO_POINTER(allocation->status.booking.revision);
}

static inline Account *pool_team(const Pool *pool, const Allocation *allocation)
{
    return ledger_find(&pool->ledger, allocation->demand.team);
}

/* What a booked allocation counts for, in the pool's present slots. */
Units pool_charge(const Pool *pool, const Allocation *allocation);
Units pool_copy_charge(const Pool *pool, const Allocation *allocation);
/* What one copy of a request would be charged. */
Units pool_copy_size(const Pool *pool, const Amounts *resources);
/* What a quota or a declared capacity says of one resource, or ABSENT. */
int64_t pool_quota_units(const Pool *pool, const Amounts *amounts, Resource resource);

/* The cpu or memory that goes with this many slots. */
int64_t pool_in_proportion(const Pool *pool, int64_t slots, Resource resource);
/* ABSENT if the pool does not say. */
int64_t pool_per_node(const Pool *pool, Resource resource);
/* Whether a rollout has changed the size of slot that it should be charged in. */
bool pool_needs_recharging(const Pool *pool);
Resources covered_resources(const NodePool *config);
