"""Waiting for GPUs."""

from contextlib import closing

import pytest
from harness.concurrency import in_background, is_held, race
from harness.fleets import node, pool, spec, team, two_teams
from harness.jobs import configure, history, path, release, states, status, submit, used
from harness.link import Link
from harness.waiting import eventually

UNLIMITED = {"borrowLimit": "unlimited"}


@pytest.fixture
def full(api):
    """Both teams hold their whole guarantee."""
    api.apply(*two_teams())
    submit(api, "speech-job", "speech", 4, priority=100)
    submit(api, "vision-job", "vision", 4, priority=100)
    return api


def positions(api, *names):
    return [status(api, name)["position"] for name in names]


def test_waiters_go_by_guarantee_then_priority_then_age(full):
    api = full
    submit(api, "borrower", "vision", 4, priority=50)
    submit(api, "old", "speech", 4)
    submit(api, "young", "speech", 4)
    submit(api, "urgent", "speech", 4, priority=10)
    assert positions(api, "borrower", "urgent", "old", "young") == [1, 2, 3, 4]
    assert api.names("allocations", state="PENDING") == ["borrower", "old", "urgent", "young"]

    for ended, next_in_line in [("speech-job", "urgent"), ("urgent", "old"), ("old", "young")]:
        release(api, ended)
        assert api.names("allocations", state="ADMITTED") == sorted([next_in_line, "vision-job"])
    assert positions(api, "borrower") == [1]
    assert history(api, "young") == ["pending", "admitted"]


def test_the_reason_for_waiting_is_the_present_one(full):
    api = full
    waiting = submit(api, "job", "speech", 2)
    assert (waiting["state"], waiting["reasonCode"]) == ("PENDING", "NO_IDLE_QUOTA")
    assert waiting["limitedBy"] == [{"resource": "gpu", "rule": "IDLE_QUOTA"}]

    api.apply(team("speech", 4, lending={"borrowLimit": 25}))
    release(api, "vision-job")
    waiting = status(api, "job")
    assert waiting["reasonCode"] == "BORROW_LIMIT_REACHED"
    assert "needs 2 GPUs in h100 but can take only 1 now" in waiting["reason"]


def test_a_larger_quota_or_a_new_node_admits_a_waiter(api):
    api.apply(spec(), pool(), node("a"), team("speech", 4, lending={"strategy": "Lend"}))
    submit(api, "first", "speech", 4)
    assert submit(api, "second", "speech", 4)["reasonCode"] == "GUARANTEE_IN_USE"
    api.apply(team("speech", 16, lending={"strategy": "Lend"}))
    assert states(api, "second") == ["ADMITTED"]

    assert submit(api, "third", "speech", 4)["reasonCode"] == "NO_CAPACITY"
    api.apply(node("b"))
    assert states(api, "third") == ["ADMITTED"]


def test_a_gang_goes_all_or_none(full):
    api = full
    submit(api, "gang", "speech", 2, count=3)
    release(api, "speech-job")
    assert (states(api, "gang"), used(api, "speech")) == (["PENDING"], 0)
    release(api, "vision-job")
    assert (status(api, "gang")["granted"]["gpu"], used(api, "speech")) == (6, 6)


def test_an_old_waiter_holds_others_back_unless_it_became_impossible(api):
    api.apply(*two_teams())
    submit(api, "running", "speech", 2)
    submit(api, "large", "speech", 8)
    assert submit(api, "overtakes", "speech", 1)["state"] == "ADMITTED"

    configure(api, maxOvertakeSeconds=1)
    small = {"team": "speech", "resources": {"gpu": 1}}
    eventually(lambda: api.evaluate(small)["outcome"] == "WAIT", "the waiter to grow old")
    held = submit(api, "small", "speech", 1)
    assert held["reasonCode"] == "HELD_BACK" and held["reason"].startswith("large of team speech")

    api.apply(team("speech", 4))
    large = status(api, "large")
    assert (large["state"], large["impossible"], large["reasonCode"]) == ("PENDING", True, "EXCEEDS_LIMIT")
    assert "position" not in large
    assert states(api, "small") == ["ADMITTED"]

    api.apply(*two_teams())
    release(api, "running", "overtakes", "small")
    assert states(api, "large") == ["ADMITTED"]


def test_a_wait_returns_when_the_state_changes(full):
    api = full
    submit(api, "job", "speech", 4)
    assert api.read(path("job"), wait=0.1)["status"]["state"] == "PENDING"
    poll = in_background(api.read, path("job"), wait=50)
    api.patch(path("job"), {"labels": {"run": "7"}}).expect(200)
    assert is_held(poll)
    seen = {"If-None-Match": api.get(path("job")).headers["ETag"]}
    conditional = in_background(api.get, path("job"), headers=seen, wait=50)
    assert is_held(conditional)

    release(api, "speech-job")
    late = api.get(path("job"), headers=seen, wait=300)
    for allocation in poll.result(), conditional.result().expect(200), late.expect(200):
        assert allocation["status"]["state"] == "ADMITTED"


