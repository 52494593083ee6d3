#include "test_formats_fixture.h"

/* `more` and `gpu_fields` are further members, each after a comma. */
#define CONFIG(type, gpu_fields) \
    "{'accelerators': [{'acceleratorType': '" type "', 'acceleratorCount': '2'" gpu_fields "}]}"
#define POOL(type, gpu_fields, more) "{'name': 'p', 'config': " CONFIG(type, gpu_fields) more "}"
#define L4_POOL(more) POOL("nvidia-l4", "", more)
#define SHARED(strategy, clients) \
    ", 'gpuSharingConfig': {'gpuSharingStrategy': " strategy ", 'maxSharedClientsPerGpu': " clients "}"
#define DRIVER(version) ", 'gpuDriverInstallationConfig': {'gpuDriverVersion': " version "}"
#define GPU_AT "/config/accelerators/0"

TestSuite(gke, .init = importing_start, .fini = importing_stop);

Test(gke, a_node_pool_is_a_spec_a_sharing_config_and_a_pool)
{
    IMPORT("gke", .file = POOL("nvidia-tesla-a100",
                               ", 'gpuPartitionSize': '2g.10gb'" SHARED("'TIME_SHARING'", "'3'"),
                               ", 'initialNodeCount': 3, 'locations': ['a', 'b']"));
    expect_stored(KIND_NODE_POOL, "p",
                  "{'acceleratorSpec': 'p', 'sharingConfig': 'p', 'capacity': {'gpu': 12}}");
    expect_stored(KIND_ACCELERATOR_SPEC, "p", "{'type': 'nvidia-tesla-a100', 'count': 2}");
    expect_stored(
        KIND_SHARING_CONFIG, "p",
        "{'gpuSharingStrategy': 'TIME_SHARING', 'maxSharedClientsPerGpu': 3, 'gpuPartitionSize': '2g.10gb'}");
}

Test(gke, capacity_is_the_autoscaling_maximum_else_the_count)
{
    IMPORT("gke",
           .file = L4_POOL(
               ", 'locations': ['a', 'b'], 'initialNodeCount': 1, 'autoscaling': {'maxNodeCount': 5}"));
    expect_stored(KIND_NODE_POOL, "p", "{'capacity': {'gpu': 20}}");
    IMPORT("gke", .file = L4_POOL(
                      ", 'locations': ['a', 'b'], 'autoscaling': {'enabled': true, 'totalMaxNodeCount': 5}"));
    expect_stored(KIND_NODE_POOL, "p", "{'capacity': {'gpu': 10}}");
    IMPORT("gke",
           .file = L4_POOL(", 'initialNodeCount': 1, 'autoscaling': {'enabled': false, 'maxNodeCount': 5}"));
    expect_stored(KIND_NODE_POOL, "p", "{'capacity': {'gpu': 2}}");
    cr_expect(import_warned("counts one zone"));
    IMPORT("gke", .file = L4_POOL(", 'autoscaling': {'totalMaxNodeCount': 2147483647}"));
    expect_stored(KIND_NODE_POOL, "p", "{'capacity': {'gpu': 1000000}}");
    cr_expect(import_warned("more GPUs than allot can count"));
}

Test(gke, a_count_that_is_0_or_unknown_declares_no_capacity)
{
    IMPORT("gke", .file = L4_POOL(""));
    cr_expect(import_warned("no declared capacity"));
    IMPORT("gke", .file = L4_POOL(", 'initialNodeCount': 1"));
    IMPORT("gke", .file = L4_POOL(""));
    expect_stored(KIND_NODE_POOL, "p", "{'capacity': {'gpu': 2}}");
    IMPORT("gke", .file = L4_POOL(", 'initialNodeCount': 0"));
    expect_stored(KIND_NODE_POOL, "p", "{'capacity': null}");
}

