#include "pod_actions.h"

#include "pod_allocation.h"

#define NOT_FOUND 404
#define CONFLICT 409
#define LONGEST_MESSAGE 1000

static const struct {
    const char *reason;
    const char *type;
} POD_EVENTS[] = {
    [POD_EVENT_WAITING] = {"WaitingForQuota", "Normal"},
    [POD_EVENT_GANG] = {"WaitingForGang", "Normal"},
    [POD_EVENT_REFUSED] = {"Refused", "Warning"},
    [POD_EVENT_NOT_UNDERSTOOD] = {"NotUnderstood", "Warning"},
    [POD_EVENT_PREEMPTED] = {"Preempted", "Warning"},
};

static char *pod_path(const Pod *pod, const char *query)
{
    return g_strdup_printf("/api/v1/namespaces/%s/pods/%s%s", pod->namespace, pod->name, query);
}

/* Takes the patch. */
static bool patch_pod(Worker *worker, const Pod *pod, json_t *changes)
{
    json_auto_t *patch = changes;
    /* The uid cannot change, so it guards against another pod of the same name. In a gang, another replica
     * may just have counted the pod elsewhere. */
    json_object_update_new(json_object_get(patch, "metadata"),
                           json_pack("{ss ss*}", "uid", pod->uid, "resourceVersion",
                                     pod->gang_allocation ? pod->resource_version : NULL));
    g_autofree char *path = pod_path(pod, "?fieldManager=" FIELD_MANAGER);
    g_auto(Reply) reply = clients_call_kubernetes(
        &worker->clients, (Call){.method = "PATCH",
                                 .path = path,
                                 .body = patch,
                                 .content_type = "application/strategic-merge-patch+json"});
    g_autoptr(Pod) written = reply.error ? NULL : pod_read(reply.body);
    if (written)
        cache_put_written_pod(worker->controller->cache, pod, written);
    if (reply.status == CONFLICT)
        g_clear_pointer(&worker->clients.failure, g_free);
    return !reply.error || reply.status == NOT_FOUND;
}

bool pod_ungate(Worker *worker, const Pod *pod, const json_t *pool)
{
    json_t *annotations =
        pool ? json_pack("{ss ss}", ALLOCATION_ANNOTATION, pod->key, POOL_ANNOTATION, text_at(pool, "name"))
             : json_pack("{sn}", ALLOCATION_ANNOTATION);
    return patch_pod(worker, pod,
                     json_pack("{s{so} s{s[{ss ss}] sO*}}", "metadata", "annotations", annotations, "spec",
                               "schedulingGates", "name", GATE, "$patch", "delete", "nodeSelector",
                               value_at(pool, "nodeLabels")));
}

bool pod_leave_gang(Worker *worker, const Pod *pod)
{
    return patch_pod(
        worker, pod,
        json_pack("{s{s{ss}}}", "metadata", "annotations", ALLOCATION_ANNOTATION, pod->own_allocation));
}

bool pod_record_event(Worker *worker, const Pod *pod, PodEvent type, const char *message)
{
    const char *reason = POD_EVENTS[type].reason;
    if (!cache_event_is_due(worker->controller->cache, pod, reason, message))
        return true;
    /* One event for each pod and reason, which every replica writes over. */
    g_autofree char *name = g_strdup_printf("allot-%s-%d", pod->uid, type);
    g_autofree char *path = g_strdup_printf("/api/v1/namespaces/%s/events/%s", pod->namespace, name);
    g_autofree char *brief = g_utf8_substring(message, 0, MIN(g_utf8_strlen(message, -1), LONGEST_MESSAGE));
    g_autoptr(GDateTime) time = g_date_time_new_now_utc();
    g_autofree char *now = g_date_time_format(time, "%FT%TZ");
    json_auto_t *event = json_pack(
        "{ss ss s{ss} s{ss ss ss ss ss} ss ss ss s{ss} ss ss}", "apiVersion", "v1", "kind", "Event",
        "metadata", "name", name, "involvedObject", "apiVersion", "v1", "kind", "Pod", "namespace",
        pod->namespace, "name", pod->name, "uid", pod->uid, "type", POD_EVENTS[type].type, "reason", reason,
        "message", brief, "source", "component", "allot", "firstTimestamp", now, "lastTimestamp", now);
    if (!clients_apply_kubernetes(&worker->clients, path, event))
        return false;
    cache_note_event(worker->controller->cache, pod, reason, message);
    return true;
}

/* Never 0, which would delete the object while its containers still run. */
static json_int_t grace_from(GDateTime *start, const json_t *allocation)
{
    g_autoptr(GDateTime) end = g_date_time_new_from_iso8601(text_at(allocation, "status.graceEndsAt"), NULL);
    return MAX(1, start && end ? g_date_time_difference(end, start) / G_USEC_PER_SEC : 0);
}

