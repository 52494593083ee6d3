#include "test_formats_fixture.h"

#define RESOURCES(entries) "{'ComputeQuotaResources': [" entries "]}"
#define TWO_G5 "{'InstanceType': 'ml.g5.12xlarge', 'Count': 2}"
#define ONE_P5 "{'InstanceType': 'ml.p5.48xlarge', 'Count': 1}"
#define PARTITIONS(type) \
    "{'InstanceType': 'ml.p5.48xlarge', 'AcceleratorPartition': {'Type': '" type "', 'Count': 5}}"
#define ASR .with.team = "asr"

TestSuite(sagemaker, .init = importing_start, .fini = importing_stop);

Test(sagemaker, a_compute_quota_is_a_team_with_a_pool_for_each_instance_type)
{
    IMPORT("sagemaker", .file =
                            "{'Name': 'q', 'ActivationState': 'Disabled',"
                            " 'ComputeQuotaTarget': {'TeamName': 'Speech Lab', 'FairShareWeight': '30'},"
                            " 'ComputeQuotaConfig': {'ComputeQuotaResources': [" TWO_G5
                            "], 'PreemptTeamTasks': 'Never',"
                            "  'ResourceSharingConfig': {'Strategy': 'LendandBorrow', 'BorrowLimit': 200}}}");
    expect_stored(
        KIND_TEAM_QUOTA, "speech-lab",
        "{'resources': {'ml-g5-12xlarge': {'gpu': 8}}, 'fairShareWeight': 30, 'preemptTeamTasks': 'Never',"
        " 'activationState': 'Disabled', 'resourceSharingConfig': {'strategy': 'LendAndBorrow', "
        "'borrowLimit': 200},"
        " 'annotations': {'allot/original-name': 'Speech Lab', 'sagemaker/name': 'q'}}");
    expect_stored(KIND_NODE_POOL, "ml-g5-12xlarge",
                  "{'instanceType': 'ml.g5.12xlarge', 'nodeResources': {'cpu': 48, 'memory': '192Gi'}, "
                  "'capacity': null}");
    expect_stored(KIND_ACCELERATOR_SPEC, "ml-g5-12xlarge", "{'type': 'nvidia-a10g', 'count': 4}");
    cr_expect(import_warned("node pool ml-g5-12xlarge"));
}

Test(sagemaker, a_bare_config_needs_a_team)
{
    IMPORT_REFUSED("sagemaker", "/ComputeQuotaTarget/TeamName", "?team=", .file = RESOURCES(TWO_G5));
    IMPORT("sagemaker", .file = "{'ComputeQuotaTarget': {'TeamName': 'tts'}}", ASR);
    cr_expect(is_stored(KIND_TEAM_QUOTA, "tts") && import_warned("?team=asr is not used"));
}

Test(sagemaker, fields_left_out_take_its_defaults_once_and_then_stay)
{
    IMPORT("sagemaker", .file = RESOURCES(TWO_G5), ASR);
    expect_stored(KIND_TEAM_QUOTA, "asr", "{'fairShareWeight': 0}");
    given_objects("[{'kind': 'TeamQuota', 'name': 'asr', 'fairShareWeight': 9, 'maxPriority': 3,"
                  "  'resources': {'ml-g5-12xlarge': {'gpu': 1}}}]");
    IMPORT("sagemaker", .file = "{'PreemptTeamTasks': 'Never'}", ASR);
    expect_stored(KIND_TEAM_QUOTA, "asr",
                  "{'fairShareWeight': 9, 'maxPriority': 3, 'resources': {'ml-g5-12xlarge': {'gpu': 1}}}");
}

Test(sagemaker, a_pool_with_the_instance_type_is_used_and_other_pools_are_left_alone)
{
    given_objects(
        "[{'kind': 'AcceleratorSpec', 'name': 's', 'type': 'nvidia-tesla-v100', 'count': 4},"
        " {'kind': 'NodePool', 'name': 'old', 'acceleratorSpec': 's', 'instanceType': 'ml.p3.8xlarge'},"
        " {'kind': 'NodePool', 'name': 'lab', 'acceleratorSpec': 's'},"
        " {'kind': 'TeamQuota', 'name': 'asr', 'resources': {'lab': {'gpu': 1}}}]");
    IMPORT("sagemaker", .file = RESOURCES("{'InstanceType': 'ml.p3.8xlarge', 'Count': 3}"), ASR);
    expect_stored(KIND_TEAM_QUOTA, "asr", "{'resources': {'old': {'gpu': 12}, 'lab': {'gpu': 1}}}");

    IMPORT("sagemaker", .file = RESOURCES(ONE_P5), ASR);
    expect_stored(KIND_TEAM_QUOTA, "asr", "{'resources': {'ml-p5-48xlarge': {'gpu': 8}, 'lab': {'gpu': 1}}}");
    cr_expect(import_warned("no longer lists old"));
}

