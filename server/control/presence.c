#include "presence.h"

#include "clock.h"
#include "pool.h"

#include <pthread.h>

/* For a save that began before the last exchange and was committed after it. */
#define EXCHANGE_OVERLAP (2 * SECOND)

struct Presence {
    pthread_mutex_t lock;
    GHashTable *sightings; /* by a node's uid */
    GHashTable *unshared;  /* a set of uids */
    Time exchanged_at;
};

void sighting_clear(Sighting *sighting)
{
    g_clear_pointer(&sighting->applied_version, g_free);
}

static void sighting_free(void *sighting)
{
    sighting_clear(sighting);
    g_free(sighting);
}

Presence *presence_new(void)
{
    Presence *presence = g_new(Presence, 1);
    *presence = (Presence){PTHREAD_MUTEX_INITIALIZER,
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, sighting_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), 0};
    return presence;
}

void presence_free(Presence *presence)
{
    g_hash_table_unref(presence->sightings);
    g_hash_table_unref(presence->unshared);
    g_free(presence);
}

static Sighting *sighting_of(Presence *presence, const char *uid)
{
    Sighting *sighting = g_hash_table_lookup(presence->sightings, uid);
    if (!sighting)
        g_hash_table_insert(presence->sightings, g_strdup(uid), sighting = g_new0(Sighting, 1));
    return sighting;
}

void presence_note(Presence *presence, const Node *node, const char *applied_version, Time now)
{
    pthread_mutex_lock(&presence->lock);
    Sighting *sighting = sighting_of(presence, node->meta.uid);
    sighting->last_seen = now;
    text_set(&sighting->applied_version, applied_version);
    g_hash_table_add(presence->unshared, g_strdup(node->meta.uid));
    pthread_mutex_unlock(&presence->lock);
}

static GArray *take_unshared(Presence *presence, Time now)
{
    GArray *ours = shared_sightings_new();
    pthread_mutex_lock(&presence->lock);
    GHashTableIter each;
    void *uid;
    for (g_hash_table_iter_init(&each, presence->unshared); g_hash_table_iter_next(&each, &uid, NULL);) {
        const Sighting *sighting = sighting_of(presence, uid);
        SharedSighting shared = {uid, g_strdup(sighting->applied_version), now - sighting->last_seen};
        g_array_append_val(ours, shared);
        g_hash_table_iter_steal(&each);
    }
    pthread_mutex_unlock(&presence->lock);
    return ours;
}

void presence_exchange(Presence *presence, Store *store)
{
    Time now = clock_now();
    g_autoptr(GArray) ours = take_unshared(presence, now);
    g_autoptr(GArray) theirs = shared_sightings_new();
    bool exchanged = store_exchange_sightings(
        store, ours, ABS(now - presence->exchanged_at) + EXCHANGE_OVERLAP, theirs, NULL);

    pthread_mutex_lock(&presence->lock);
    for (guint i = 0; !exchanged && i < ours->len; i++)
        g_hash_table_add(presence->unshared, g_strdup(g_array_index(ours, SharedSighting, i).node_uid));
    for (guint i = 0; i < theirs->len; i++) {
        const SharedSighting *shared = &g_array_index(theirs, SharedSighting, i);
        Sighting *sighting = sighting_of(presence, shared->node_uid);
        if (now - shared->age > sighting->last_seen) {
            sighting->last_seen = now - shared->age;
            text_set(&sighting->applied_version, shared->applied_version);
        }
    }
    if (exchanged)
        presence->exchanged_at = now;
    pthread_mutex_unlock(&presence->lock);
}

Sighting presence_of(Presence *presence, const Node *node)
{
    pthread_mutex_lock(&presence->lock);
    const Sighting *known = g_hash_table_lookup(presence->sightings, node->meta.uid);
    Sighting copy = known ? (Sighting){known->last_seen, g_strdup(known->applied_version)} : (Sighting){0};
    pthread_mutex_unlock(&presence->lock);
    return copy;
}

void presence_forget_deleted(Presence *presence, const Fleet *fleet)
{
    GTree *nodes = fleet_objects(fleet, KIND_NODE);
    pthread_mutex_lock(&presence->lock);
    if (g_hash_table_size(presence->sightings) > 2 * (guint)g_tree_nnodes(nodes)) {
        g_autoptr(GHashTable) all = presence->sightings;
        presence->sightings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, sighting_free);
        void *uid;
        void *sighting;
        FOR_EACH_NODE (node, nodes)
            if (g_hash_table_steal_extended(all, ((const Object *)g_tree_node_value(node))->uid, &uid,
                                            &sighting))
                g_hash_table_insert(presence->sightings, uid, sighting);
    }
    pthread_mutex_unlock(&presence->lock);
}

GPtrArray *presence_silent_nodes(Presence *presence, const Fleet *fleet, Time reachable_since)
{
    GPtrArray *silent = g_ptr_array_new();
    pthread_mutex_lock(&presence->lock);
    Time heard_until = presence->exchanged_at - PRESENCE_EXCHANGE_MILLISECONDS;
    FOR_EACH_NODE (each_pool, fleet_pools(fleet)) {
        const Pool *pool = g_tree_node_value(each_pool);
        FOR_EACH_NODE (each, pool->nodes) {
            Node *node = g_tree_node_value(each);
            if (node->status.readiness != NODE_READY)
                continue;
            const Sighting *sighting = g_hash_table_lookup(presence->sightings, node->meta.uid);
            if (heard_until - MAX(reachable_since, sighting ? sighting->last_seen : 0) >=
                pool->cluster->node_timeout_seconds * SECOND)
                g_ptr_array_add(silent, node);
        }
    }
    pthread_mutex_unlock(&presence->lock);
    return silent;
}