/* By allot's clock, which need not be this machine's. A server of release 0.1.0 does not say. */
static json_int_t grace_left(const json_t *allocation)
{
    const json_t *left = value_at(allocation, "status.graceSecondsLeft");
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    return left ? MAX(1, json_integer_value(left)) : grace_from(now, allocation);
}

bool pod_evict(Worker *worker, const Pod *pod, const json_t *allocation)
{
    g_autoptr(GDateTime) since = g_date_time_new_from_iso8601(text_at(allocation, "status.since"), NULL);
    /* One that was deleted with a longer grace would keep GPUs that allot has given to another. */
    if (pod->terminating && pod->grace_seconds <= grace_from(since, allocation))
        return true;
    pod_record_event(worker, pod, POD_EVENT_PREEMPTED, text_at(allocation, "status.reason"));
    json_auto_t *options =
        json_pack("{ss ss sI s{ss}}", "apiVersion", "v1", "kind", "DeleteOptions", "gracePeriodSeconds",
                  grace_left(allocation), "preconditions", "uid", pod->uid);
    g_autofree char *path = pod_path(pod, "");
    g_auto(Reply) reply =
        clients_call_kubernetes(&worker->clients, (Call){.method = "DELETE", .path = path, .body = options});
    if (!reply.error)
        g_message("deleted pod %s/%s: %s", pod->namespace, pod->name, text_at(allocation, "status.reason"));
    return !reply.error || reply.status == NOT_FOUND || reply.status == CONFLICT;
}

bool pod_is_current(Worker *worker, const Pod *pod)
{
    g_autofree char *path = pod_path(pod, "");
    g_auto(Reply) reply = clients_call_kubernetes(&worker->clients, (Call){.path = path});
    if (reply.status == NOT_FOUND)
        g_clear_pointer(&worker->clients.failure, g_free);
    g_autoptr(Pod) present = reply.error ? NULL : pod_read(reply.body);
    return present && json_equal(present->fields, pod->fields);
}

typedef struct {
    const char *key;
    GHashTable *ids;
    bool found;
} PodSearch;

static void match_pod(const json_t *document, void *data)
{
    PodSearch *search = data;
    g_autoptr(Pod) pod = pod_read(document);
    search->found |= pod && g_hash_table_contains(search->ids, pod->id) && g_str_equal(pod->key, search->key);
}

static gboolean may_still_exist(void *id, G_GNUC_UNUSED void *same, void *cache)
{
    return !cache_saw_end(cache, id);
}

bool pods_have_left(Worker *worker, const json_t *allocation, GHashTable *ids)
{
    if (!g_hash_table_find(ids, may_still_exist, worker->controller->cache))
        return true;
    g_autofree char *namespace = g_uri_escape_string(pod_allocation_namespace(allocation), NULL, FALSE);
    g_autofree char *selector = pod_allocation_only_pod(allocation)
                                    ? g_strconcat("metadata.name=", pod_allocation_only_pod(allocation), NULL)
                                    : NULL;
    g_autoptr(GString) path = g_string_new(NULL);
    g_string_printf(path, "/api/v1/namespaces/%s/pods", namespace);
    query_add(path, "fieldSelector", selector);
    PodSearch search = {text_at(allocation, "name"), ids, false};
    g_autofree char *version = clients_list_kubernetes(&worker->clients, path->str, match_pod, &search);
    return version && !search.found;
}

/* Of a list such as "1,3-5". */
static int64_t count_indexes(const char *list)
{
    int64_t count = 0;
    g_auto(GStrv) ranges = g_strsplit(list, ",", -1);
    for (char **range = ranges; *range; range++) {
        char *rest = NULL;
        int64_t first = g_ascii_strtoll(*range, &rest, 10);
        count += *rest ? g_ascii_strtoll(rest + 1, NULL, 10) - first + 1 : 1;
    }
    return count;
}

int64_t job_size(Worker *worker, const Pod *pod)
{
    g_autofree char *name = g_uri_escape_string(pod->job, NULL, FALSE);
    g_autofree char *path = g_strdup_printf("/apis/batch/v1/namespaces/%s/jobs/%s", pod->namespace, name);
    g_auto(Reply) reply = clients_call_kubernetes(&worker->clients, (Call){.path = path});
    if (reply.error)
        return reply.status == NOT_FOUND;
    const json_t *job = reply.body;
    int64_t size = integer_at(job, "spec.parallelism");
    int64_t done = integer_at(job, "status.succeeded") + count_indexes(text_at(job, "status.failedIndexes")) +
                   (int64_t)json_array_size(value_at(job, "status.uncountedTerminatedPods.succeeded"));
    if (value_at(job, "spec.completions"))
        size = MIN(size, integer_at(job, "spec.completions") - done);
    return MAX(size, 1);
}