def test_a_waiter_can_be_retried_and_cancelled_twice(full):
    api = full
    request = {"name": "job", "team": "speech", "resources": {"gpu": 4}, "leaseSeconds": 60}
    waiter = api.post("/v1/allocations", request).expect(201)
    assert api.post("/v1/allocations", request).expect(200) == waiter
    assert api.post(path("job") + "/renew").expect(200) == waiter
    assert api.post(path("job") + "/yield").expect(200) == waiter

    poll = in_background(api.read, path("job"), wait=50)
    release(api, "job", "job", "speech-job")
    assert poll.result()["status"]["state"] == "RELEASED"
    assert history(api, "job") == ["pending", "released"]
    assert api.delete(path("never-made")).status == 404


def test_max_priority_caps_what_a_request_may_claim(api):
    urgent = {"kind": "PriorityClass", "name": "urgent", "priority": 11}
    api.apply(spec(), pool(gpus=8), team("speech", 4, maxPriority=10), urgent)
    assert submit(api, "job", "speech", 1, priority=10)["state"] == "ADMITTED"
    for claim in {"priority": 11}, {"priorityClass": "urgent"}:
        refusal = api.post("/v1/allocations", {"team": "speech", "resources": {"gpu": 1}, **claim})
        assert refusal.expect(409)["decision"]["reasonCode"] == "PRIORITY_TOO_HIGH"
        assert "at most 10" in refusal.json["detail"]


def test_idle_gpus_are_shared_by_weight(api):
    weights = {"one": 1, "two": 2, "four": 4}
    teams = [team(name, 0, lending=UNLIMITED, fairShareWeight=weight) for name, weight in weights.items()]
    api.apply(spec(), pool(gpus=14), team("lender", 14), *teams)
    # The lightest team comes first and takes everything.
    for name, count in {"one": 18, "two": 8, "four": 12}.items():
        for number in range(count):
            submit(api, f"{name}-{number}", name, 1)
    assert used(api, "one") == 14

    release(api, *(f"one-{number}" for number in range(14)))
    assert [used(api, name) for name in weights] == [2, 4, 8]


def test_weights_count_where_branches_meet(api):
    def quota(name, **fields):
        return team(name, 0, lending=UNLIMITED, **fields)

    groups = [quota("light"), quota("heavy", fairShareWeight=3)]
    teams = [quota("a", parent="light", fairShareWeight=100), quota("b", parent="heavy")]
    api.apply(spec(), pool(gpus=8), team("lender", 8), *groups, *teams, quota("c", parent="heavy"))
    submit(api, "everything", "lender", 8)
    for name in "abc":
        for number in range(5):
            submit(api, f"{name}-{number}", name, 1)
    release(api, "everything")
    assert [used(api, name) for name in "abc"] == [2, 3, 3]


def test_a_team_or_pool_with_allocations_cannot_be_deleted(full):
    api = full
    submit(api, "waiter", "speech", 4)
    refusal = api.delete("/v1/team-quotas/speech")
    assert refusal.status == 409 and "speech-job" in refusal.text and "waiter" in refusal.text

    api.apply(*({"kind": "TeamQuota", "name": name} for name in ("speech", "vision")))
    refusal = api.delete("/v1/node-pools/h100")
    assert refusal.status == 409 and "speech-job" in refusal.text and "vision-job" in refusal.text

    release(api, "speech-job", "vision-job", "waiter")
    api.delete("/v1/team-quotas/speech").expect(204)
    api.delete("/v1/node-pools/h100").expect(204)


def test_an_allocation_moves_to_another_team_whatever_its_limit(api):
    keeps = {"strategy": "Lend"}
    api.apply(spec(), pool(gpus=8), team("old", 4, lending=keeps), team("new", 1, lending=keeps))
    submit(api, "job", "old", 4)
    submit(api, "waiter", "old", 4)
    assert "/team" in api.patch(path("job"), {"team": "nobody"}).faults()

    assert api.patch(path("job"), {"team": "new"}).expect(200)["team"] == "new"
    assert states(api, "job", "waiter") == ["ADMITTED", "ADMITTED"]
    assert (used(api, "old"), used(api, "new")) == (4, 4)
    assert history(api, "job") == ["admitted", "updated"]


def test_readers_may_ask_for_positions_at_once(api):
    api.apply(*two_teams())
    submit(api, "holder", "speech", 8)
    names = [f"waiter-{number:02}" for number in range(40)]
    for name in names:
        submit(api, name, "speech", 8)

    def positions(_):
        with closing(Link(api.url, api.token)) as link:
            pages = [link.request("GET", "/v1/allocations?state=PENDING").json for _ in range(40)]
        return {tuple(item["status"]["position"] for item in page["items"]) for page in pages}

    assert race(6, positions) == [{tuple(range(1, 41))}] * 6
