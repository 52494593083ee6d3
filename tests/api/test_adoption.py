"""What a controller of running work needs: recording it, lowering a count, and saying that a node is down."""

from harness.fleets import ask, node, pool, spec, team, two_teams


def found(team, gpus, **fields):
    return ask(team, gpus, adopted=True, nodePools=["h100"], **fields)


def test_adopted_work_is_counted_above_any_limit_and_can_be_reclaimed_from(api):
    api.apply(*two_teams(), {"kind": "TeamQuota", "name": "guests"})
    api.allocate(found("speech", 9, name="large"))
    api.allocate(found("guests", 1, name="stray", preemptible=False))
    api.post("/v1/allocations", found("speech", 9, name="large")).expect(200)
    assert api.read("/v1/node-pools/h100")["status"]["used"]["gpu"] == 10
    assert [victim["name"] for victim in api.evaluate(ask("vision", 4))["victims"]] == ["large"]


def test_adopted_work_names_one_pool_and_must_be_countable(api):
    api.apply(*two_teams())
    assert "/nodePools" in api.post("/v1/allocations", ask("speech", 1, adopted=True)).faults()
    api.apply(pool(gpus=8, coveredResources=["gpu", "memory"]))
    huge = found("speech", 1) | {"resources": {"memory": "200Pi"}}
    assert [api.post("/v1/allocations", huge).status for _ in range(2)] == [201, 422]


def test_a_team_neither_adopts_nor_releases_what_a_controller_keeps(api):
    api.apply(*two_teams())
    speech = api.as_new_token("speech-ci", "team", team="speech")
    api.allocate(ask("speech", 1, name="pod", labels={"allot/managed-by": "kube"}))
    speech.post("/v1/allocations", found("speech", 1)).expect(403)
    speech.delete("/v1/allocations/pod").expect(403)


def test_a_lower_count_gives_back_the_last_copies(api):
    api.apply(spec(), pool(placement=True), node("gpu-1"), team("speech", 8))
    placed = api.allocate(ask("speech", 2, name="gang", count=4, preemptible=False))["status"]["placement"]
    api.post("/v1/allocations", ask("speech", 4, name="next", queue=True)).expect(201)
    assert "cannot rise" in api.patch("/v1/allocations/gang", {"count": 5}).faults()["/count"]

    lowered = api.patch("/v1/allocations/gang", {"count": 2, "preemptible": True}).expect(200)
    assert (lowered["status"]["granted"]["gpu"], lowered["status"]["placement"]) == (4, placed[:2])
    assert api.read("/v1/allocations/next")["status"]["state"] == "ADMITTED"
    assert "/preemptible" in api.patch("/v1/allocations/gang", {"preemptible": False}).faults()


def test_a_heartbeat_can_say_that_a_node_is_not_ready(api):
    api.apply(spec(), pool(), node("gpu-1"), node("gpu-2"))
    capacities = []
    for ready in (False, False, True):
        api.put("/v1/nodes/gpu-1/status", {"ready": ready}).expect(204)
        capacities.append(api.read("/v1/node-pools/h100")["status"]["capacity"]["gpu"])
    assert capacities == [8, 8, 16]
    assert len(api.read("/v1/events", name="gpu-1")["items"]) == 3
