/* Follows allot. Now and then, and after any outage or change of configuration, it lists allot's side and
 * puts all that differs from the pods on the agenda; in between it does so for each allocation that changes.
 */
#include "access.h"
#include "backoff.h"
#include "controller.h"
#include "list.h"
#include "roll.h"
#include "trouble.h"

/* Whether there is nothing to do about a pod, or to tell it. */
static bool is_settled(const Controller *controller, const PolicySet *set, const Pod *pod,
                       const json_t *allocation)
{
    if (pod->gated)
        return false;
    if (!allocation)
        return pod->terminating || !policy_set_manages(set, pod->namespace);
    return g_str_equal(text_at(allocation, "status.state"), "ADMITTED") &&
           (controller->observe || json_is_true(value_at(allocation, "preemptible")) ||
            !value_at(allocation, "adopted"));
}

static void plan_repairs(Controller *controller, const PolicySet *set, const GPtrArray *pods,
                         const json_t *allocations)
{
    json_auto_t *counts = json_object();
    FOR_EACH_POINTER (const Pod, pod, pods) {
        const json_t *allocation = json_object_get(allocations, pod->key);
        json_object_set_new(counts, pod->key,
                            json_integer(json_integer_value(json_object_get(counts, pod->key)) + 1));
        if (!is_settled(controller, set, pod, allocation))
            agenda_add(controller->agenda, pod->key, !pod->gated && !allocation);
    }
    FOR_EACH_MEMBER (name, allocation, allocations)
        if (!json_equal(json_object_get(counts, name), value_at(allocation, "count")))
            agenda_add(controller->agenda, name, false);
}

static bool resync(Controller *controller, Links *links, int64_t *revision)
{
    g_autoptr(GString) path = g_string_new("/v1/allocations");
    query_add(path, "cluster", controller->cluster);
    query_add(path, "labelSelector", MANAGER_LABEL "=" MANAGER);
    json_auto_t *allocations = links_list_allot(links, path->str, revision);
    g_autoptr(PolicySet) set = allocations ? policy_set_fetch(links, controller->cluster) : NULL;
    agenda_set_paused(controller->agenda, true);
    if (!set)
        return false;
    mirror_put_policies(controller->mirror, set);
    g_autoptr(GPtrArray) pods = mirror_pods(controller->mirror, NULL);
    json_auto_t *nodes = mirror_nodes(controller->mirror);
    if (pods && nodes) {
        plan_repairs(controller, set, pods, allocations);
        agenda_set_paused(controller->agenda, false);
        bell_ring(controller->nodes_bell);
    }
    return true;
}

/* Returns whether the configuration has changed. */
static bool take_event(Controller *controller, const json_t *event)
{
    const char *kind = text_at(event, "kind");
    if (g_str_equal(kind, "Allocation") && roll_is_ours(value_at(event, "after")))
        agenda_add(controller->agenda, text_at(event, "name"), false);
    if (g_str_equal(kind, "Node"))
        bell_ring(controller->nodes_bell);
    return !g_strv_contains((const char *[]){"Allocation", "Node", "Webhook", "Token", NULL}, kind);
}

/* Until it is time to list again; false if allot failed. */
static bool follow_events(Controller *controller, Links *links, int64_t revision)
{
    gint64 until = g_get_monotonic_time() + (gint64)controller->resync_seconds * G_USEC_PER_SEC;
    for (bool reconfigured = false; !reconfigured && g_get_monotonic_time() < until;) {
        int seconds = (int)MIN((until - g_get_monotonic_time()) / G_USEC_PER_SEC + 1, 50);
        g_autofree char *path =
            g_strdup_printf("/v1/events?after=%" G_GINT64_FORMAT "&wait=%d", revision, seconds);
        g_auto(Reply) reply =
            links_call_allot(links, (Call){.path = path,
                                           .timeout_seconds = seconds + 10,
                                           .interrupt = controller->resync_bell.descriptor});
        if (reply.error)
            return reply.interrupted;
        FOR_EACH_ELEMENT (event, value_at(reply.body, "items"))
            reconfigured |= take_event(controller, event);
        revision = integer_at(reply.body, "nextAfter");
    }
    return true;
}

void *follower_run(void *data)
{
    Controller *controller = data;
    g_auto(Links) links = controller_links(controller);
    g_auto(Trouble) trouble = {.activity = "following allot"};
    Backoff backoff = {.first_milliseconds = 100, .longest_milliseconds = 3000};
    do {
        int64_t revision = 0;
        bell_wait(controller->resync_bell, 0);
        bool listed = resync(controller, &links, &revision);
        if (!controller->stopping)
            trouble_note(&trouble, listed ? NULL : links.failure);
        if (listed && !controller->stopping && follow_events(controller, &links, revision))
            backoff_reset(&backoff);
    } while (!controller_sleep(controller, backoff_next(&backoff)));
    return NULL;
}
