#include "pod_actions.h"

#include "roll.h"

#define NOT_FOUND 404
#define CONFLICT 409
#define LONGEST_MESSAGE 1000

static const struct {
    const char *reason;
    const char *type;
} NOTICES[] = {
    [NOTICE_WAITING] = {"WaitingForQuota", "Normal"}, [NOTICE_GANG] = {"WaitingForGang", "Normal"},
    [NOTICE_REFUSED] = {"Refused", "Warning"},        [NOTICE_NOT_UNDERSTOOD] = {"NotUnderstood", "Warning"},
    [NOTICE_PREEMPTED] = {"Preempted", "Warning"},
};

static char *pod_path(const Pod *pod, const char *query)
{
    return g_strdup_printf("/api/v1/namespaces/%s/pods/%s%s", pod->namespace, pod->name, query);
}

/* Takes the patch. */
static bool patch_pod(Hands *hands, const Pod *pod, json_t *changes)
{
    json_auto_t *patch = changes;
    /* The uid cannot change, so it guards against another pod of the same name. In a gang, another replica
     * may just have counted the pod elsewhere. */
    json_object_update_new(json_object_get(patch, "metadata"),
                           json_pack("{ss ss*}", "uid", pod->uid, "resourceVersion",
                                     pod->gang_allocation ? pod->resource_version : NULL));
    g_autofree char *path = pod_path(pod, "?fieldManager=" FIELD_MANAGER);
    g_auto(Reply) reply = links_call_kubernetes(
        &hands->links, (Call){.method = "PATCH",
                              .path = path,
                              .body = patch,
                              .content_type = "application/strategic-merge-patch+json"});
    g_autoptr(Pod) written = reply.error ? NULL : pod_read(reply.body);
    if (written)
        mirror_put_written_pod(hands->controller->mirror, pod, written);
    if (reply.status == CONFLICT)
        g_clear_pointer(&hands->links.failure, g_free);
    return !reply.error || reply.status == NOT_FOUND;
}

bool pod_let_go(Hands *hands, const Pod *pod, const json_t *pool)
{
    json_t *annotations =
        pool ? json_pack("{ss ss}", ALLOCATION_ANNOTATION, pod->key, POOL_ANNOTATION, text_at(pool, "name"))
             : json_pack("{sn}", ALLOCATION_ANNOTATION);
    return patch_pod(hands, pod,
                     json_pack("{s{so} s{s[{ss ss}] sO*}}", "metadata", "annotations", annotations, "spec",
                               "schedulingGates", "name", GATE, "$patch", "delete", "nodeSelector",
                               value_at(pool, "nodeLabels")));
}

bool pod_make_single(Hands *hands, const Pod *pod)
{
    return patch_pod(
        hands, pod,
        json_pack("{s{s{ss}}}", "metadata", "annotations", ALLOCATION_ANNOTATION, pod->own_allocation));
}

bool pod_tell(Hands *hands, const Pod *pod, Notice notice, const char *message)
{
    const char *reason = NOTICES[notice].reason;
    if (!mirror_notice_is_due(hands->controller->mirror, pod, reason, message))
        return true;
    /* One event for each pod and reason, which every replica writes over. */
    g_autofree char *name = g_strdup_printf("allot-%s-%d", pod->uid, notice);
    g_autofree char *path = g_strdup_printf("/api/v1/namespaces/%s/events/%s", pod->namespace, name);
    g_autofree char *brief = g_utf8_substring(message, 0, MIN(g_utf8_strlen(message, -1), LONGEST_MESSAGE));
    g_autoptr(GDateTime) time = g_date_time_new_now_utc();
    g_autofree char *now = g_date_time_format(time, "%FT%TZ");
    json_auto_t *event = json_pack(
        "{ss ss s{ss} s{ss ss ss ss ss} ss ss ss s{ss} ss ss}", "apiVersion", "v1", "kind", "Event",
        "metadata", "name", name, "involvedObject", "apiVersion", "v1", "kind", "Pod", "namespace",
        pod->namespace, "name", pod->name, "uid", pod->uid, "type", NOTICES[notice].type, "reason", reason,
        "message", brief, "source", "component", "allot", "firstTimestamp", now, "lastTimestamp", now);
    if (!links_apply_kubernetes(&hands->links, path, event))
        return false;
    mirror_note_notice(hands->controller->mirror, pod, reason, message);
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

bool pod_evict(Hands *hands, const Pod *pod, const json_t *allocation)
{
    g_autoptr(GDateTime) since = g_date_time_new_from_iso8601(text_at(allocation, "status.since"), NULL);
    /* One that was deleted with a longer grace would keep GPUs that allot has given to another. */
    if (pod->terminating && pod->grace_seconds <= grace_from(since, allocation))
        return true;
    pod_tell(hands, pod, NOTICE_PREEMPTED, text_at(allocation, "status.reason"));
    json_auto_t *options =
        json_pack("{ss ss sI s{ss}}", "apiVersion", "v1", "kind", "DeleteOptions", "gracePeriodSeconds",
                  grace_left(allocation), "preconditions", "uid", pod->uid);
    g_autofree char *path = pod_path(pod, "");
    g_auto(Reply) reply =
        links_call_kubernetes(&hands->links, (Call){.method = "DELETE", .path = path, .body = options});
    if (!reply.error)
        g_message("deleted pod %s/%s: %s", pod->namespace, pod->name, text_at(allocation, "status.reason"));
    return !reply.error || reply.status == NOT_FOUND || reply.status == CONFLICT;
}

bool pod_is_current(Hands *hands, const Pod *pod)
{
    g_autofree char *path = pod_path(pod, "");
    g_auto(Reply) reply = links_call_kubernetes(&hands->links, (Call){.path = path});
    if (reply.status == NOT_FOUND)
        g_clear_pointer(&hands->links.failure, g_free);
    g_autoptr(Pod) present = reply.error ? NULL : pod_read(reply.body);
    return present && json_equal(present->facts, pod->facts);
}

typedef struct {
    const char *key;
    GHashTable *ids;
    bool found;
} Search;

static void look_at_pod(const json_t *document, void *data)
{
    Search *search = data;
    g_autoptr(Pod) pod = pod_read(document);
    search->found |= pod && g_hash_table_contains(search->ids, pod->id) && g_str_equal(pod->key, search->key);
}

static gboolean may_live(void *id, G_GNUC_UNUSED void *same, void *mirror)
{
    return !mirror_saw_end(mirror, id);
}

bool pods_have_left(Hands *hands, const json_t *allocation, GHashTable *ids)
{
    if (!g_hash_table_find(ids, may_live, hands->controller->mirror))
        return true;
    g_autofree char *namespace = g_uri_escape_string(roll_namespace(allocation), NULL, FALSE);
    g_autofree char *selector =
        roll_only_pod(allocation) ? g_strconcat("metadata.name=", roll_only_pod(allocation), NULL) : NULL;
    g_autoptr(GString) path = g_string_new(NULL);
    g_string_printf(path, "/api/v1/namespaces/%s/pods", namespace);
    query_add(path, "fieldSelector", selector);
    Search search = {text_at(allocation, "name"), ids, false};
    g_autofree char *version = links_list_kubernetes(&hands->links, path->str, look_at_pod, &search);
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

int64_t job_size(Hands *hands, const Pod *pod)
{
    g_autofree char *name = g_uri_escape_string(pod->job, NULL, FALSE);
    g_autofree char *path = g_strdup_printf("/apis/batch/v1/namespaces/%s/jobs/%s", pod->namespace, name);
    g_auto(Reply) reply = links_call_kubernetes(&hands->links, (Call){.path = path});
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
