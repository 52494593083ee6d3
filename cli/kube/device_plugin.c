#include "device_plugin.h"

#include "kube_node.h"
#include "outputs.h"

#define CONFIG_LABEL "nvidia.com/device-plugin.config"
#define MIG_LABEL "nvidia.com/mig.config"
#define STRATEGY_LABEL "nvidia.com/gpu.sharing-strategy"
#define KEY_PREFIX "allot-"

static char *config_key(const json_t *policy)
{
    return g_strconcat(KEY_PREFIX, text_at(policy, "setupVersion"), NULL);
}

void device_plugin_add_config(json_t *configs, const json_t *policy)
{
    g_autofree char *key = config_key(policy);
    g_autofree char *config =
        json_object_get(configs, key) ? NULL : output_render(OUTPUT_DEVICE_PLUGIN, policy, NULL);
    if (config)
        json_object_set_new(configs, key, json_string(config));
}

bool device_plugin_keep_configs(Controller *controller, Clients *clients, json_t *configs,
                                const json_t *nodes)
{
    g_autofree char *path = g_strdup_printf("/api/v1/namespaces/%s/configmaps/%s",
                                            controller->plugin_namespace, controller->plugin_config_map);
    g_auto(Reply) reply = clients_call_kubernetes(clients, (Call){.path = path});
    if (reply.error && reply.status != 404)
        return false;
    json_auto_t *present = json_object();
    FOR_EACH_MEMBER (key, config, value_at(reply.body, "data"))
        if (g_str_has_prefix(key, KEY_PREFIX))
            json_object_set(present, key, config);
    FOR_EACH_MEMBER (name, node, nodes) {
        const char *key = text_named(value_at(node, "labels"), CONFIG_LABEL);
        if (key && json_object_get(present, key) && !json_object_get(configs, key))
            json_object_set(configs, key, json_object_get(present, key));
    }
    json_auto_t *map = json_pack("{ss ss s{ss} sO}", "apiVersion", "v1", "kind", "ConfigMap", "metadata",
                                 "name", controller->plugin_config_map, "data", configs);
    return json_equal(present, configs) || clients_apply_kubernetes(clients, path, map);
}

static json_t *wanted_labels(const json_t *node, const json_t *policy)
{
    const char *profile = text_at(policy, "sharing.gpuPartitionSize");
    g_autofree char *key = config_key(policy);
    g_autofree char *layout =
        g_strdelimit(g_strconcat("all-", *profile ? profile : "disabled", NULL), "+", '.');
    bool has_mig = *profile || text_named(value_at(node, "labels"), MIG_LABEL);
    return json_pack("{ss ss*}", CONFIG_LABEL, key, MIG_LABEL, has_mig ? layout : NULL);
}

bool device_plugin_is_labelled(const json_t *node, const json_t *policy)
{
    json_auto_t *labels = wanted_labels(node, policy);
    return labels_include(value_at(node, "labels"), labels);
}

bool device_plugin_label(Clients *clients, const json_t *node, const json_t *policy)
{
    g_autofree char *path =
        g_strdup_printf("/api/v1/nodes/%s?fieldManager=" FIELD_MANAGER, text_at(node, "name"));
    json_auto_t *patch = json_pack("{s{so}}", "metadata", "labels", wanted_labels(node, policy));
    g_auto(Reply) reply = clients_call_kubernetes(
        clients,
        (Call){
            .method = "PATCH", .path = path, .body = patch, .content_type = "application/merge-patch+json"});
    return !reply.error;
}

bool device_plugin_has_applied(const json_t *node, const json_t *policy)
{
    json_auto_t *pool = json_pack("{sO}", "policy", policy);
    json_int_t offered = 0;
    FOR_EACH_MEMBER (resource, count, value_at(node, "gpus"))
        offered += pool_offers(pool, resource) ? json_integer_value(count) : 0;
    /* Time-slicing and MPS can come to the same number; GPU feature discovery, where it runs, tells them
     * apart. */
    const char *seen = text_named(value_at(node, "labels"), STRATEGY_LABEL);
    bool wants_mps = g_str_equal(text_at(policy, "sharing.gpuSharingStrategy"), "MPS");
    return offered == integer_at(policy, "accelerator.count") * integer_at(policy, "sharing.slotsPerGpu") &&
           (!seen || g_str_equal(seen, "mps") == wants_mps);
}
