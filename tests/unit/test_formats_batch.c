#include "test_formats_fixture.h"

#define JOB(instance) "{'allocationPolicy': {'instances': [" instance "]}}"
#define WITH_GPUS(accelerator) JOB("{'policy': {'accelerators': [" accelerator "]}}")
#define ON_MACHINE(type) JOB("{'policy': {'machineType': '" type "'}}")
#define INSTANCE_AT "/allocationPolicy/instances/0"
#define GPU_AT INSTANCE_AT "/policy/accelerators/0"

TestSuite(batch, .init = importing_start, .fini = importing_stop);

Test(batch, a_jobs_accelerators_are_a_spec_named_for_what_it_says)
{
    IMPORT("batch", .file = WITH_GPUS("{'type': 'nvidia-l4', 'count': '2', 'driverVersion': '550.90.07'}"));
    expect_stored(
        KIND_ACCELERATOR_SPEC, "batch-nvidia-l4-x2-550.90.07",
        "{'type': 'nvidia-l4', 'count': 2, 'driverVersion': '550.90.07', 'installGpuDrivers': null}");
}

Test(batch, a_job_with_a_name_gives_it_to_the_spec)
{
    IMPORT("batch", .file = "{'jobId': 'Train', 'job': " ON_MACHINE("g2-standard-48") "}");
    expect_stored(KIND_ACCELERATOR_SPEC, "train", "{'type': 'nvidia-l4', 'count': 4}");
    IMPORT("batch",
           .file = "{'jobs': [{'taskGroups': []}, {'name': 'projects/p/locations/l/jobs/tune',"
                   " 'allocationPolicy': {'instances': [{'policy': {'machineType': 'a3-highgpu-8g'}}]}}]}");
    expect_stored(KIND_ACCELERATOR_SPEC, "tune", "{'type': 'nvidia-h100-80gb', 'count': 8}");
    cr_expect(import_warned("/jobs/0 asks for no GPUs"));
}

Test(batch, the_instances_driver_flag_wins_over_the_deprecated_one)
{
    IMPORT("batch", .with.name = "s",
           .file = WITH_GPUS("{'type': 'nvidia-l4', 'count': 1, 'installGpuDrivers': true}"));
    expect_stored(KIND_ACCELERATOR_SPEC, "s", "{'installGpuDrivers': true}");
    IMPORT(
        "batch", .with.name = "s",
        .file = JOB(
            "{'installGpuDrivers': false,"
            " 'policy': {'accelerators': [{'type': 'nvidia-l4', 'count': 1, 'installGpuDrivers': true}]}}"));
    expect_stored(KIND_ACCELERATOR_SPEC, "s", "{'installGpuDrivers': false}");
}

Test(batch, snake_case_and_single_objects_for_lists_are_read)
{
    IMPORT("batch", .file = "{'allocation_policy': {'instances': {'install_gpu_drivers': 'true',"
                            " 'policy': {'accelerators': {'type': 'nvidia-tesla-t4', 'count': '4'}}}}}");
    expect_stored(KIND_ACCELERATOR_SPEC, "batch-nvidia-tesla-t4-x4",
                  "{'count': 4, 'installGpuDrivers': true}");
}

Test(batch, instances_that_lost_their_indentation_are_read_with_a_warning)
{
    IMPORT("batch", .file = "{'taskGroups': [], 'allocationPolicy': null, 'instances': [{'policy': "
                            "{'machineType': 'g2-standard-4'}}]}");
    cr_expect(is_stored(KIND_ACCELERATOR_SPEC, "batch-nvidia-l4-x1") &&
              import_warned("belongs under allocationPolicy"));
}

Test(batch, gpus_that_cannot_be_seen_are_refused_and_never_taken_for_none)
{
    IMPORT_REFUSED("batch", INSTANCE_AT "/instanceTemplate", "instance template",
                   .file = JOB("{'instanceTemplate': 'big'}"));
    IMPORT_REFUSED("batch", GPU_AT "/type", "${GPU}", .file = WITH_GPUS("{'type': '${GPU}', 'count': 1}"));
    IMPORT_REFUSED("batch", GPU_AT "/count", "placeholder",
                   .file = WITH_GPUS("{'type': 'nvidia-l4', 'count': '${N}'}"));
    IMPORT_REFUSED("batch", GPU_AT "/count", "required", .file = WITH_GPUS("{'type': 'nvidia-l4'}"));
    IMPORT_REFUSED("batch", INSTANCE_AT "/policy/machineType", "placeholder",
                   .file = ON_MACHINE("${MACHINE}"));
    IMPORT_REFUSED("batch", INSTANCE_AT "/policy/machineType", "which GPUs",
                   .file = ON_MACHINE("a9-highgpu-8g"));
    IMPORT_REFUSED("batch", "/allocationPolicy/instances", "no GPUs", .file = ON_MACHINE("e2-standard-4"));
}

Test(batch, a_driver_below_the_types_minimum_is_refused)
{
    IMPORT_REFUSED("batch", GPU_AT "/driverVersion", "at least 525.85.12",
                   .file =
                       WITH_GPUS("{'type': 'nvidia-h100-80gb', 'count': 1, 'driverVersion': '470.82.01'}"));
}

Test(batch, config_connectors_job_is_read)
{
    IMPORT("batch", .file = "{'apiVersion': 'batch.cnrm.cloud.google.com/v1alpha1', 'kind': 'BatchJob',"
                            " 'metadata': {'name': 'render'}, 'spec': " ON_MACHINE("g2-standard-24") "}");
    expect_stored(KIND_ACCELERATOR_SPEC, "render", "{'type': 'nvidia-l4', 'count': 2}");
}

Test(batch, a_listed_job_whose_gpus_cannot_be_seen_is_passed_over)
{
    const char *file = "{'jobs': [" JOB("{'instanceTemplate': 'big'}") ", " ON_MACHINE("g2-standard-24") "]}";
    IMPORT("batch", .file = file);
    cr_expect(is_stored(KIND_ACCELERATOR_SPEC, "batch-nvidia-l4-x2"));
    cr_expect(import_warned("is passed over: instanceTemplate"));
}
