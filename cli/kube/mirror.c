#include "mirror.h"

#include "list.h"
#include "object.h"

#include <pthread.h>

#define ENDS_REMEMBERED 20000
#define NOTICE_PAUSE (10L * G_USEC_PER_SEC)
/* Kubernetes keeps an event for an hour. */
#define NOTICE_LIFE (1200L * G_USEC_PER_SEC)

typedef struct {
    Pod *pod;
    const char *notice_reason;
    char *notice;
    gint64 noticed_at;
} Entry;

struct Mirror {
    Agenda *agenda;
    pthread_mutex_t lock;
    GHashTable *pods;    /* uid → Entry */
    GHashTable *by_key;  /* a name → a set of Pod */
    GHashTable *by_gang; /* likewise */
    GHashTable *ended;   /* a set of ids */
    bool pods_listed;
    json_t *nodes;
    json_t *shared_nodes; /* a copy for readers, until the next change */
    PolicySet *policies;
};

static void entry_free(void *data)
{
    Entry *entry = data;
    pod_unref(entry->pod);
    g_free(entry->notice);
    g_free(entry);
}

static GHashTable *table_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

Mirror *mirror_new(Agenda *agenda)
{
    Mirror *mirror = g_new(Mirror, 1);
    *mirror = (Mirror){agenda,
                       PTHREAD_MUTEX_INITIALIZER,
                       table_new(entry_free),
                       table_new((GDestroyNotify)g_hash_table_unref),
                       table_new((GDestroyNotify)g_hash_table_unref),
                       .ended = table_new(NULL)};
    return mirror;
}

void mirror_free(Mirror *mirror)
{
    g_hash_table_unref(mirror->pods);
    g_hash_table_unref(mirror->by_key);
    g_hash_table_unref(mirror->by_gang);
    g_hash_table_unref(mirror->ended);
    json_decref(mirror->nodes);
    json_decref(mirror->shared_nodes);
    policy_set_unref(mirror->policies);
    g_free(mirror);
}

static void index_pod(GHashTable *index, const char *name, Pod *pod, int sign)
{
    GHashTable *pods = g_hash_table_lookup(index, name);
    if (!pods)
        g_hash_table_insert(index, g_strdup(name), pods = g_hash_table_new(NULL, NULL));
    if (sign > 0)
        g_hash_table_add(pods, pod);
    else if (g_hash_table_remove(pods, pod) && g_hash_table_size(pods) == 0)
        g_hash_table_remove(index, name);
}

static void count_pod(Mirror *mirror, Pod *pod, int sign, bool is_news)
{
    index_pod(mirror->by_key, pod->key, pod, sign);
    if (pod->gang_allocation)
        index_pod(mirror->by_gang, pod->gang_allocation, pod, sign);
    if (is_news)
        agenda_add(mirror->agenda, pod->key, sign > 0 && pod_is_found_running(pod));
}

static void put_pod(Mirror *mirror, const char *uid, const Pod *pod)
{
    Entry *entry = g_hash_table_lookup(mirror->pods, uid);
    g_autoptr(Pod) before = entry ? pod_ref(entry->pod) : NULL;
    bool is_news = !before || !pod || !json_equal(before->facts, pod->facts);
    if (before)
        count_pod(mirror, before, -1, is_news);
    if (!pod) {
        /* Forgetting only costs a question to the API server. */
        if (g_hash_table_size(mirror->ended) >= ENDS_REMEMBERED)
            g_hash_table_remove_all(mirror->ended);
        if (before)
            g_hash_table_add(mirror->ended, g_strdup(before->id));
        g_hash_table_remove(mirror->pods, uid);
        return;
    }
    if (entry)
        pod_unref(entry->pod);
    else
        g_hash_table_insert(mirror->pods, g_strdup(uid), entry = g_new0(Entry, 1));
    entry->pod = pod_ref(pod);
    count_pod(mirror, entry->pod, 1, is_news);
}

void mirror_put_pod(Mirror *mirror, const char *uid, const Pod *pod)
{
    pthread_mutex_lock(&mirror->lock);
    put_pod(mirror, uid, pod);
    pthread_mutex_unlock(&mirror->lock);
}

void mirror_put_written_pod(Mirror *mirror, const Pod *before, const Pod *after)
{
    pthread_mutex_lock(&mirror->lock);
    const Entry *entry = g_hash_table_lookup(mirror->pods, before->uid);
    if (entry && entry->pod == before)
        put_pod(mirror, before->uid, after);
    pthread_mutex_unlock(&mirror->lock);
}

static void add_entry(G_GNUC_UNUSED void *uid, void *entry, void *pods)
{
    g_ptr_array_add(pods, pod_ref(((Entry *)entry)->pod));
}

static void add_pod(void *pod, G_GNUC_UNUSED void *same, void *pods)
{
    g_ptr_array_add(pods, pod_ref(pod));
}

