#include "outputs.h"

#include "command.h"
#include "kinds.h"
#include "node_configs.h"
#include "yaml_out.h"

/* Always the same, so that the reload command can name it. */
#define MIG_PARTED_CONFIG_NAME "allot"

const char *const OUTPUT_OPTIONS[OUTPUT_COUNT] = {
    [OUTPUT_POLICY] = "policy-file",
    [OUTPUT_DEVICE_PLUGIN] = "device-plugin-config",
    [OUTPUT_MIG_PARTED] = "mig-parted-config",
    [OUTPUT_GKE] = "gke-gpu-config",
};

static char *json_write(const json_t *value)
{
    g_autofree char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    return g_strconcat(text, "\n", NULL);
}

/* `sharing` borrows from `policy`. */
static bool read_sharing(const json_t *policy, Sharing *sharing, int64_t *partitions)
{
    const char *strategy = SHARING_STRATEGY_NAMES[SHARING_NONE];
    json_int_t clients = 1;
    json_int_t slots = 0;
    if (json_unpack((json_t *)policy, "{s{s?s s?I s?s sI}}", "sharing", "gpuSharingStrategy", &strategy,
                    "maxSharedClientsPerGpu", &clients, "gpuPartitionSize", &sharing->partition_size,
                    "slotsPerGpu", &slots) != 0)
        return false;
    for (SharingStrategy each = SHARING_NONE; each <= SHARING_MPS; each++) {
        if (!g_str_equal(strategy, SHARING_STRATEGY_NAMES[each]))
            continue;
        sharing->strategy = each;
        sharing->clients = each == SHARING_NONE ? 1 : MAX(clients, 1);
        *partitions = slots / sharing->clients;
        return *partitions > 0;
    }
    return false;
}

char *output_render(Output output, const json_t *policy, GError **error)
{
    if (output == OUTPUT_POLICY)
        return json_write(policy);
    Sharing sharing = {0};
    int64_t partitions = 0;
    if (!read_sharing(policy, &sharing, &partitions)) {
        g_set_error(error, COMMAND_ERROR, 0,
                    "allot " ALLOT_VERSION " does not understand the policy's sharing; upgrade the agent");
        return NULL;
    }
    json_auto_t *document = output == OUTPUT_GKE ? gke_gpu_config(&sharing)
                            : output == OUTPUT_DEVICE_PLUGIN
                                ? device_plugin_config(&sharing)
                                : mig_parted_config(MIG_PARTED_CONFIG_NAME, &sharing, partitions);
    return output == OUTPUT_GKE ? json_write(document) : yaml_write(document);
}
