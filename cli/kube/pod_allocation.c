#include "pod_allocation.h"

#include "access.h"
#include "bounds.h"

#define NAMESPACE_KEY "allot/namespace"
#define ONLY_POD_KEY "allot/pod"
/* Followed by a number, since one text holds only so many. */
#define PODS_KEY "allot/pods-"
#define IDS_PER_TEXT (MAX_TEXT_LENGTH / (POD_ID_LENGTH + 1))
#define MOST_POD_LABELS 64

bool pod_allocation_is_ours(const json_t *allocation)
{
    return g_strcmp0(text_named(value_at(allocation, "labels"), MANAGER_LABEL), MANAGER) == 0 &&
           pod_allocation_namespace(allocation);
}

const char *pod_allocation_namespace(const json_t *allocation)
{
    return text_named(value_at(allocation, "annotations"), NAMESPACE_KEY);
}

const char *pod_allocation_only_pod(const json_t *allocation)
{
    return text_named(value_at(allocation, "annotations"), ONLY_POD_KEY);
}

GHashTable *pod_allocation_members(const json_t *allocation)
{
    GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const json_t *annotations =
        pod_allocation_is_ours(allocation) ? value_at(allocation, "annotations") : NULL;
    FOR_EACH_MEMBER (key, value, annotations) {
        g_autofree char **each =
            g_strsplit(g_str_has_prefix(key, PODS_KEY) ? text_at(value, "") : "", " ", -1);
        for (size_t i = 0; each[i]; i++)
            g_hash_table_add(ids, each[i]);
    }
    return ids;
}

static void write_ids(json_t *annotations, const Pod *const *pods, size_t count)
{
    for (size_t first = 0; first < count; first += IDS_PER_TEXT) {
        g_autofree char *key = g_strdup_printf(PODS_KEY "%zu", first / IDS_PER_TEXT);
        g_autoptr(GString) ids = g_string_new(pods[first]->id);
        for (size_t i = first + 1; i < MIN(count, first + IDS_PER_TEXT); i++)
            g_string_append_printf(ids, " %s", pods[i]->id);
        json_object_set_new(annotations, key, json_string(ids->str));
    }
}

void pod_allocation_fill(json_t *request, const char *name, const Pod *const *pods, size_t count)
{
    const Pod *pod = pods[0];
    json_t *labels = json_pack("{ss ss}", MANAGER_LABEL, MANAGER, NAMESPACE_KEY, pod->namespace);
    /* So that usage can be told by people's own labels. */
    FOR_EACH_MEMBER (key, value, pod->labels)
        if (!g_str_has_prefix(key, "allot/") && json_object_size(labels) < MOST_POD_LABELS)
            json_object_set(labels, key, value);
    json_t *annotations =
        json_pack("{ss ss*}", NAMESPACE_KEY, pod->namespace, ONLY_POD_KEY, count == 1 ? pod->name : NULL);
    write_ids(annotations, pods, count);
    json_object_update_new(
        request, json_pack("{ss so so}", "name", name, "labels", labels, "annotations", annotations));
}

json_t *pod_allocation_shrink(const json_t *allocation, const GPtrArray *pods)
{
    json_t *annotations = json_object();
    FOR_EACH_MEMBER (key, value, value_at(allocation, "annotations"))
        if (g_str_has_prefix(key, PODS_KEY))
            json_object_set_new(annotations, key, json_null());
    write_ids(annotations, (const Pod *const *)pods->pdata, pods->len);
    return json_pack("{sI so}", "count", (json_int_t)pods->len, "annotations", annotations);
}
