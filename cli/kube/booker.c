/* Makes one allocation and its pods agree. It works from state and every step may be repeated, so it needs no
 * memory of what it did, and two replicas may do the same at once. */
#include "kube_node.h"
#include "list.h"
#include "pod_actions.h"
#include "pod_request.h"
#include "roll.h"
#include "trouble.h"

#define PAUSE_AFTER_FAILURE_MS 100

typedef struct {
    Hands *hands;
    const char *key;
    char *path;
    PolicySet *set;
    json_t *allocation;  /* as allot has just said, ended or not; NULL if it has none of ours */
    GPtrArray *pods;     /* all that have the key */
    GPtrArray *members;  /* those of them that the allocation is for */
    GPtrArray *others;   /* and the rest, unless they are on their way out */
    GHashTable *missing; /* the ids that it is for, and that no pod has */
} Case;

static void case_clear(Case *c)
{
    g_free(c->path);
    policy_set_unref(c->set);
    json_decref(c->allocation);
    g_ptr_array_unref(c->pods);
    g_ptr_array_unref(c->members);
    g_ptr_array_unref(c->others);
    g_clear_pointer(&c->missing, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Case, case_clear)

static bool is_in_state(const Case *c, const char *state)
{
    return g_str_equal(text_at(c->allocation, "status.state"), state);
}

static bool is_live(const Case *c)
{
    return is_in_state(c, "PENDING") || is_in_state(c, "ADMITTED") || is_in_state(c, "PREEMPTING");
}

static bool is_enforced(const Case *c, const Pod *pod)
{
    return !c->hands->controller->observe && policy_set_manages(c->set, pod->namespace);
}

static void take_allocation(Case *c, json_t *allocation)
{
    json_decref(c->allocation);
    c->allocation = roll_is_ours(allocation) ? json_incref(allocation) : NULL;
    bool binds = is_live(c) || (is_in_state(c, "PREEMPTED") && !c->hands->controller->observe);
    g_clear_pointer(&c->missing, g_hash_table_unref);
    c->missing = roll_read(binds ? c->allocation : NULL);
    g_ptr_array_set_size(c->members, 0);
    g_ptr_array_set_size(c->others, 0);
    FOR_EACH_POINTER (Pod, pod, c->pods) {
        if (g_hash_table_remove(c->missing, pod->id))
            g_ptr_array_add(c->members, pod);
        else if (!pod->terminating)
            g_ptr_array_add(c->others, pod);
    }
}

/* Only over the allocation as it was read. Takes the patch; without one it releases. The event of the change
 * brings the allocation back to the agenda. */
static bool change_allocation(Case *c, json_t *changes)
{
    json_auto_t *patch = changes;
    g_autofree char *revision =
        g_strdup_printf("\"%" JSON_INTEGER_FORMAT "\"", integer_at(c->allocation, "revision"));
    g_auto(Reply) reply = links_call_allot(
        &c->hands->links,
        (Call){.method = patch ? "PATCH" : "DELETE", .path = c->path, .body = patch, .if_match = revision});
    return !reply.error || reply.status == 409 || reply.status == 412;
}

static bool tell_all(Case *c, const GPtrArray *pods, Notice notice, const char *message)
{
    FOR_EACH_POINTER (const Pod, pod, pods)
        if (!pod_tell(c->hands, pod, notice, message))
            return false;
    return true;
}

static bool keep_waiting(Case *c)
{
    bool start_over = json_is_true(value_at(c->allocation, "status.impossible"));
    FOR_EACH_POINTER (const Pod, pod, c->members)
        start_over |= *pod->node || !is_enforced(c, pod);
    return start_over ? change_allocation(c, NULL)
                      : tell_all(c, c->members, NOTICE_WAITING, text_at(c->allocation, "status.reason"));
}

static bool let_go(Case *c)
{
    const json_t *pool = json_object_get(c->set->pools, text_at(c->allocation, "status.nodePool"));
    bool goes_on = false;
    bool succeeded = true;
    /* While it waited, its selector may have been narrowed, or the pool's labels changed. */
    FOR_EACH_POINTER (const Pod, pod, c->members)
        if (pod->gated && (!pool || pod_fits_labels(pod, value_at(pool, "nodeLabels")) == FITS_NOT))
            return change_allocation(c, NULL);
    FOR_EACH_POINTER (const Pod, pod, c->members) {
        goes_on |= !pod->terminating;
        succeeded &= !pod->gated || pod_let_go(c->hands, pod, pool);
    }
    /* Once the whole gang is on its way out, those that replace it form a new one. */
    FOR_EACH_POINTER (const Pod, pod, goes_on ? c->others : NULL)
        succeeded &= pod_make_single(c->hands, pod);

    const Pod *first = g_ptr_array_index(c->members, 0);
    if (value_at(c->allocation, "adopted") && json_is_false(value_at(c->allocation, "preemptible")) &&
        is_enforced(c, first) && pod_is_preemptible(first))
        succeeded &= change_allocation(c, json_pack("{sb}", "preemptible", true));
    return succeeded;
}

static bool evict(Case *c)
{
    bool succeeded = true;
    FOR_EACH_POINTER (const Pod, pod, c->hands->controller->observe ? NULL : c->members)
        succeeded &= pod_evict(c->hands, pod, c->allocation);
    return succeeded;
}

static bool tend(Case *c)
{
    if (c->members->len == 0 || g_hash_table_size(c->missing) > 0) {
        /* A gang that loses a pod before it starts is booked again when it is whole. */
        bool over = c->members->len == 0 || is_in_state(c, "PENDING");
        return pods_have_left(c->hands, c->allocation, c->missing) &&
               change_allocation(c, over ? NULL : roll_shrink(c->allocation, c->members));
    }
    return is_in_state(c, "PENDING") ? keep_waiting(c) : is_in_state(c, "ADMITTED") ? let_go(c) : evict(c);
}

static bool book(Case *c, const PodRequest *wanted)
{
    if (wanted->fault)
        return tell_all(c, c->others, wanted->forbidden ? NOTICE_REFUSED : NOTICE_NOT_UNDERSTOOD,
                        wanted->fault);
    /* A booking for a pod that has gone could have real ones evicted. */
    FOR_EACH_POINTER (const Pod, pod, c->others)
        if (!pod_is_current(c->hands, pod))
            return false;
    roll_write(wanted->request, c->key, (const Pod *const *)c->others->pdata, c->others->len);
    g_auto(Reply) reply = links_call_allot(
        &c->hands->links, (Call){.method = "POST", .path = "/v1/allocations", .body = wanted->request});
    if (value_at(reply.body, "decision") || reply.status == 422)
        return tell_all(c, c->others, reply.status == 422 ? NOTICE_NOT_UNDERSTOOD : NOTICE_REFUSED,
                        reply.error);
    if (reply.error)
        return false;
    take_allocation(c, reply.body);
    return !is_live(c) || tend(c);
}

static bool adopt(Case *c, const Pod *pod, const json_t *nodes)
{
    if (!policy_set_manages(c->set, pod->namespace) ||
        (!*pod->node && !text_named(pod->annotations, POOL_ANNOTATION)))
        return true;
    g_auto(PodRequest) wanted = pod_request_to_adopt(pod, c->set, nodes);
    /* Nobody should be promised its GPUs, since it would not be evicted. */
    if (wanted.request && c->hands->controller->observe)
        json_object_set_new(wanted.request, "preemptible", json_false());
    return book(c, &wanted);
}

static bool book_gang(Case *c, const json_t *nodes)
{
    const Pod *first = g_ptr_array_index(c->others, 0);
    int64_t size = pod_gang_size(first) ? pod_gang_size(first) : job_size(c->hands, first);
    if (size <= 0)
        return size < 0 && tell_all(c, c->others, NOTICE_NOT_UNDERSTOOD, BAD_GANG_SIZE);
    if (c->others->len < size) {
        g_autofree char *message =
            g_strdup_printf("its gang is admitted all or none, once it has %" G_GINT64_FORMAT " pods", size);
        /* The others are usually a moment behind. */
        g_autoptr(GDateTime) latest =
            g_date_time_new_from_iso8601(((const Pod *)c->others->pdata[c->others->len - 1])->created, NULL);
        bool recent = latest && ABS(g_get_real_time() / G_USEC_PER_SEC - g_date_time_to_unix(latest)) < 3;
        return !recent && tell_all(c, c->others, NOTICE_GANG, message);
    }
    g_ptr_array_set_size(c->others, (int)size);
    g_auto(PodRequest) wanted =
        pod_request_to_run((const Pod *const *)c->others->pdata, c->others->len, c->set, nodes);
    return book(c, &wanted);
}

/* For pods that have no allocation. */
static bool begin(Case *c)
{
    Mirror *mirror = c->hands->controller->mirror;
    bool has_singles = mirror_gang_has_singles(mirror, c->key);
    bool succeeded = true;
    bool moved = false;
    FOR_EACH_POINTER (const Pod, pod, c->others) {
        bool freed = pod->gated && !is_enforced(c, pod);
        bool in_gang = pod->gated && !has_singles && g_strcmp0(pod->gang_allocation, c->key) == 0;
        bool strays = !in_gang && !g_str_equal(pod->own_allocation, c->key);
        succeeded &= freed ? pod_let_go(c->hands, pod, NULL) : !strays || pod_make_single(c->hands, pod);
        moved |= freed || strays;
    }
    if (moved || c->others->len == 0)
        return succeeded;

    const Pod *pod = g_ptr_array_index(c->others, 0);
    json_auto_t *nodes = mirror_nodes(mirror);
    if (!pod->gated)
        return adopt(c, pod, nodes);
    if (!g_str_equal(pod->own_allocation, c->key))
        return book_gang(c, nodes);
    g_auto(PodRequest) wanted = pod_request_to_run(&pod, 1, c->set, nodes);
    return book(c, &wanted);
}

static bool reconcile(Hands *hands, const char *key)
{
    Mirror *mirror = hands->controller->mirror;
    g_auto(Case) c = {hands,
                      key,
                      client_path("allocations", key, ""),
                      mirror_policies(mirror),
                      .pods = mirror_pods(mirror, key),
                      .members = g_ptr_array_new(),
                      .others = g_ptr_array_new()};
    g_auto(Reply) reply = links_call_allot(&hands->links, (Call){.path = c.path});
    /* A pod's annotation may name another cluster's allocation. */
    if (reply.error && reply.status != 404 && reply.status != 403)
        return false;
    g_clear_pointer(&hands->links.failure, g_free);
    take_allocation(&c, reply.error ? NULL : reply.body);
    /* Victims whose grace has ended are deleted before the name is used again, which would hide their fate.
     */
    return is_live(&c) ? tend(&c) : evict(&c) && begin(&c);
}

void *booker_run(void *data)
{
    Controller *controller = data;
    Hands hands = {controller, controller_links(controller)};
    g_auto(Trouble) trouble = {.activity = "keeping a pod's allocation"};
    for (char *key; (key = agenda_take(controller->agenda));) {
        hands.links.allot_away = false;
        bool succeeded = reconcile(&hands, key);
        if (hands.links.allot_away) {
            agenda_set_paused(controller->agenda, true);
            bell_ring(controller->resync_bell);
        }
        agenda_finish(controller->agenda, key, succeeded);
        /* A failure without a cause is only a mirror that is behind. */
        if (!succeeded && hands.links.failure && !controller_sleep(controller, PAUSE_AFTER_FAILURE_MS))
            trouble_note(&trouble, hands.links.failure);
    }
    links_close(&hands.links);
    return NULL;
}