void mirror_put_pods(Mirror *mirror, GPtrArray *pods)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) earlier = g_ptr_array_new_with_free_func(pod_unref);
    g_ptr_array_sort(pods, pod_compare_age);
    pthread_mutex_lock(&mirror->lock);
    g_hash_table_foreach(mirror->pods, add_entry, earlier);
    FOR_EACH_POINTER (const Pod, pod, pods) {
        g_hash_table_add(listed, (void *)pod->uid);
        put_pod(mirror, pod->uid, pod);
    }
    FOR_EACH_POINTER (const Pod, pod, earlier)
        if (!g_hash_table_contains(listed, pod->uid))
            put_pod(mirror, pod->uid, NULL);
    mirror->pods_listed = true;
    pthread_mutex_unlock(&mirror->lock);
}

bool mirror_put_node(Mirror *mirror, const char *name, json_t *node)
{
    pthread_mutex_lock(&mirror->lock);
    bool is_news = !json_equal(node, json_object_get(mirror->nodes, name));
    if (node)
        json_object_set(mirror->nodes, name, node);
    else
        json_object_del(mirror->nodes, name);
    if (is_news)
        json_decref(g_steal_pointer(&mirror->shared_nodes));
    pthread_mutex_unlock(&mirror->lock);
    return is_news;
}

void mirror_put_nodes(Mirror *mirror, json_t *nodes)
{
    pthread_mutex_lock(&mirror->lock);
    json_decref(mirror->nodes);
    json_decref(g_steal_pointer(&mirror->shared_nodes));
    mirror->nodes = json_copy(nodes);
    pthread_mutex_unlock(&mirror->lock);
}

void mirror_put_policies(Mirror *mirror, const PolicySet *set)
{
    pthread_mutex_lock(&mirror->lock);
    policy_set_unref(mirror->policies);
    mirror->policies = policy_set_ref(set);
    pthread_mutex_unlock(&mirror->lock);
}

GPtrArray *mirror_pods(Mirror *mirror, const char *key)
{
    pthread_mutex_lock(&mirror->lock);
    GPtrArray *pods = mirror->pods_listed ? g_ptr_array_new_with_free_func(pod_unref) : NULL;
    GHashTable *source = key ? g_hash_table_lookup(mirror->by_key, key) : mirror->pods;
    if (pods && source)
        g_hash_table_foreach(source, key ? add_pod : add_entry, pods);
    pthread_mutex_unlock(&mirror->lock);
    if (pods)
        g_ptr_array_sort(pods, pod_compare_age);
    return pods;
}

json_t *mirror_nodes(Mirror *mirror)
{
    pthread_mutex_lock(&mirror->lock);
    if (!mirror->shared_nodes)
        mirror->shared_nodes = json_copy(mirror->nodes);
    json_t *nodes = json_incref(mirror->shared_nodes);
    pthread_mutex_unlock(&mirror->lock);
    return nodes;
}

PolicySet *mirror_policies(Mirror *mirror)
{
    pthread_mutex_lock(&mirror->lock);
    PolicySet *set = policy_set_ref(mirror->policies);
    pthread_mutex_unlock(&mirror->lock);
    return set;
}

static gboolean is_single(void *data, G_GNUC_UNUSED void *same, G_GNUC_UNUSED void *unused)
{
    const Pod *pod = data;
    return !pod->terminating && !g_str_equal(pod->key, pod->gang_allocation);
}

bool mirror_gang_has_singles(Mirror *mirror, const char *gang)
{
    pthread_mutex_lock(&mirror->lock);
    GHashTable *pods = g_hash_table_lookup(mirror->by_gang, gang);
    bool found = pods && g_hash_table_find(pods, is_single, NULL);
    pthread_mutex_unlock(&mirror->lock);
    return found;
}

bool mirror_saw_end(Mirror *mirror, const char *id)
{
    pthread_mutex_lock(&mirror->lock);
    bool saw = g_hash_table_contains(mirror->ended, id);
    pthread_mutex_unlock(&mirror->lock);
    return saw;
}

bool mirror_notice_is_due(Mirror *mirror, const Pod *pod, const char *reason, const char *message)
{
    pthread_mutex_lock(&mirror->lock);
    const Entry *entry = g_hash_table_lookup(mirror->pods, pod->uid);
    bool due = entry && (g_strcmp0(entry->notice_reason, reason) != 0 ||
                         g_get_monotonic_time() - entry->noticed_at >
                             (g_str_equal(entry->notice, message) ? NOTICE_LIFE : NOTICE_PAUSE));
    pthread_mutex_unlock(&mirror->lock);
    return due;
}

void mirror_note_notice(Mirror *mirror, const Pod *pod, const char *reason, const char *message)
{
    pthread_mutex_lock(&mirror->lock);
    Entry *entry = g_hash_table_lookup(mirror->pods, pod->uid);
    if (entry) {
        entry->notice_reason = g_intern_string(reason);
        text_set(&entry->notice, message);
        entry->noticed_at = g_get_monotonic_time();
    }
    pthread_mutex_unlock(&mirror->lock);
}