Test(gke, the_driver_choice_says_whether_drivers_are_installed)
{
    IMPORT("gke", .file = POOL("nvidia-l4", DRIVER("'LATEST'"), ""));
    expect_stored(KIND_NODE_POOL, "p", "{'installGpuDrivers': true}");
    expect_stored(KIND_ACCELERATOR_SPEC, "p", "{'driverVersion': 'LATEST'}");
    IMPORT("gke", .file = POOL("nvidia-l4", DRIVER("1"), ""));
    expect_stored(KIND_NODE_POOL, "p", "{'installGpuDrivers': false}");
    IMPORT("gke", .file = POOL("nvidia-l4", DRIVER("'DEFAULT'"), ""));
    expect_stored(KIND_NODE_POOL, "p", "{'installGpuDrivers': true}");
    expect_stored(KIND_ACCELERATOR_SPEC, "p", "{'driverVersion': null}");
}

Test(gke, sharing_changes_only_when_the_file_speaks_of_it)
{
    IMPORT("gke", .file = POOL("nvidia-l4", ", 'maxTimeSharedClientsPerGpu': 6", ""));
    IMPORT("gke", .file = L4_POOL(""));
    expect_stored(KIND_SHARING_CONFIG, "p",
                  "{'gpuSharingStrategy': 'TIME_SHARING', 'maxSharedClientsPerGpu': 6}");
    cr_expect(import_warned("keeps TIME_SHARING"));
    IMPORT("gke", .file = POOL("nvidia-l4", SHARED("0", "0"), ""));
    expect_stored(KIND_SHARING_CONFIG, "p", "{'gpuSharingStrategy': null, 'maxSharedClientsPerGpu': null}");
}

Test(gke, a_spec_that_another_pool_uses_is_copied_before_it_changes)
{
    given_objects("[{'kind': 'AcceleratorSpec', 'name': 'p', 'type': 'nvidia-l4', 'driverVersion': '550.1'},"
                  " {'kind': 'NodePool', 'name': 'p', 'acceleratorSpec': 'p', 'pricePerGpuHour': 2},"
                  " {'kind': 'NodePool', 'name': 'other', 'acceleratorSpec': 'p'}]");
    IMPORT("gke", .file = POOL("nvidia-l4", DRIVER("'DEFAULT'"), ""));
    expect_stored(KIND_NODE_POOL, "p", "{'acceleratorSpec': 'p-2', 'pricePerGpuHour': 2}");
    expect_stored(KIND_ACCELERATOR_SPEC, "p-2", "{'count': 2, 'driverVersion': '550.1'}");
    expect_stored(KIND_ACCELERATOR_SPEC, "p", "{'count': 1}");
}

Test(gke, a_cluster_gives_its_pools_with_gpus_and_its_zones)
{
    IMPORT("gke", .with.cluster = "eu",
           .file = "{'cluster': {'name': 'c', 'locations': ['a', 'b', 'c'], 'nodeConfig': " CONFIG(
               "nvidia-l4",
               "") ","
                   " 'nodePools': [{'name': 'cpu', 'config': {}}, " L4_POOL(", 'initialNodeCount': 1") "]}}");
    expect_stored(KIND_NODE_POOL, "eu-p", "{'cluster': 'eu', 'capacity': {'gpu': 6}}");
    cr_expect(!is_stored(KIND_NODE_POOL, "eu-default-pool") && import_warned("cpu of c has no GPUs"));
    IMPORT_REFUSED("gke", "/name", "is in cluster eu",
                   .file = "{'name': 'eu-p', 'config': " CONFIG("nvidia-l4", "") "}");
}

Test(gke, a_cluster_without_node_pools_gives_its_node_config)
{
    const char *cluster =
        "{'name': 'c', 'initialNodeCount': 2, 'nodeConfig': {'machineType': 'a2-highgpu-4g'}}";
    IMPORT("gke", .file = cluster);
    expect_stored(KIND_NODE_POOL, "default-pool",
                  "{'instanceType': 'a2-highgpu-4g', 'capacity': {'gpu': 8}}");
    IMPORT("gke", .file = cluster, .with.name = "a100");
    expect_stored(KIND_ACCELERATOR_SPEC, "a100", "{'type': 'nvidia-tesla-a100', 'count': 4}");
}

