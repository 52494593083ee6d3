#include "agent/outputs.h"
#include "expect.h"

#define WHOLE "'slotsPerGpu': 1"
#define TIME_SHARED "'gpuSharingStrategy': 'TIME_SHARING', 'maxSharedClientsPerGpu': 4, 'slotsPerGpu': 4"
#define MPS "'gpuSharingStrategy': 'MPS', 'maxSharedClientsPerGpu': 8, 'slotsPerGpu': 8"
#define SHARED_MIG \
    "'gpuSharingStrategy': 'TIME_SHARING', 'maxSharedClientsPerGpu': 2, 'gpuPartitionSize': '2g.20gb', " \
    "'slotsPerGpu': 6"

static char *render(Output output, const char *sharing, GError **error)
{
    g_autofree char *text = g_strdelimit(g_strdup_printf("{'sharing': {%s}}", sharing), "'", '"');
    json_auto_t *policy = json_loads(text, 0, NULL);
    return output_render(output, policy, error);
}

static void expect_rendered(Output output, const char *sharing, const char *wanted)
{
    g_autofree char *text = render(output, sharing, NULL);
    cr_assert_not_null(text);
    expect_text(text, wanted);
}

Test(agent_outputs, device_plugin_config_has_one_way_of_sharing_or_none)
{
    expect_rendered(OUTPUT_DEVICE_PLUGIN, WHOLE, "version: v1\nflags:\n  migStrategy: none\n");
    expect_rendered(OUTPUT_DEVICE_PLUGIN, "'gpuSharingStrategy': 'MPS', 'maxSharedClientsPerGpu': 1, " WHOLE,
                    "version: v1\nflags:\n  migStrategy: none\n");
    expect_rendered(OUTPUT_DEVICE_PLUGIN, MPS,
                    "version: v1\nflags:\n  migStrategy: none\nsharing:\n  mps:\n    resources:\n"
                    "    - name: nvidia.com/gpu\n      replicas: 8\n");
    expect_rendered(OUTPUT_DEVICE_PLUGIN, SHARED_MIG,
                    "version: v1\nflags:\n  migStrategy: mixed\nsharing:\n  timeSlicing:\n    resources:\n"
                    "    - name: nvidia.com/mig-2g.20gb\n      replicas: 2\n");
}

Test(agent_outputs, mig_parted_config_counts_partitions_not_slots)
{
    expect_rendered(OUTPUT_MIG_PARTED, TIME_SHARED,
                    "version: v1\nmig-configs:\n  allot:\n  - devices: all\n    mig-enabled: false\n");
    expect_rendered(OUTPUT_MIG_PARTED, SHARED_MIG,
                    "version: v1\nmig-configs:\n  allot:\n  - devices: all\n    mig-enabled: true\n"
                    "    mig-devices:\n      \"2g.20gb\": 3\n");
}

Test(agent_outputs, gke_config_uses_the_spellings_of_the_node)
{
    expect_rendered(OUTPUT_GKE, WHOLE, "{}\n");
    expect_rendered(OUTPUT_GKE, MPS,
                    "{\n  \"GPUSharingConfig\": {\n    \"GPUSharingStrategy\": \"mps\",\n"
                    "    \"MaxSharedClientsPerGPU\": 8\n  }\n}\n");
    expect_rendered(
        OUTPUT_GKE, SHARED_MIG,
        "{\n  \"GPUPartitionSize\": \"2g.20gb\",\n  \"GPUSharingConfig\": {\n"
        "    \"GPUSharingStrategy\": \"time-sharing\",\n    \"MaxSharedClientsPerGPU\": 2\n  }\n}\n");
}

Test(agent_outputs, an_unknown_strategy_is_not_taken_for_no_sharing)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(render(OUTPUT_GKE, "'gpuSharingStrategy': 'VGPU', " WHOLE, &error));
    expect_within(error->message, "upgrade the agent");
}
