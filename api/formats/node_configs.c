#include "node_configs.h"

#include <glib.h>

/* The device plugin refuses fewer than two replicas. */
static bool is_shared(const Sharing *sharing)
{
    return sharing->strategy != SHARING_NONE && sharing->clients >= 2;
}

json_t *device_plugin_config(const Sharing *sharing)
{
    /* The mixed strategy puts the profile in the resource's name, so the document says all of the sharing. */
    const char *profile = sharing->partition_size;
    json_t *config =
        json_pack("{ss s{ss}}", "version", "v1", "flags", "migStrategy", profile ? "mixed" : "none");
    if (!is_shared(sharing))
        return config;
    g_autofree char *resource = g_strconcat("nvidia.com/", profile ? "mig-" : "gpu", profile, NULL);
    /* Kubernetes allows no + in a resource's name: 1g.5gb+me is offered as 1g.5gb.me. */
    g_strdelimit(resource, "+", '.');
    json_object_set_new(config, "sharing",
                        json_pack("{s{s[{ss sI}]}}", sharing->strategy == SHARING_MPS ? "mps" : "timeSlicing",
                                  "resources", "name", resource, "replicas", (json_int_t)sharing->clients));
    return config;
}

json_t *mig_parted_config(const char *name, const Sharing *sharing, int64_t partitions)
{
    const char *profile = sharing->partition_size;
    json_t *layout = json_pack("{ss sb}", "devices", "all", "mig-enabled", profile != NULL);
    if (profile)
        json_object_set_new(layout, "mig-devices", json_pack("{sI}", profile, (json_int_t)partitions));
    return json_pack("{ss s{s[o]}}", "version", "v1", "mig-configs", name, layout);
}

json_t *gke_gpu_config(const Sharing *sharing)
{
    json_t *config = json_pack("{ss*}", "GPUPartitionSize", sharing->partition_size);
    if (is_shared(sharing))
        json_object_set_new(config, "GPUSharingConfig",
                            json_pack("{ss sI}", "GPUSharingStrategy",
                                      sharing->strategy == SHARING_MPS ? "mps" : "time-sharing",
                                      "MaxSharedClientsPerGPU", (json_int_t)sharing->clients));
    return config;
}
