#include "presence.h"

#include "pool.h"

#include <pthread.h>

struct Presence {
    pthread_mutex_t lock;
    GHashTable *sightings; /* by a node's uid */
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
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, sighting_free)};
    return presence;
}

void presence_free(Presence *presence)
{
    g_hash_table_unref(presence->sightings);
    g_free(presence);
}

void presence_note(Presence *presence, const Node *node, const char *applied_version, Time now)
{
    pthread_mutex_lock(&presence->lock);
    Sighting *sighting = g_hash_table_lookup(presence->sightings, node->meta.uid);
    if (!sighting)
        g_hash_table_insert(presence->sightings, g_strdup(node->meta.uid), sighting = g_new0(Sighting, 1));
    sighting->last_seen = now;
    text_set(&sighting->applied_version, applied_version);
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

/* Nodes come and go with autoscaling, and their sightings would pile up. */
static void forget_deleted(Presence *presence, GTree *nodes)
{
    if (g_hash_table_size(presence->sightings) <= 2 * (guint)g_tree_nnodes(nodes))
        return;
    g_autoptr(GHashTable) all = presence->sightings;
    presence->sightings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, sighting_free);
    void *uid;
    void *sighting;
    FOR_EACH_NODE (node, nodes)
        if (g_hash_table_steal_extended(all, ((const Object *)g_tree_node_value(node))->uid, &uid, &sighting))
            g_hash_table_insert(presence->sightings, uid, sighting);
}

GPtrArray *presence_silent_nodes(Presence *presence, const Fleet *fleet, Time reachable_since, Time now)
{
    GPtrArray *silent = g_ptr_array_new();
    pthread_mutex_lock(&presence->lock);
    FOR_EACH_NODE (each_pool, fleet_pools(fleet)) {
        const Pool *pool = g_tree_node_value(each_pool);
        FOR_EACH_NODE (each, pool->nodes) {
            Node *node = g_tree_node_value(each);
            if (node->status.readiness != NODE_READY)
                continue;
            const Sighting *sighting = g_hash_table_lookup(presence->sightings, node->meta.uid);
            if (now - MAX(reachable_since, sighting ? sighting->last_seen : 0) >=
                pool->cluster->node_timeout_seconds * SECOND)
                g_ptr_array_add(silent, node);
        }
    }
    forget_deleted(presence, fleet_objects(fleet, KIND_NODE));
    pthread_mutex_unlock(&presence->lock);
    return silent;
}