Test(gke, pools_of_one_name_in_two_clusters_stay_apart)
{
    IMPORT("gke",
           .file = "{'clusters': [{'name': 'a', 'nodePools': [" L4_POOL(
               "") "]},"
                   " {'name': 'b', 'nodePools': [" POOL(
                       "nvidia-tesla-t4", "", "") "]},"
                                                  " {'name': 'c', 'autopilot': {'enabled': true},"
                                                  "  'autoscaling': {'resourceLimits': [{'resourceType': "
                                                  "'nvidia-l4', 'maximum': '9'}]}}]}");
    expect_stored(KIND_ACCELERATOR_SPEC, "p", "{'type': 'nvidia-l4'}");
    expect_stored(KIND_ACCELERATOR_SPEC, "b-p", "{'type': 'nvidia-tesla-t4'}");
    cr_expect(import_warned("c runs on Autopilot") && import_warned("nvidia-l4 on demand"));
}

Test(gke, terraforms_spelling_is_read)
{
    IMPORT("gke", .file = "{'name': 'p', 'cluster': 'c', 'node_count': 2, 'node_locations': ['a', 'b'],"
                          " 'node_config': [{'guest_accelerator': [{'type': 'nvidia-l4', 'count': 1, "
                          "'gpu_partition_size': '',"
                          "  'gpu_sharing_config': [{'gpu_sharing_strategy': 'MPS', "
                          "'max_shared_clients_per_gpu': 5}]}]}]}");
    expect_stored(KIND_NODE_POOL, "p", "{'capacity': {'gpu': 4}}");
    expect_stored(KIND_SHARING_CONFIG, "p", "{'gpuSharingStrategy': 'MPS', 'maxSharedClientsPerGpu': 5}");
}

Test(gke, options_supply_a_missing_name_and_type)
{
    const char *request = "{'nodePool': {'config': {'accelerators': [{'acceleratorCount': 1}]}}}";
    IMPORT_REFUSED("gke", "/nodePool" GPU_AT "/acceleratorType", "?acceleratorType=", .file = request);
    IMPORT_REFUSED("gke", "/nodePool/name", "?name=", .file = request, .with.accelerator_type = "t4");
    IMPORT("gke", .file = request, .with.accelerator_type = "t4", .with.name = "mine");
    expect_stored(KIND_ACCELERATOR_SPEC, "mine", "{'type': 'nvidia-tesla-t4'}");
}

Test(gke, sharing_that_cannot_work_is_refused_where_it_stands)
{
    const char *clients = GPU_AT "/gpuSharingConfig/maxSharedClientsPerGpu";
    IMPORT_REFUSED("gke", clients, "2 to 48", .file = POOL("nvidia-l4", SHARED("'TIME_SHARING'", "64"), ""));
    IMPORT_REFUSED("gke", clients, "at most 16", .file = POOL("nvidia-tesla-p4", SHARED("'MPS'", "20"), ""));
    IMPORT_REFUSED("gke", clients, "needs a gpuSharingStrategy",
                   .file = POOL("nvidia-l4", SHARED("null", "4"), ""));
    IMPORT_REFUSED("gke", GPU_AT "/gpuPartitionSize", "no MIG profiles",
                   .file = POOL("nvidia-l4", ", 'gpuPartitionSize': '1g.5gb'", ""));
    IMPORT_REFUSED("gke", GPU_AT "/gpuPartitionSize", "MPS does not work",
                   .file = POOL("nvidia-tesla-a100", ", 'gpuPartitionSize': '1g.5gb'" SHARED("2", "2"), ""));
}