Test(sagemaker, an_instance_type_without_gpus_is_passed_over_and_an_unknown_one_refused)
{
    IMPORT("sagemaker", .file = RESOURCES("{'InstanceType': 'ml.m5.large', 'Count': 3}"), ASR);
    expect_stored(KIND_TEAM_QUOTA, "asr", "{'resources': null}");
    cr_expect(import_warned("ml.m5.large has no GPUs"));
    IMPORT_REFUSED("sagemaker", "/ComputeQuotaResources/0/InstanceType", "does not know its GPUs",
                   .file = RESOURCES("{'InstanceType': 'ml.p9.large', 'Count': 3}"), ASR);
}

Test(sagemaker, count_wins_over_accelerators)
{
    IMPORT("sagemaker",
           .file = RESOURCES("{'InstanceType': 'ml.p5.48xlarge', 'Count': 1, 'Accelerators': 3}"), ASR);
    expect_stored(KIND_TEAM_QUOTA, "asr", "{'resources': {'ml-p5-48xlarge': {'gpu': 8}}}");
    cr_expect(import_warned("both Count and Accelerators"));
}

Test(sagemaker, part_of_an_instance_is_carried_as_given)
{
    IMPORT("sagemaker", ASR,
           .file = RESOURCES("{'InstanceType': 'ml.p5.48xlarge', 'Accelerators': 3, 'MemoryInGiB': 1.5},"
                             "{'InstanceType': 'ml.g5.xlarge', 'VCpu': 2.5}"));
    expect_stored(KIND_TEAM_QUOTA, "asr",
                  "{'resources': {'ml-p5-48xlarge': {'gpu': 3, 'memory': '1536Mi'}, 'ml-g5-xlarge': {'gpu': "
                  "0, 'cpu': 2.5}}}");
}

Test(sagemaker, partitions_are_slots_in_a_pool_of_their_own)
{
    IMPORT("sagemaker", .file = RESOURCES(PARTITIONS("mig-1g.10gb") "," ONE_P5), ASR);
    expect_stored(KIND_TEAM_QUOTA, "asr",
                  "{'resources': {'ml-p5-48xlarge-1g-10gb': {'slots': 5}, 'ml-p5-48xlarge': {'gpu': 8}}}");
    expect_stored(KIND_SHARING_CONFIG, "ml-p5-48xlarge-1g-10gb", "{'gpuPartitionSize': '1g.10gb'}");
    IMPORT_REFUSED("sagemaker", "/ComputeQuotaResources/0/AcceleratorPartition/Type", "has only 1g.10gb",
                   .file = RESOURCES(PARTITIONS("mig-1g.5gb")), ASR);
}

Test(sagemaker, a_borrow_limit_without_quota_is_guaranteed_nothing_and_covers_cpu_and_memory)
{
    IMPORT("sagemaker", ASR,
           .file = "{'ComputeQuotaResources': [], 'ResourceSharingConfig': {'AbsoluteBorrowLimits': [" TWO_G5
                   "]}}");
    expect_stored(
        KIND_TEAM_QUOTA, "asr",
        "{'resources': {'ml-g5-12xlarge': {'gpu': 0}}, 'resourceSharingConfig': {'strategy': 'LendAndBorrow',"
        " 'borrowLimit': 50, 'absoluteBorrowLimits': {'ml-g5-12xlarge': {'gpu': 8, 'cpu': 96, 'memory': "
        "'384Gi'}}}}");
}

Test(sagemaker, a_second_cluster_leaves_the_first_and_the_team_wide_fields_alone)
{
    IMPORT("sagemaker", .file = RESOURCES(TWO_G5), ASR);
    IMPORT("sagemaker", ASR, .with.cluster = "West",
           .file =
               "{'ComputeQuotaResources': [" TWO_G5 "], 'ResourceSharingConfig': {'Strategy': 'DontLend'}}");
    expect_stored(KIND_TEAM_QUOTA, "asr",
                  "{'resources': {'ml-g5-12xlarge': {'gpu': 8}, 'west-ml-g5-12xlarge': {'gpu': 8}},"
                  " 'resourceSharingConfig': {'strategy': 'LendAndBorrow', 'borrowLimit': 50}}");
    expect_stored(KIND_CLUSTER, "west", "{'idleResourceSharing': false}");
    cr_expect(import_warned("also has quota in cluster default"));
}

