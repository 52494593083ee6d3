/* Mirrors Kubernetes' nodes into allot, reports for them as an agent would, and has the device plugin follow
 * their policies. */
#include "access.h"
#include "device_plugin.h"
#include "kube_node.h"
#include "roll.h"
#include "trouble.h"

/* Changes to nodes come in bursts. */
#define PAUSE_BETWEEN_ROUNDS_MS 250

typedef struct {
    Controller *controller;
    Links links;
    json_t *reports;  /* name → the last heartbeat that was sent */
    json_t *policies; /* name → the policy that a node has in this round */
    bool succeeded;
} Keeper;

static Reply call_node(Keeper *keeper, const char *method, const char *name, const char *rest,
                       const json_t *body)
{
    g_autofree char *path = client_path("nodes", name, rest);
    Reply reply = links_call_allot(&keeper->links, (Call){.method = method, .path = path, .body = body});
    keeper->succeeded &= !reply.error;
    return reply;
}

static bool is_mirrored(const json_t *known)
{
    return g_strcmp0(text_named(value_at(known, "labels"), MANAGER_LABEL), MANAGER) == 0;
}

/* A node that runs `allot agent` reports for itself. */
static bool has_agent(const json_t *known)
{
    return value_at(known, "status.hardware") || value_at(known, "status.hardwareError");
}

static void mirror_node(Keeper *keeper, const json_t *node, const json_t *pool, const json_t *known)
{
    const char *name = text_at(node, "name");
    bool schedulable = json_is_false(value_at(node, "cordoned")) &&
                       (json_is_true(value_at(node, "ready")) || !has_agent(known));
    json_auto_t *wanted = json_pack("{ss sb}", "nodePool", text_at(pool, "name"), "schedulable", schedulable);
    if (!is_mirrored(known) || !labels_include(known, wanted)) {
        json_object_set_new(wanted, "labels", json_pack("{ss}", MANAGER_LABEL, MANAGER));
        g_auto(Reply) reply = call_node(keeper, known ? "PATCH" : "PUT", name, "", wanted);
        json_object_del(keeper->reports, name);
        if (reply.error)
            return;
    }
    if (has_agent(known))
        return;
    /* Only in a rollout does a node's setup differ from its pool's; and the pool's may be of a moment ago. */
    json_t *policy = json_object_get(pool, "policy");
    bool as_pool = !value_at(known, "status.rollout") &&
                   g_str_equal(text_at(known, "status.sync"), "IN_SYNC") &&
                   g_str_equal(text_at(json_object_get(keeper->reports, name), "appliedSetup"),
                               text_at(policy, "setupVersion"));
    g_auto(Reply) own = as_pool ? (Reply){.body = json_incref(policy)}
                                : call_node(keeper, "GET", name, "/policy?teams=false", NULL);
    if (!own.error)
        json_object_set(keeper->policies, name, own.body);
}

static void note_presence(G_GNUC_UNUSED const json_t *document, void *present)
{
    *(bool *)present = true;
}

static void forget_node(Keeper *keeper, const char *name, const json_t *nodes)
{
    /* Another replica may have seen it come before this one has. */
    g_autofree char *path = g_strconcat("/api/v1/nodes?fieldSelector=metadata.name%3D", name, NULL);
    bool in_doubt = false;
    if (!json_object_get(nodes, name)) {
        g_autofree char *version = links_list_kubernetes(&keeper->links, path, note_presence, &in_doubt);
        in_doubt |= !version;
    }
    g_auto(Reply) reply = in_doubt ? (Reply){0} : call_node(keeper, "DELETE", name, "", NULL);
    json_object_del(keeper->reports, name);
}

static void report(Keeper *keeper, const json_t *node, const json_t *policy, bool manages_plugin, bool beat)
{
    const char *name = text_at(node, "name");
    bool labelled = !manages_plugin || device_plugin_is_labelled(node, policy);
    if (!labelled)
        keeper->succeeded &= device_plugin_label(&keeper->links, node, policy);
    bool applied = labelled && device_plugin_has_applied(node, policy);
    json_auto_t *heartbeat = json_pack("{sO ss*}", "ready", value_at(node, "ready"), "appliedSetup",
                                       applied ? text_at(policy, "setupVersion") : NULL);
    if (!beat && json_equal(heartbeat, json_object_get(keeper->reports, name)))
        return;
    g_auto(Reply) reply = call_node(keeper, "PUT", name, "/status", heartbeat);
    if (!reply.error)
        json_object_set(keeper->reports, name, heartbeat);
}

static void do_round(Keeper *keeper, const PolicySet *set, const json_t *nodes, bool beat)
{
    Controller *controller = keeper->controller;
    json_auto_t *all = links_list_allot(&keeper->links, "/v1/nodes", NULL);
    keeper->succeeded = all != NULL;
    json_object_clear(keeper->policies);
    FOR_EACH_MEMBER (name, node, nodes) {
        const json_t *pool = policy_set_pool_of(set, node);
        if (pool && all && !keeper->links.allot_away)
            mirror_node(keeper, node, pool, json_object_get(all, name));
    }
    FOR_EACH_MEMBER (name, known, keeper->links.allot_away ? NULL : all) {
        const json_t *node = json_object_get(nodes, name);
        if (is_mirrored(known) && json_object_get(set->pools, text_at(known, "nodePool")) &&
            !policy_set_pool_of(set, node))
            forget_node(keeper, name, nodes);
    }
    if (!all || keeper->links.allot_away)
        return;

    bool manages_plugin = controller->plugin_namespace && !controller->observe;
    json_auto_t *configs = json_object();
    FOR_EACH_MEMBER (name, policy, manages_plugin ? keeper->policies : NULL)
        device_plugin_add_config(configs, policy);
    /* A label must never name a key that the ConfigMap lacks. */
    if (manages_plugin && !device_plugin_keep_configs(controller, &keeper->links, configs, nodes))
        keeper->succeeded = manages_plugin = false;
    FOR_EACH_MEMBER (name, policy, keeper->policies)
        if (!keeper->links.allot_away)
            report(keeper, json_object_get(nodes, name), policy, manages_plugin, beat);
}

void *node_keeper_run(void *data)
{
    Controller *controller = data;
    Keeper keeper = {controller, controller_links(controller), json_object(), json_object(), true};
    g_auto(Trouble) trouble = {.activity = "keeping the nodes"};
    gint64 last_beat = 0;
    while (!controller_sleep(controller, PAUSE_BETWEEN_ROUNDS_MS)) {
        g_autoptr(PolicySet) set = mirror_policies(controller->mirror);
        json_auto_t *nodes = mirror_nodes(controller->mirror);
        if (!set || !nodes)
            continue;
        gint64 now = g_get_monotonic_time();
        bool beat = now - last_beat >= MIN(set->node_timeout_seconds, 40) * G_USEC_PER_SEC / 4;
        if (!bell_wait(controller->nodes_bell, 0) && !beat)
            continue;
        if (beat)
            last_beat = now;
        keeper.links.allot_away = false;
        do_round(&keeper, set, nodes, beat);
        /* The server that comes back may not know what it was told. */
        if (keeper.links.allot_away)
            json_object_clear(keeper.reports);
        if (!controller->stopping)
            trouble_note(&trouble, keeper.succeeded ? NULL : keeper.links.failure);
    }
    links_close(&keeper.links);
    json_decref(keeper.reports);
    json_decref(keeper.policies);
    return NULL;
}