#define CONNECTED(kind, name, spec) \
    "{'apiVersion': 'container.cnrm.cloud.google.com/v1beta1', 'kind': '" kind \
    "', 'metadata': {'name': '" name "'}, 'spec': {" spec "}}"
#define TWO_A100_NODES "'initialNodeCount': 2, 'nodeConfig': {'machineType': 'a2-highgpu-2g'}"

// clang-format off
Test(gke, config_connectors_pools_have_the_names_that_they_have_in_gke)
{
    IMPORT("gke", .file = "{'kind': 'List', 'items': [{'apiVersion': 'v1', 'kind': 'Namespace'},"
           CONNECTED("ContainerNodePool", "train", "'clusterRef': {'name': 'east'}, " TWO_A100_NODES) ","
           CONNECTED("ContainerNodePool", "other", "'resourceID': 'train', 'clusterRef': {'name': 'west'}, " TWO_A100_NODES) "]}");
    expect_stored(KIND_NODE_POOL, "train", "{'capacity': {'gpu': 4}}");
    expect_stored(KIND_NODE_POOL, "west-train", "{'capacity': {'gpu': 4}}");
    IMPORT_REFUSED("gke", "/spec/nodeCount", "whole number",
                   .file = CONNECTED("ContainerNodePool", "p", "'nodeCount': 'few', " TWO_A100_NODES));
    IMPORT_REFUSED("kueue", "", "import it as gke", .file = CONNECTED("ContainerNodePool", "p", TWO_A100_NODES));
}

Test(gke, crossplanes_pools_are_read)
{
    IMPORT("gke", .file = "{'apiVersion': 'container.gcp.upbound.io/v1beta1', 'kind': 'NodePool',"
           " 'metadata': {'name': 'x', 'annotations': {'crossplane.io/external-name': 'serve'}},"
           " 'spec': {'forProvider': {'autoscaling': [{'maxNodeCount': 3}],"
           "  'nodeConfig': [{'guestAccelerator': [{'type': 'nvidia-l4', 'count': 2}]}]}}}");
    expect_stored(KIND_NODE_POOL, "serve", "{'capacity': {'gpu': 6}}");
}
// clang-format on

Test(gke, pools_of_unknown_hardware_are_passed_over_and_leave_nothing_behind)
{
    const char *file = "{'nodePools': [{'name': 'next', 'config': {'machineType': 'a9-highgpu-8g'}},"
                       " {'name': 'known', 'config': {'machineType': 'g2-standard-4'}}, " POOL(
                           "nvidia-z1", ", 'gpuPartitionSize': '1g.9gb'", "") "]}";
    IMPORT("gke", .file = file);
    cr_expect(is_stored(KIND_NODE_POOL, "known"));
    cr_expect(import_warned("next is passed over: machineType") && import_warned("p is passed over"));
    cr_expect_not(is_stored(KIND_NODE_POOL, "p") || is_stored(KIND_ACCELERATOR_TYPE, "nvidia-z1"));
}

Test(gke, a_new_pool_without_a_driver_choice_gets_the_one_that_gke_makes)
{
    IMPORT("gke", .file = L4_POOL(""));
    expect_stored(KIND_NODE_POOL, "p", "{'installGpuDrivers': true}");
    int64_t revision = fleet_revision(importing_fleet());
    IMPORT("gke", .file = POOL("nvidia-l4", DRIVER("'DEFAULT'"), ""));
    cr_expect_eq(fleet_revision(importing_fleet()), revision);

    IMPORT("gke", .file = POOL("nvidia-l4", DRIVER("'INSTALLATION_DISABLED'"), ""));
    IMPORT("gke", .file = L4_POOL(""));
    expect_stored(KIND_NODE_POOL, "p", "{'installGpuDrivers': false}");
}

Test(gke, an_old_version_installs_no_driver_unasked)
{
    IMPORT("gke", .file = L4_POOL(", 'version': '1.9.7-gke.2'"));
    expect_stored(KIND_NODE_POOL, "p", "{'installGpuDrivers': null}");
}
