import pytest
from harness.concurrency import in_background, is_held
from harness.fleets import ask, node, pool, shared_l4, sharing, spec, team

NODE = "/v1/nodes/gpu-17/policy"
POOL = "/v1/node-pools/l4/policy"


@pytest.fixture
def api(api):
    api.apply(*shared_l4())
    return api


def hold(api, path, **query):
    etag = api.get(path, **query).headers["ETag"]
    poll = in_background(api.get, path, headers={"If-None-Match": etag}, wait=50, **query)
    assert is_held(poll)
    return poll


def test_a_policy_has_every_reference_and_default_resolved(api):
    answer = api.get(NODE)
    policy = answer.expect(200)
    assert answer.headers["ETag"] == f'"{policy.pop("version")}"'
    assert int(answer.headers["Allot-Revision"]) == api.revision()
    assert "Allot-Stale" not in answer.headers
    assert policy.pop("setupVersion")
    assert policy == {
        "node": "gpu-17",
        "nodePool": "l4",
        "cluster": "default",
        "accelerator": {
            "type": "nvidia-l4",
            "count": 2,
            "driverVersion": "550.90.07",
            "installGpuDrivers": True,
        },
        "sharing": {"gpuSharingStrategy": "TIME_SHARING", "maxSharedClientsPerGpu": 4, "slotsPerGpu": 4},
        "teams": [
            {
                "name": "speech",
                "strategy": "LendAndBorrow",
                "guaranteed": {"gpu": 4, "slots": 16},
                "limit": {"gpu": 6, "slots": 24},
            }
        ],
    }
    assert api.read(POOL)["teams"] == policy["teams"]


def test_the_pool_wins_over_its_spec_on_installing_drivers(api):
    api.patch("/v1/accelerator-specs/l4x2", {"installGpuDrivers": False}).expect(200)
    assert api.read(POOL)["accelerator"]["installGpuDrivers"] is True
    api.patch("/v1/node-pools/l4", {"installGpuDrivers": None}).expect(200)
    assert api.read(POOL)["accelerator"]["installGpuDrivers"] is False


def test_the_version_follows_the_content_alone(api):
    version = api.read(NODE)["version"]
    api.allocate(ask("speech", 0.25))
    api.patch("/v1/sharing-configs/shared", {"description": "for notebooks"}).expect(200)
    assert api.get(NODE, headers={"If-None-Match": f'"{version}"'}).status == 304
    api.apply(sharing("shared", "TIME_SHARING", 8))
    assert api.read(NODE)["version"] != version
    api.apply(sharing("shared", "TIME_SHARING", 4))
    assert api.read(NODE)["version"] == version


def test_held_polls_return_when_the_policy_changes_and_only_then(api):
    polls = [hold(api, NODE), hold(api, POOL)]
    api.apply(spec(), pool(), team("vision", 1))
    assert all(map(is_held, polls))
    api.apply(sharing("shared", "TIME_SHARING", 8))
    assert [poll.result().expect(200)["sharing"]["slotsPerGpu"] for poll in polls] == [8, 8]


def test_a_poll_without_teams_sleeps_through_quota_edits(api):
    with_teams, without = hold(api, NODE), hold(api, NODE, teams="false")
    api.apply(team("speech", 2, "l4"))
    assert with_teams.result().expect(200)["teams"][0]["guaranteed"]["gpu"] == 2
    assert is_held(without)
    api.apply(sharing("shared"))
    assert "teams" not in without.result().expect(200)


def test_a_wait_that_runs_out_is_not_modified(api):
    assert api.get(NODE, headers={"If-None-Match": api.get(NODE).headers["ETag"]}, wait=1).status == 304


def test_a_poll_with_an_old_version_is_not_held(api):
    assert api.get(NODE, headers={"If-None-Match": '"old"'}, wait=300).status == 200


def test_a_poll_follows_its_node_to_another_pool_and_out_of_the_fleet(api):
    poll = hold(api, NODE)
    api.apply(spec(), pool(), node("gpu-17", "h100"))
    assert poll.result().expect(200)["nodePool"] == "h100"
    poll = hold(api, NODE)
    api.delete("/v1/nodes/gpu-17").expect(204)
    assert poll.result().status == 404


def test_the_server_stops_cleanly_while_a_poll_is_held(server, api):
    poll = hold(api, NODE)
    server.stop()
    assert isinstance(poll.exception(), ConnectionError) or poll.result().status in (304, 503)