Test(sagemaker, a_scheduler_config_sets_the_cluster_and_priority_classes)
{
    IMPORT("sagemaker", .file = "{'SchedulerConfig': {'FairShare': 'Disabled', 'PriorityClasses': [{'Name': "
                                "'Urgent', 'Weight': 90}]}}");
    expect_stored(KIND_CLUSTER, "default", "{'fairShare': false, 'idleResourceSharing': true}");
    expect_stored(KIND_PRIORITY_CLASS, "urgent", "{'priority': 90}");
}

Test(sagemaker, lists_and_cloudformation_templates_are_read)
{
    IMPORT("sagemaker", .file = "{'ComputeQuotaSummaries': [{'ComputeQuotaTarget': {'TeamName': 'a'}},"
                                " {'ComputeQuotaTarget': {'TeamName': 'b'}, 'Status': 'Deleted'}]}");
    cr_expect(is_stored(KIND_TEAM_QUOTA, "a") && !is_stored(KIND_TEAM_QUOTA, "b"));
    IMPORT("sagemaker",
           .file =
               "{'Resources': {'Bucket': {'Type': 'AWS::S3::Bucket'}, 'Quota': {'Type': "
               "'AWS::SageMaker::ComputeQuota',"
               " 'Properties': {'ClusterArn': {'Ref': 'Arn'}, 'ComputeQuotaTarget': {'TeamName': 'c'}}}}}");
    cr_expect(is_stored(KIND_TEAM_QUOTA, "c"));
    IMPORT_REFUSED(
        "sagemaker", "/1/ComputeQuotaTarget/TeamName", "both be team quota d",
        .file = "[{'ComputeQuotaTarget': {'TeamName': 'd'}}, {'ComputeQuotaTarget': {'TeamName': 'D'}}]");
}

Test(sagemaker, bad_amounts_are_refused_where_they_stand)
{
    const char *count = "/ComputeQuotaResources/0/Count";
    IMPORT_REFUSED("sagemaker", count, "whole number", ASR,
                   .file = RESOURCES("{'InstanceType': 'ml.p5.48xlarge', 'Count': -1}"));
    IMPORT_REFUSED("sagemaker", "/ComputeQuotaResources/0", "needs an amount", ASR,
                   .file = RESOURCES("{'InstanceType': 'ml.p5.48xlarge', 'Cuont': 1}"));
    cr_expect(import_warned("did you mean Count?"));
    IMPORT_REFUSED("sagemaker", "/ComputeQuotaResources/1", "second amount",
                   .file = RESOURCES(ONE_P5 "," ONE_P5), ASR);
}

#define QUOTA_OF(team, entry) \
    "{'ComputeQuotaTarget': {'TeamName': '" team "'}, 'ComputeQuotaConfig': " RESOURCES(entry) "}"

Test(sagemaker, a_listed_quota_of_an_unknown_instance_type_is_passed_over_whole)
{
    const char *file =
        "[" QUOTA_OF("early", "{'InstanceType': 'ml.p9.large', 'Count': 3}") ", " QUOTA_OF("asr", TWO_G5) "]";
    IMPORT("sagemaker", .file = file);
    cr_expect(is_stored(KIND_TEAM_QUOTA, "asr") && !is_stored(KIND_TEAM_QUOTA, "early"));
    cr_expect(import_warned("the quota of early is passed over"));
}

Test(sagemaker, an_enormous_count_stands_for_no_limit)
{
    static const char *const FILES[] = {
        RESOURCES("{'InstanceType': 'ml.p5.48xlarge', 'Count': 9223372036854775807}"),
        RESOURCES("{'InstanceType': 'ml.p5.48xlarge', 'Count': 999999}"),
        RESOURCES("{'InstanceType': 'ml.p5.48xlarge', 'Accelerators': 10000000}"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        IMPORT("sagemaker", .file = FILES[i], ASR);
        expect_stored(KIND_TEAM_QUOTA, "asr", "{'resources': {'ml-p5-48xlarge': {'gpu': 10000}}}");
        cr_expect(import_warned("taken to mean no limit"));
    }
}
