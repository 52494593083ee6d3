"""A lender takes its GPUs back."""

import pytest
from harness.fleets import pool, spec, team, two_teams
from harness.jobs import (
    await_state,
    configure,
    history,
    path,
    release,
    seconds_between,
    states,
    status,
    submit,
)


@pytest.fixture
def api(api):
    """No grace period ends unless a test shortens it."""
    api.apply(*two_teams())
    configure(api, preemptionGraceSeconds=3600)
    return api


def reclaim(api, **victim_fields):
    """vision holds the whole pool, and speech asks for its guarantee."""
    submit(api, "kept", "vision", 4, priority=5)
    submit(api, "victim", "vision", 4, **victim_fields)
    return submit(api, "lender", "speech", 4)


def test_a_victim_is_told_why_and_may_leave_early(api):
    lender = reclaim(api)
    assert (lender["state"], lender["reasonCode"]) == ("PENDING", "AWAITING_EVICTIONS")
    assert lender["reserved"]["gpu"] == 4
    victim = status(api, "victim")
    assert (victim["state"], victim["granted"]["gpu"]) == ("PREEMPTING", 4)
    assert victim["preemptedBy"] == {"name": "lender", "team": "speech", "cause": "RECLAIMED"}
    assert seconds_between(victim["since"], victim["graceEndsAt"]) == 3600
    assert api.post(path("kept") + "/yield").status == 409

    for _ in range(2):
        assert api.post(path("victim") + "/yield").expect(200)["status"]["state"] == "PREEMPTED"
    assert history(api, "victim") == ["admitted", "preempting", "preempted"]
    assert history(api, "lender") == ["reserved", "admitted"]


def test_a_busy_cluster_gives_a_lender_its_guarantee_when_the_grace_ends(api):
    borrowers = [team(f"team-{n}", 2, lending={"borrowLimit": "unlimited"}) for n in range(4)]
    api.apply(spec(), pool(gpus=24), team("speech", 16), team("vision", 0), *borrowers)
    configure(api, preemptionGraceSeconds=1)
    for number in range(32):
        submit(api, f"job-{number}", f"team-{number % 4}", 1, requeue=True)

    asked = submit(api, "lender", "speech", 16)
    submit(api, "latecomer", "team-0", 1)
    admitted = await_state(api, "lender", "ADMITTED")
    assert seconds_between(asked["since"], admitted["admittedAt"]) >= 1

    notices = api.read("/v1/events", type="allocation.preempting")["items"]
    departures = api.read("/v1/events", type="allocation.requeued")["items"]
    assert len(notices) == 16
    deadlines = {notice["after"]["status"]["graceEndsAt"] for notice in notices}
    assert [seconds_between(asked["since"], deadline) for deadline in deadlines] == [1]
    assert [departure["time"] for departure in departures] == [admitted["admittedAt"]] * 16
    assert states(api, "latecomer") == ["PENDING"]


def test_a_requeued_victim_keeps_its_age_and_runs_again(api):
    reclaim(api, requeue=True)
    submit(api, "younger", "vision", 4)
    waiting = api.post(path("victim") + "/yield").expect(200)["status"]
    assert (waiting["state"], waiting["position"], waiting["evictions"]) == ("PENDING", 1, 1)
    assert seconds_between(waiting["since"], waiting["mayEvictAt"]) == 60

    release(api, "lender")
    assert states(api, "victim", "younger") == ["ADMITTED", "PENDING"]
    assert history(api, "victim") == ["admitted", "preempting", "requeued", "admitted"]


def test_deleting_a_victim_ends_it_despite_requeue(api):
    reclaim(api, requeue=True)
    release(api, "victim", "victim")
    assert states(api, "victim", "lender") == ["PREEMPTED", "ADMITTED"]


@pytest.mark.parametrize(
    "relief, lender_state",
    [
        pytest.param(lambda api: release(api, "lender"), "RELEASED", id="cancelled"),
        pytest.param(lambda api: release(api, "kept"), "ADMITTED", id="other work ends"),
        pytest.param(lambda api: api.apply(pool(gpus=12)), "ADMITTED", id="the pool grows"),
    ],
)
def test_a_victim_that_is_no_longer_needed_is_spared(api, relief, lender_state):
    reclaim(api)
    relief(api)
    assert states(api, "victim", "lender") == ["ADMITTED", lender_state]
    assert history(api, "victim") == ["admitted", "preempting", "spared"]
    assert not {"preemptedBy", "graceEndsAt"} & set(status(api, "victim"))


def test_work_that_cannot_be_preempted_stays_and_is_kept_within_the_guarantee(api):
    configure(api, preemptionGraceSeconds=0)
    submit(api, "pinned", "vision", 4, preemptible=False)
    assert submit(api, "more", "vision", 1, preemptible=False)["reasonCode"] == "NON_PREEMPTIBLE_LIMIT"
    submit(api, "burst", "vision", 4, priority=10)
    assert submit(api, "lender", "speech", 4)["state"] == "ADMITTED"
    assert states(api, "pinned", "burst") == ["ADMITTED", "PREEMPTED"]


def test_a_team_evicts_its_own_lower_priority_work(api):
    submit(api, "other", "vision", 4)
    submit(api, "low", "speech", 4)
    submit(api, "high", "speech", 4, priority=1)
    assert status(api, "low")["reasonCode"] == "HIGHER_PRIORITY"
    assert states(api, "other", "low", "high") == ["ADMITTED", "PREEMPTING", "PENDING"]


def test_a_grace_period_outlasts_a_kill(server, api):
    configure(api, preemptionGraceSeconds=2)
    asked = reclaim(api)
    server.kill()

    api = server.start()
    admitted = await_state(api, "lender", "ADMITTED")
    assert seconds_between(asked["since"], admitted["admittedAt"]) >= 2
    (departure,) = api.read("/v1/events", type="allocation.preempted")["items"]
    assert seconds_between(asked["since"], departure["before"]["status"]["graceEndsAt"]) == 2
    assert history(api, "victim") == ["admitted", "preempting", "preempted"]


def test_a_restart_keeps_reservations_notices_and_places(server, api):
    reclaim(api, leaseSeconds=3600, maxRunSeconds=7200)
    submit(api, "first", "vision", 2)
    submit(api, "second", "vision", 2)
    before = api.read("/v1/allocations")
    server.stop()

    api = server.start()
    assert api.read("/v1/allocations") == before
    release(api, "lender")
    assert states(api, "victim") == ["ADMITTED"]
