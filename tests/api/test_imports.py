"""The vendors' own documents."""

import pytest
from harness.fleets import ask

COMPUTE_QUOTA = {
    "Name": "speech-quota",
    "ComputeQuotaTarget": {"TeamName": "Speech", "FairShareWeight": 20},
    "ComputeQuotaConfig": {
        "ComputeQuotaResources": [
            {"InstanceType": "ml.g5.8xlarge", "Count": 4},
            {"InstanceType": "ml.c5.large", "Count": 2},
        ],
        "ResourceSharingConfig": {"Strategy": "LendAndBorrow", "BorrowLimit": 25},
        "PreemptTeamTasks": "Never",
    },
}
GKE_POOL = {
    "name": "notebooks",
    "locations": ["europe-west4-a", "europe-west4-b"],
    "autoscaling": {"enabled": True, "maxNodeCount": 3},
    "config": {
        "machineType": "g2-standard-24",
        "accelerators": [
            {
                "acceleratorType": "nvidia-l4",
                "acceleratorCount": "2",
                "gpuSharingConfig": {"gpuSharingStrategy": "TIME_SHARING", "maxSharedClientsPerGpu": "3"},
                "gpuDriverInstallationConfig": {"gpuDriverVersion": "LATEST"},
            }
        ],
    },
}


def batch_job(instance):
    return {"taskGroups": [{"taskCount": 1}], "allocationPolicy": {"instances": [instance]}}


def warnings(applied):
    return " ".join(warning["detail"] for warning in applied["warnings"])


def test_a_sagemaker_quota_becomes_a_team_that_can_allocate(api):
    assert "ml.c5.large" in warnings(api.post("/v1/import/sagemaker", COMPUTE_QUOTA).expect(200))
    quota = api.read("/v1/team-quotas/speech")
    assert quota["status"]["pools"]["ml-g5-8xlarge"]["guaranteed"]["gpu"] == 4
    assert (quota["fairShareWeight"], quota["preemptTeamTasks"]) == (20, "Never")
    assert quota["resourceSharingConfig"]["borrowLimit"] == 25
    assert api.allocate(ask("speech", 4))["status"]["nodePool"] == "ml-g5-8xlarge"


def test_importing_again_keeps_what_the_file_does_not_speak_of(api):
    api.post("/v1/import/sagemaker", COMPUTE_QUOTA).expect(200)
    api.patch("/v1/team-quotas/speech", {"maxPriority": 7}).expect(200)
    assert api.post("/v1/import/sagemaker", COMPUTE_QUOTA).expect(200)["changes"] == []


def test_an_import_into_another_cluster_leaves_the_teams_other_quota_alone(api):
    api.post("/v1/import/sagemaker", COMPUTE_QUOTA).expect(200)
    api.post("/v1/import/sagemaker", COMPUTE_QUOTA, cluster="europe").expect(200)
    assert api.read("/v1/team-quotas/speech")["resources"].keys() == {"ml-g5-8xlarge", "europe-ml-g5-8xlarge"}


def test_a_bare_config_needs_a_team(unchanged_api):
    config = COMPUTE_QUOTA["ComputeQuotaConfig"]
    assert "?team=" in " ".join(unchanged_api.post("/v1/import/sagemaker", config).faults().values())
    applied = unchanged_api.post("/v1/import/sagemaker", config, team="robots", dryRun="true").expect(200)
    assert ("TeamQuota", "robots") in [(change["kind"], change["name"]) for change in applied["changes"]]


@pytest.mark.parametrize(
    "document",
    [GKE_POOL, {"nodePool": GKE_POOL}, {"name": "lab", "nodePools": [GKE_POOL]}],
    ids=["bare", "request", "cluster"],
)
def test_a_gke_pool_becomes_a_pool_with_its_policy(api, document):
    api.post("/v1/import/gke", document).expect(200)
    assert api.read("/v1/node-pools/notebooks")["capacity"] == {"gpu": 3 * 2 * 2}
    policy = api.read("/v1/node-pools/notebooks/policy")
    assert policy["sharing"]["slotsPerGpu"] == 3
    assert (
        policy["accelerator"].items() >= {"type": "nvidia-l4", "count": 2, "installGpuDrivers": True}.items()
    )


def test_a_batch_job_becomes_a_spec(api):
    job = batch_job({"policy": {"accelerators": [{"type": "nvidia-tesla-t4", "count": "2"}]}})
    api.post("/v1/import/batch", job, name="render").expect(200)
    spec = api.read("/v1/accelerator-specs/render")
    assert (spec["type"], spec["count"]) == ("nvidia-tesla-t4", 2)


@pytest.mark.parametrize(
    "instance, pointer",
    [
        ({"instanceTemplate": "gpu-template"}, "/instanceTemplate"),
        (
            {"policy": {"accelerators": [{"type": "nvidia-l4", "count": "${GPUS}"}]}},
            "/policy/accelerators/0/count",
        ),
    ],
)
def test_a_batch_job_whose_gpus_cannot_be_seen_is_refused(unchanged_api, instance, pointer):
    faults = unchanged_api.post("/v1/import/batch", batch_job(instance)).faults()
    assert f"/allocationPolicy/instances/0{pointer}" in faults


def test_the_wrong_format_is_refused_with_the_right_one(unchanged_api):
    assert "gke" in unchanged_api.post("/v1/import/sagemaker", GKE_POOL).faults()[""].lower()
    assert unchanged_api.post("/v1/import/teapot", GKE_POOL).status == 404
