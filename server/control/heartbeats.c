#include "heartbeats.h"

#include "clock.h"
#include "lock.h"
#include "pool.h"

/* For a save that began before the last exchange and was committed after it. */
#define EXCHANGE_OVERLAP (2 * SECOND)

DECLARE_LOCK(lock);
struct Heartbeats {
    pthread_mutex_t lock;
    GHashTable *by_node GUARDED_BY(lock);  /* a node's uid → LastHeartbeat */
    GHashTable *unshared GUARDED_BY(lock); /* a set of uids */
    Time exchanged_at GUARDED_BY(lock);
};

void last_heartbeat_clear(LastHeartbeat *last)
{
    g_clear_pointer(&last->applied_version, g_free);
}

static void last_heartbeat_free(void *last)
{
    last_heartbeat_clear(last);
    g_free(last);
}

Heartbeats *heartbeats_new(void)
{
    Heartbeats *heartbeats = g_new(Heartbeats, 1);
    *heartbeats = (Heartbeats){PTHREAD_MUTEX_INITIALIZER,
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, last_heartbeat_free),
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), 0};
    return heartbeats;
}

void heartbeats_free(Heartbeats *heartbeats) NO_LOCK_ANALYSIS
{
    g_hash_table_unref(heartbeats->by_node);
    g_hash_table_unref(heartbeats->unshared);
    g_free(heartbeats);
}

static LastHeartbeat *find_or_add(Heartbeats *heartbeats, const char *uid) REQUIRES(lock)
{
    LastHeartbeat *last = g_hash_table_lookup(heartbeats->by_node, uid);
    if (!last)
        g_hash_table_insert(heartbeats->by_node, g_strdup(uid), last = g_new0(LastHeartbeat, 1));
    return last;
}

void heartbeats_record(Heartbeats *heartbeats, const Node *node, const char *applied_version, Time now)
{
    LOCK(heartbeats, lock);
    LastHeartbeat *last = find_or_add(heartbeats, node->meta.uid);
    last->last_seen = now;
    text_set(&last->applied_version, applied_version);
    g_hash_table_add(heartbeats->unshared, g_strdup(node->meta.uid));
    UNLOCK(heartbeats, lock);
}

static Time exchanged_at(Heartbeats *heartbeats)
{
    LOCK(heartbeats, lock);
    Time time = heartbeats->exchanged_at;
    UNLOCK(heartbeats, lock);
    return time;
}

static GArray *take_unshared(Heartbeats *heartbeats, Time now)
{
    GArray *ours = shared_heartbeats_new();
    LOCK(heartbeats, lock);
    GHashTableIter each;
    void *uid;
    for (g_hash_table_iter_init(&each, heartbeats->unshared); g_hash_table_iter_next(&each, &uid, NULL);) {
        const LastHeartbeat *last = find_or_add(heartbeats, uid);
        SharedHeartbeat shared = {uid, g_strdup(last->applied_version), now - last->last_seen};
        g_array_append_val(ours, shared);
        g_hash_table_iter_steal(&each);
    }
    UNLOCK(heartbeats, lock);
    return ours;
}

void heartbeats_exchange(Heartbeats *heartbeats, Store *store)
{
    Time now = clock_now();
    g_autoptr(GArray) ours = take_unshared(heartbeats, now);
    g_autoptr(GArray) theirs = shared_heartbeats_new();
    bool exchanged = store_exchange_heartbeats(
        store, ours, ABS(now - exchanged_at(heartbeats)) + EXCHANGE_OVERLAP, theirs, NULL);

    LOCK(heartbeats, lock);
    for (guint i = 0; !exchanged && i < ours->len; i++)
        g_hash_table_add(heartbeats->unshared, g_strdup(g_array_index(ours, SharedHeartbeat, i).node_uid));
    for (guint i = 0; i < theirs->len; i++) {
        const SharedHeartbeat *shared = &g_array_index(theirs, SharedHeartbeat, i);
        LastHeartbeat *last = find_or_add(heartbeats, shared->node_uid);
        if (now - shared->age > last->last_seen) {
            last->last_seen = now - shared->age;
            text_set(&last->applied_version, shared->applied_version);
        }
    }
    if (exchanged)
        heartbeats->exchanged_at = now;
    UNLOCK(heartbeats, lock);
}

LastHeartbeat heartbeats_last(Heartbeats *heartbeats, const Node *node)
{
    LOCK(heartbeats, lock);
    const LastHeartbeat *known = g_hash_table_lookup(heartbeats->by_node, node->meta.uid);
    LastHeartbeat copy =
        known ? (LastHeartbeat){known->last_seen, g_strdup(known->applied_version)} : (LastHeartbeat){0};
    UNLOCK(heartbeats, lock);
    return copy;
}

void heartbeats_forget_deleted(Heartbeats *heartbeats, const Fleet *fleet)
{
    GTree *nodes = fleet_objects(fleet, KIND_NODE);
    LOCK(heartbeats, lock);
    if (g_hash_table_size(heartbeats->by_node) > 2 * (guint)g_tree_nnodes(nodes)) {
        g_autoptr(GHashTable) all = heartbeats->by_node;
        heartbeats->by_node = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, last_heartbeat_free);
        void *uid;
        void *last;
        FOR_EACH_NODE (node, nodes)
            if (g_hash_table_steal_extended(all, ((const Object *)g_tree_node_value(node))->uid, &uid, &last))
                g_hash_table_insert(heartbeats->by_node, uid, last);
    }
    UNLOCK(heartbeats, lock);
}

GPtrArray *heartbeats_silent_nodes(Heartbeats *heartbeats, const Fleet *fleet, Time reachable_since)
{
    GPtrArray *silent = g_ptr_array_new();
    LOCK(heartbeats, lock);
    Time known_until = heartbeats->exchanged_at - HEARTBEAT_EXCHANGE_MILLISECONDS;
    FOR_EACH_NODE (each_pool, fleet_pools(fleet)) {
        const Pool *pool = g_tree_node_value(each_pool);
        FOR_EACH_NODE (each, pool->nodes) {
            Node *node = g_tree_node_value(each);
            if (node->status.readiness != NODE_READY)
                continue;
            const LastHeartbeat *last = g_hash_table_lookup(heartbeats->by_node, node->meta.uid);
            if (known_until - MAX(reachable_since, last ? last->last_seen : 0) >=
                pool->cluster->node_timeout_seconds * SECOND)
                g_ptr_array_add(silent, node);
        }
    }
    UNLOCK(heartbeats, lock);
    return silent;
}
