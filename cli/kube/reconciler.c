/* Makes one allocation and its pods agree. It works from state and every step may be repeated, so it needs no
 * memory of what it did, and two replicas may do the same at once. */
#include "kube_node.h"
#include "list.h"
#include "pod_actions.h"
#include "pod_allocation.h"
#include "pod_request.h"

#define WORKERS 8
#define PAUSE_AFTER_FAILURE_MS 100
#define RETRY_MS 500

typedef struct {
    Worker *worker;
    const char *key;
    char *path;
    PolicySet *set;
    json_t *allocation;  /* as allot has just said, ended or not; NULL if it has none of ours */
    GPtrArray *pods;     /* all that have the key */
    GPtrArray *members;  /* those of them that the allocation is for */
    GPtrArray *others;   /* and the rest, unless they are on their way out */
    GHashTable *missing; /* the ids that it is for, and that no pod has */
} Reconciliation;

static void reconciliation_clear(Reconciliation *r)
{
    g_free(r->path);
    policy_set_unref(r->set);
    json_decref(r->allocation);
    g_ptr_array_unref(r->pods);
    g_ptr_array_unref(r->members);
    g_ptr_array_unref(r->others);
    g_clear_pointer(&r->missing, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reconciliation, reconciliation_clear)

static bool is_in_state(const Reconciliation *r, const char *state)
{
    return g_str_equal(text_at(r->allocation, "status.state"), state);
}

static bool is_live(const Reconciliation *r)
{
    return is_in_state(r, "PENDING") || is_in_state(r, "ADMITTED") || is_in_state(r, "PREEMPTING");
}

static bool is_enforced(const Reconciliation *r, const Pod *pod)
{
    return !r->worker->controller->observe && policy_set_manages(r->set, pod->namespace);
}

static void set_allocation(Reconciliation *r, json_t *allocation)
{
    json_decref(r->allocation);
    r->allocation = pod_allocation_is_ours(allocation) ? json_incref(allocation) : NULL;
    bool binds = is_live(r) || (is_in_state(r, "PREEMPTED") && !r->worker->controller->observe);
    g_clear_pointer(&r->missing, g_hash_table_unref);
    r->missing = pod_allocation_members(binds ? r->allocation : NULL);
    g_ptr_array_set_size(r->members, 0);
    g_ptr_array_set_size(r->others, 0);
    FOR_EACH_POINTER (Pod, pod, r->pods) {
        if (g_hash_table_remove(r->missing, pod->id))
            g_ptr_array_add(r->members, pod);
        else if (!pod->terminating)
            g_ptr_array_add(r->others, pod);
    }
}

/* Only over the allocation as it was read. Takes the patch; without one it releases. The event of the change
 * brings the allocation back to the work queue. */
static bool change_allocation(Reconciliation *r, json_t *changes)
{
    json_auto_t *patch = changes;
    g_autofree char *revision =
        g_strdup_printf("\"%" JSON_INTEGER_FORMAT "\"", integer_at(r->allocation, "revision"));
    g_auto(Reply) reply = clients_call_allot(
        &r->worker->clients,
        (Call){.method = patch ? "PATCH" : "DELETE", .path = r->path, .body = patch, .if_match = revision});
    return !reply.error || reply.status == 409 || reply.status == 412;
}

static bool record_events(Reconciliation *r, const GPtrArray *pods, PodEvent kind, const char *message)
{
    FOR_EACH_POINTER (const Pod, pod, pods)
        if (!pod_record_event(r->worker, pod, kind, message))
            return false;
    return true;
}

static bool keep_waiting(Reconciliation *r)
{
    bool start_over = json_is_true(value_at(r->allocation, "status.impossible"));
    FOR_EACH_POINTER (const Pod, pod, r->members)
        start_over |= *pod->node || !is_enforced(r, pod);
    return start_over
               ? change_allocation(r, NULL)
               : record_events(r, r->members, POD_EVENT_WAITING, text_at(r->allocation, "status.reason"));
}

static bool ungate(Reconciliation *r)
{
    const json_t *pool = json_object_get(r->set->pools, text_at(r->allocation, "status.nodePool"));
    bool goes_on = false;
    bool succeeded = true;
    /* While it waited, its selector may have been narrowed, or the pool's labels changed. */
    FOR_EACH_POINTER (const Pod, pod, r->members)
        if (pod->gated && (!pool || pod_fits_labels(pod, value_at(pool, "nodeLabels")) == FITS_NOT))
            return change_allocation(r, NULL);
    FOR_EACH_POINTER (const Pod, pod, r->members) {
        goes_on |= !pod->terminating;
        succeeded &= !pod->gated || pod_ungate(r->worker, pod, pool);
    }
    /* Once the whole gang is on its way out, those that replace it form a new one. */
    FOR_EACH_POINTER (const Pod, pod, goes_on ? r->others : NULL)
        succeeded &= pod_leave_gang(r->worker, pod);

    const Pod *first = g_ptr_array_index(r->members, 0);
    if (value_at(r->allocation, "adopted") && json_is_false(value_at(r->allocation, "preemptible")) &&
        is_enforced(r, first) && pod_is_preemptible(first))
        succeeded &= change_allocation(r, json_pack("{sb}", "preemptible", true));
    return succeeded;
}

static bool evict(Reconciliation *r)
{
    bool succeeded = true;
    FOR_EACH_POINTER (const Pod, pod, r->worker->controller->observe ? NULL : r->members)
        succeeded &= pod_evict(r->worker, pod, r->allocation);
    return succeeded;
}

static bool reconcile_live(Reconciliation *r)
{
    if (r->members->len == 0 || g_hash_table_size(r->missing) > 0) {
        /* A gang that loses a pod before it starts is booked again when it is whole. */
        bool over = r->members->len == 0 || is_in_state(r, "PENDING");
        return pods_have_left(r->worker, r->allocation, r->missing) &&
               change_allocation(r, over ? NULL : pod_allocation_shrink(r->allocation, r->members));
    }
    return is_in_state(r, "PENDING") ? keep_waiting(r) : is_in_state(r, "ADMITTED") ? ungate(r) : evict(r);
}

static bool book(Reconciliation *r, const PodRequest *wanted)
{
    if (wanted->fault)
        return record_events(r, r->others, wanted->forbidden ? POD_EVENT_REFUSED : POD_EVENT_NOT_UNDERSTOOD,
                             wanted->fault);
    /* A booking for a pod that has gone could have real ones evicted. */
    FOR_EACH_POINTER (const Pod, pod, r->others)
        if (!pod_is_current(r->worker, pod))
            return false;
    pod_allocation_fill(wanted->request, r->key, (const Pod *const *)r->others->pdata, r->others->len);
    g_auto(Reply) reply = clients_call_allot(
        &r->worker->clients, (Call){.method = "POST", .path = "/v1/allocations", .body = wanted->request});
    if (value_at(reply.body, "decision") || reply.status == 422)
        return record_events(r, r->others, reply.status == 422 ? POD_EVENT_NOT_UNDERSTOOD : POD_EVENT_REFUSED,
                             reply.error);
    if (reply.error)
        return false;
    set_allocation(r, reply.body);
    return !is_live(r) || reconcile_live(r);
}

static bool adopt(Reconciliation *r, const Pod *pod, const json_t *nodes)
{
    if (!policy_set_manages(r->set, pod->namespace) ||
        (!*pod->node && !text_named(pod->annotations, POOL_ANNOTATION)))
        return true;
    g_auto(PodRequest) wanted = pod_request_to_adopt(pod, r->set, nodes);
    /* Nobody should be promised its GPUs, since it would not be evicted. */
    if (wanted.request && r->worker->controller->observe)
        json_object_set_new(wanted.request, "preemptible", json_false());
    return book(r, &wanted);
}

static bool book_gang(Reconciliation *r, const json_t *nodes)
{
    const Pod *first = g_ptr_array_index(r->others, 0);
    int64_t size = pod_gang_size(first) ? pod_gang_size(first) : job_size(r->worker, first);
    if (size <= 0)
        return size < 0 && record_events(r, r->others, POD_EVENT_NOT_UNDERSTOOD, BAD_GANG_SIZE);
    if (r->others->len < size) {
        g_autofree char *message =
            g_strdup_printf("its gang is admitted all or none, once it has %" G_GINT64_FORMAT " pods", size);
        /* The others are usually a moment behind. */
        g_autoptr(GDateTime) latest =
            g_date_time_new_from_iso8601(((const Pod *)r->others->pdata[r->others->len - 1])->created, NULL);
        bool recent = latest && ABS(g_get_real_time() / G_USEC_PER_SEC - g_date_time_to_unix(latest)) < 3;
        return !recent && record_events(r, r->others, POD_EVENT_GANG, message);
    }
    g_ptr_array_set_size(r->others, (int)size);
    g_auto(PodRequest) wanted =
        pod_request_to_run((const Pod *const *)r->others->pdata, r->others->len, r->set, nodes);
    return book(r, &wanted);
}

/* For pods that have no allocation. */
static bool reconcile_unbooked(Reconciliation *r)
{
    Cache *cache = r->worker->controller->cache;
    bool is_split = cache_gang_is_split(cache, r->key);
    bool succeeded = true;
    bool moved = false;
    FOR_EACH_POINTER (const Pod, pod, r->others) {
        bool unmanaged = pod->gated && !is_enforced(r, pod);
        bool in_gang = pod->gated && !is_split && g_strcmp0(pod->gang_allocation, r->key) == 0;
        bool leaves_gang = !in_gang && !g_str_equal(pod->own_allocation, r->key);
        succeeded &=
            unmanaged ? pod_ungate(r->worker, pod, NULL) : !leaves_gang || pod_leave_gang(r->worker, pod);
        moved |= unmanaged || leaves_gang;
    }
    if (moved || r->others->len == 0)
        return succeeded;

    const Pod *pod = g_ptr_array_index(r->others, 0);
    json_auto_t *nodes = cache_nodes(cache);
    if (!pod->gated)
        return adopt(r, pod, nodes);
    if (!g_str_equal(pod->own_allocation, r->key))
        return book_gang(r, nodes);
    g_auto(PodRequest) wanted = pod_request_to_run(&pod, 1, r->set, nodes);
    return book(r, &wanted);
}

static bool reconcile(Worker *worker, const char *key)
{
    Cache *cache = worker->controller->cache;
    g_auto(Reconciliation) r = {worker,
                                key,
                                client_path("allocations", key, ""),
                                cache_policies(cache),
                                .pods = cache_pods(cache, key),
                                .members = g_ptr_array_new(),
                                .others = g_ptr_array_new()};
    g_auto(Reply) reply = clients_call_allot(&worker->clients, (Call){.path = r.path});
    /* A pod's annotation may name another cluster's allocation. */
    if (reply.error && reply.status != 404 && reply.status != 403)
        return false;
    g_clear_pointer(&worker->clients.failure, g_free);
    set_allocation(&r, reply.error ? NULL : reply.body);
    /* Victims whose grace has ended are deleted before the name is used again, which would hide their fate.
     */
    return is_live(&r) ? reconcile_live(&r) : evict(&r) && reconcile_unbooked(&r);
}

static bool reconcile_with_idle_worker(const char *key, void *idle_workers)
{
    Worker *worker = g_async_queue_pop(idle_workers);
    Controller *controller = worker->controller;
    worker->clients.allot_unavailable = false;
    bool succeeded = reconcile(worker, key);
    if (worker->clients.allot_unavailable) {
        work_queue_set_paused(controller->queue, true);
        wakeup_send(controller->resync_wakeup);
    }
    /* A failure without a cause is only a cache that is behind. */
    if (!succeeded && worker->clients.failure && !controller_sleep(controller, PAUSE_AFTER_FAILURE_MS))
        failure_log_note(&worker->failures, worker->clients.failure);
    g_async_queue_push(idle_workers, worker);
    return succeeded;
}

void *reconciler_run(void *data)
{
    Controller *controller = data;
    /* Not thread-local, since a pool's threads outlive it, and the connections must not. */
    Worker workers[WORKERS];
    g_autoptr(GAsyncQueue) idle_workers = g_async_queue_new();
    for (size_t i = 0; i < WORKERS; i++) {
        workers[i] =
            (Worker){controller, controller_clients(controller), {.activity = "keeping a pod's allocation"}};
        g_async_queue_push(idle_workers, &workers[i]);
    }
    work_queue_start(controller->queue, WORKERS, reconcile_with_idle_worker, idle_workers);
    while (!controller_sleep(controller, RETRY_MS))
        work_queue_retry_failed(controller->queue);
    work_queue_stop(controller->queue);
    for (size_t i = 0; i < WORKERS; i++) {
        clients_close(&workers[i].clients);
        failure_log_clear(&workers[i].failures);
    }
    return NULL;
}
