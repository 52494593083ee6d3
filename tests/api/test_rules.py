"""The rules of slots, amounts and quotas hold whichever object a write changes."""

import pytest
from harness.fleets import ask, node, pool, shared_l4, sharing, spec, team, two_teams


def pool_status(api, name="h100"):
    return api.read(f"/v1/node-pools/{name}")["status"]


@pytest.mark.parametrize(
    "config, pointer",
    [
        (sharing("bad", "TIME_SHARING", 1), "/maxSharedClientsPerGpu"),
        (sharing("bad", "TIME_SHARING", 49), "/maxSharedClientsPerGpu"),
        (sharing("bad", maxSharedClientsPerGpu=2), "/maxSharedClientsPerGpu"),
        (sharing("bad", "MPS", 2, gpuPartitionSize="1g.10gb"), "/gpuPartitionSize"),
    ],
)
def test_an_impossible_sharing_config_is_refused(unchanged_api, config, pointer):
    assert unchanged_api.post("/v1/sharing-configs", config).faults().keys() == {pointer}


def test_a_partition_size_must_be_one_that_the_type_has(api):
    mig = sharing("mig", "TIME_SHARING", 2, gpuPartitionSize="1g.10gb")
    api.apply(spec(), spec("l4x2", "nvidia-l4"), mig, pool(sharingConfig="mig"))
    assert pool_status(api)["slotsPerGpu"] == 14

    assert (
        "/gpuPartitionSize" in api.patch("/v1/sharing-configs/mig", {"gpuPartitionSize": "1g.5gb"}).faults()
    )
    assert "/sharingConfig" in api.patch("/v1/node-pools/h100", {"acceleratorSpec": "l4x2"}).faults()
    assert "/type" in api.patch("/v1/accelerator-specs/h100x8", {"type": "nvidia-l4"}).faults()
    without_profile = {"migProfiles": {"1g.10gb": None}}
    assert "/migProfiles" in api.patch("/v1/accelerator-types/nvidia-h100-80gb", without_profile).faults()


def test_mps_stays_within_the_types_limit(api):
    api.apply(spec("p4", "nvidia-tesla-p4"), sharing("mps", "MPS", 16), pool(spec="p4", sharingConfig="mps"))
    faults = api.patch("/v1/sharing-configs/mps", {"maxSharedClientsPerGpu": 17}).faults()
    assert "at most 16" in faults["/maxSharedClientsPerGpu"]
    assert (
        "/maxMpsClients" in api.patch("/v1/accelerator-types/nvidia-tesla-p4", {"maxMpsClients": 8}).faults()
    )


def test_driver_versions_compare_number_by_number(api):
    api.apply({"kind": "AcceleratorType", "name": "x1", "minDriverVersion": "470.82.01"})
    api.apply(spec("one", "x1", driverVersion="470.103.01"))
    assert "/driverVersion" in api.patch("/v1/accelerator-specs/one", {"driverVersion": "470.9"}).faults()
    assert "/minDriverVersion" in api.patch("/v1/accelerator-types/x1", {"minDriverVersion": "525"}).faults()


def test_guarantees_stay_within_declared_capacity(unchanged_api):
    raised = unchanged_api.patch("/v1/team-quotas/speech", {"resources": {"h100": {"gpu": 5}}})
    assert "/resources/h100/gpu" in raised.faults()
    assert "/capacity" in unchanged_api.patch("/v1/node-pools/h100", {"capacity": {"gpu": 7}}).faults()


def test_children_stay_within_their_parent(api):
    api.apply(spec(), pool(), team("lab", 4), team("speech", 3, parent="lab"))
    assert "lab has only 4" in api.post("/v1/team-quotas", team("vision", 2, parent="lab")).text
    assert "/resources/h100/gpu" in api.put("/v1/team-quotas/lab", team("lab", 2)).faults()


def test_the_tree_has_no_cycles(api):
    api.apply(spec(), pool(), team("lab", 0), team("speech", 0, parent="lab"))
    assert "cycle" in api.patch("/v1/team-quotas/lab", {"parent": "speech"}).faults()["/parent"]


def test_the_tree_is_at_most_sixteen_deep(api):
    api.apply(spec(), pool(), team("q1", 1), *(team(f"q{n}", 1, parent=f"q{n - 1}") for n in range(2, 17)))
    assert api.evaluate(ask("q16", 1))["outcome"] == "ADMIT"
    assert "16" in api.post("/v1/team-quotas", team("q17", 1, parent="q16")).faults()["/parent"]


def test_a_team_with_allocations_gains_no_children_and_is_not_deleted(api):
    api.apply(*two_teams())
    api.allocate(ask("speech", 1, name="job"))
    assert "job" in api.post("/v1/team-quotas", team("interns", 0, parent="speech")).faults()["/parent"]
    assert "job" in api.delete("/v1/team-quotas/speech").faults(409)[""]


def test_capacity_is_declared_or_from_nodes_or_from_guarantees(api):
    api.apply(spec(), pool(), team("speech", 3))
    assert pool_status(api)["capacity"]["gpu"] == 3
    api.apply(node("a"), node("b"), node("cordoned", schedulable=False))
    assert pool_status(api)["capacity"]["gpu"] == 16
    api.apply(pool(gpus=5))
    assert pool_status(api)["capacity"]["gpu"] == 5


def test_too_few_nodes_is_a_warning_and_a_status(api):
    assert api.apply(spec(), pool(), node("a"), team("speech", 10))["warnings"]
    assert pool_status(api)["shortfall"]["gpu"] == 2


def test_cpu_is_limited_only_where_it_is_covered(api):
    speech = team("speech", 4, resources={"h100": {"gpu": 4, "cpu": 8}})
    assert "cpu" in api.apply(spec(), pool(gpus=8), speech)["warnings"][0]["detail"]
    request = ask("speech", 1, resources={"gpu": 1, "cpu": 64})
    assert api.evaluate(request)["outcome"] == "ADMIT"
    api.apply(pool(capacity={"gpu": 8, "cpu": 96}))
    assert api.evaluate(request)["outcome"] == "REJECT"


def test_a_quota_gets_covered_resources_in_proportion_to_its_gpus(api):
    api.apply(spec(), pool(capacity={"gpu": 8, "cpu": 96, "memory": "1Ti"}), team("speech", 2))
    guaranteed = api.read("/v1/team-quotas/speech")["status"]["pools"]["h100"]["guaranteed"]
    assert guaranteed == {"gpu": 2, "slots": 2, "cpu": 24, "memory": 2**38}


def test_a_held_fraction_is_charged_rounded_up_when_sharing_changes(api):
    api.apply(*shared_l4())
    api.allocate(ask("speech", 0.25))
    api.apply(sharing("shared", "TIME_SHARING", 6))
    status = pool_status(api, "l4")
    assert (status["used"]["slots"], status["guaranteed"]) == (2, {"gpu": 4, "slots": 24})


def test_lowering_a_quota_evicts_nothing(api):
    api.apply(*two_teams())
    api.allocate(ask("speech", 4, name="job"))
    api.apply(team("speech", 1))
    assert api.read("/v1/allocations/job")["status"]["state"] == "ADMITTED"
    assert api.evaluate(ask("speech", 1))["outcome"] == "WAIT"
