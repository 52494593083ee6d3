"""What a dry run says that a write would do."""

from harness.fleets import ask, node, pool, shared_l4, sharing, spec, team, two_teams
from harness.jobs import path, states, submit

NOTHING = {
    "admitted": [],
    "reserved": [],
    "preempted": [],
    "quotas": [],
    "overLimit": [],
    "nodesWithNewPolicy": 0,
}


def impact(api, method, target, body=None):
    revision = api.revision()
    answer = api.request(method, target, body, dryRun="true")
    assert answer.status in (200, 201), str(answer)
    assert api.revision() == revision
    return {name: value for name, value in answer.json["impact"].items() if name != "version"}


def terms(guaranteed, limit):
    return {
        "strategy": "LendAndBorrow",
        "guaranteed": {"gpu": guaranteed, "slots": guaranteed},
        "limit": {"gpu": limit, "slots": limit},
    }


def move(name, team):
    return [{"name": name, "team": team, "nodePool": "h100"}]


def test_a_write_that_changes_nothing_has_no_impact(unchanged_api):
    assert impact(unchanged_api, "POST", "/v1/apply", two_teams()) == NOTHING


def test_moving_a_guarantee_says_who_gains_who_is_over_and_who_starts(api):
    api.apply(spec(), pool(gpus=16), node("a"), node("b"), team("speech", 4), team("vision", 8))
    submit(api, "held", "vision", 8)
    submit(api, "running", "speech", 4)
    submit(api, "waiter", "speech", 4)
    change = [team("speech", 8), team("vision", 4)]

    assert impact(api, "POST", "/v1/apply", change) == NOTHING | {
        "quotas": [
            {"team": "speech", "nodePool": "h100", "before": terms(4, 6), "after": terms(8, 12)},
            {"team": "vision", "nodePool": "h100", "before": terms(8, 12), "after": terms(4, 6)},
        ],
        "overLimit": [
            {"team": "vision", "nodePool": "h100", "used": {"gpu": 8, "slots": 8}, "after": terms(4, 6)}
        ],
        "admitted": move("waiter", "speech"),
        "nodesWithNewPolicy": 2,
    }
    assert states(api, "waiter") == ["PENDING"]
    assert "impact" not in api.apply(*change)
    assert states(api, "waiter", "held") == ["ADMITTED", "ADMITTED"]


def test_allocating_and_releasing_say_whom_they_would_evict_or_admit(api):
    api.apply(*two_teams())
    submit(api, "borrower", "vision", 8)
    submit(api, "waiter", "vision", 8)
    request = {"team": "speech", "resources": {"gpu": 4}}
    assert impact(api, "POST", "/v1/allocations", request)["preempted"] == move("borrower", "vision")
    assert impact(api, "DELETE", path("borrower")) == NOTHING | {"admitted": move("waiter", "vision")}
    assert states(api, "borrower", "waiter") == ["ADMITTED", "PENDING"]


def test_ending_what_has_ended_has_no_impact(api):
    api.apply(*two_teams())
    submit(api, "job", "speech", 1)
    api.delete(path("job")).expect(204)
    assert impact(api, "DELETE", path("job")) == NOTHING
    assert impact(api, "POST", path("job") + "/yield") == NOTHING
    assert api.post(path("job") + "/renew", dryRun="true").status == 409
    assert api.delete(path("never-made"), dryRun="true").status == 404


def test_a_deleted_team_has_no_terms_after(unchanged_api):
    quotas = impact(unchanged_api, "DELETE", "/v1/team-quotas/speech")["quotas"]
    assert quotas == [{"team": "speech", "nodePool": "h100", "before": terms(4, 8)}]


def test_only_the_nodes_of_a_changed_pool_get_a_new_policy(api):
    api.apply(*shared_l4(), node("gpu-18", "l4"), spec(), pool(), node("elsewhere"))
    changed = impact(api, "PATCH", "/v1/sharing-configs/shared", {"maxSharedClientsPerGpu": 8})
    assert changed["nodesWithNewPolicy"] == 2
    assert impact(api, "PATCH", "/v1/node-pools/l4", {"labels": {"tier": "prod"}}) == NOTHING


def test_a_write_can_be_held_to_the_impact_of_its_dry_run(api):
    api.apply(
        spec(), pool(gpus=16), team("speech", 4), team("vision", 4, lending={"borrowLimit": "unlimited"})
    )
    target, change = "/v1/team-quotas/speech", {"resources": {"h100": {"gpu": 12}}}

    def condition():
        return {"Allot-If-Impact": api.patch(target, change, dryRun="true").json["impact"]["version"]}

    harmless = condition()
    submit(api, "borrower", "vision", 12)
    submit(api, "waiter", "speech", 6)
    revision = api.revision()
    assert "Allot-If-Impact" in api.patch(target, change, headers=harmless).faults(412)[""]
    assert api.revision() == revision
    api.patch(target, change, headers=condition()).expect(200)
    assert api.read(path("borrower"))["status"]["state"] == "PREEMPTING"


def test_a_team_that_the_write_leaves_as_it_was_is_marked_as_over_already(api):
    api.apply(*two_teams())
    submit(api, "a", "speech", 4)
    submit(api, "b", "vision", 4)
    api.apply(team("speech", 1))
    over = impact(api, "POST", "/v1/apply", [team("vision", 1)])["overLimit"]
    assert [(each["team"], each.get("alreadyOver")) for each in over] == [("speech", True), ("vision", None)]


def test_nodes_that_a_staged_rollout_has_yet_to_reach_are_counted(api):
    staged = {"rollout": {"batchSize": 1}}
    api.apply(spec(), sharing("halves", "MPS", 2), pool(**staged), *map(node, "abcd"))
    shared = pool(sharingConfig="halves", **staged)
    assert impact(api, "POST", "/v1/apply", [shared])["nodesWithNewPolicy"] == 4
    api.apply(shared)
    assert impact(api, "POST", "/v1/apply", [shared | {"description": "new"}])["nodesWithNewPolicy"] == 0
    assert impact(api, "POST", "/v1/apply", [pool(**staged)])["nodesWithNewPolicy"] == 1


def test_an_impact_goes_through_a_long_queue_or_says_that_it_did_not(api):
    """Each of w's waiters needs two victims, and only one may go, so its search visits every node."""
    nodes = [f"n{number}" for number in range(300)]
    api.apply(
        spec(),
        pool(placement=True),
        *map(node, nodes),
        team("w", 100),
        team("lender", 0, lending={"absoluteBorrowLimits": {"h100": {"gpu": 9}}}),
    )
    api.apply(team("b", 599, lending={"borrowLimit": "unlimited"}))
    for name in nodes * 2:
        api.allocate(ask("b", 1, node=name))

    def raising_the_lender(waiters):
        for number in waiters:
            api.post("/v1/allocations", ask("w", 8, user=f"u{number}", queue=True)).expect(201)
        return impact(api, "PATCH", "/v1/team-quotas/lender", {"resources": {"h100": {"gpu": 7}}})

    api.post("/v1/allocations", ask("lender", 7, name="lends", queue=True, priority=-1)).expect(201)
    whole = raising_the_lender(range(60))
    assert whole["reserved"] == move("lends", "lender") and "incomplete" not in whole
    assert raising_the_lender(range(60, 800))["incomplete"]
