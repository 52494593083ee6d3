"""POST /v1/evaluate."""

from harness.fleets import ask, node, pool, shared_l4, spec, team, two_teams


def verdict(decision):
    return decision["outcome"], decision["reasonCode"]


def victims(decision):
    return [victim["name"] for victim in decision["victims"]]


def test_admit_within_the_guarantee(unchanged_api):
    decision = unchanged_api.evaluate({"team": "speech", "resources": {"gpu": 4}})
    assert verdict(decision) == ("ADMIT", "WITHIN_GUARANTEE")
    assert (decision["nodePool"], decision["borrowing"]) == ("h100", False)
    assert decision["revision"] == unchanged_api.revision()


def test_admit_by_borrowing(unchanged_api):
    decision = unchanged_api.evaluate(ask("speech", 3, count=2))
    assert verdict(decision) == ("ADMIT", "BORROWING")
    assert (decision["granted"]["gpu"], decision["borrowed"]["gpu"]) == (6, 2)
    assert "borrows 2" in decision["reason"]


def test_reject_what_can_never_fit(unchanged_api):
    assert unchanged_api.evaluate(ask("speech", 9))["outcome"] == "REJECT"
    assert verdict(unchanged_api.evaluate(ask("speech", 5, preemptible=False))) == ("REJECT", "EXCEEDS_LIMIT")


def test_preempt_takes_back_no_more_than_is_needed(api):
    api.apply(*two_teams())
    for name, priority in {"dear": 9, "cheap": 1, "middle": 5, "dearest": 10}.items():
        api.allocate(ask("vision", 2, name=name, priority=priority))
    decision = api.evaluate(ask("speech", 3))
    assert verdict(decision) == ("PREEMPT", "RECLAIMING")
    assert sorted(victims(decision)) == ["cheap", "middle"]


def test_wait_while_others_use_their_own(api):
    api.apply(*two_teams())
    api.allocate(ask("vision", 4))
    decision = api.evaluate(ask("speech", 5, priority=1000))
    assert verdict(decision) == ("WAIT", "NO_IDLE_QUOTA")
    assert decision["pools"][0]["available"]["gpu"] == 4


def test_a_team_preempts_its_own_lower_priority_unless_told_never_to(api):
    api.apply(spec(), pool(), team("speech", 4), {"kind": "PriorityClass", "name": "urgent", "priority": 10})
    api.allocate(ask("speech", 4, name="batch"))
    urgent = ask("speech", 4, priorityClass="urgent")
    assert verdict(api.evaluate(urgent)) == ("PREEMPT", "PREEMPTING_OWN")
    assert api.evaluate(ask("speech", 4))["outcome"] == "WAIT"
    api.apply(team("speech", 4, preemptTeamTasks="Never"))
    assert api.evaluate(urgent)["outcome"] == "WAIT"


def test_work_that_is_not_preemptible_is_never_a_victim(api):
    api.apply(*two_teams())
    api.allocate(ask("vision", 4, name="pinned", preemptible=False))
    api.allocate(ask("vision", 4, name="loose", priority=100))
    assert victims(api.evaluate(ask("speech", 1))) == ["loose"]


def test_limits_on_borrowing_and_lending(api):
    api.apply(spec(), pool(gpus=16))

    def available(borrower, lender):
        api.apply(team("speech", 4, lending=borrower), team("vision", 12, lending=lender))
        return api.evaluate(ask("speech", 1))["pools"][0]["available"]["gpu"]

    unlimited = {"borrowLimit": "unlimited"}
    assert available(None, None) == 6
    assert available({"strategy": "Lend"}, None) == 4
    assert available({"absoluteBorrowLimits": {"h100": {"gpu": 7}}}, None) == 11
    assert available(unlimited, None) == 16
    assert available(unlimited, {"absoluteLendLimits": {"h100": {"gpu": 3}}}) == 7
    assert available(unlimited, {"strategy": "DontLend"}) == 4


def test_a_group_bounds_its_teams(api):
    speech = team("speech", 2, parent="lab", lending={"borrowLimit": "unlimited"})
    api.apply(spec(), pool(gpus=16), team("lab", 6, lending={"strategy": "Lend"}), speech)
    (candidate,) = api.evaluate(ask("speech", 1))["pools"]
    assert (candidate["available"]["gpu"], candidate["limitedBy"][0]["quota"]) == (6, "lab")
    assert "group" in api.post("/v1/evaluate", ask("lab", 1)).faults()["/team"]

    api.patch("/v1/team-quotas/lab", {"maxPriority": 5}).expect(200)
    assert verdict(api.evaluate(ask("speech", 1, priority=6))) == ("REJECT", "PRIORITY_TOO_HIGH")
    api.patch("/v1/team-quotas/lab", {"activationState": "Disabled"}).expect(200)
    assert verdict(api.evaluate(ask("speech", 1))) == ("REJECT", "TEAM_DISABLED")


def test_the_choice_of_pool(api):
    speech = team("speech", 0, resources={"a": {"gpu": 2}, "b": {"gpu": 8}})
    old_l4 = spec("l4x2", "nvidia-l4", 2, driverVersion="535.54.03")
    api.apply(spec(driverVersion="550.90.07"), old_l4, pool("a", 8, "l4x2"), pool("b", 8), speech)

    def chosen(gpus, **fields):
        return api.evaluate(ask("speech", gpus, **fields)).get("nodePool")

    assert chosen(2) == "a"
    assert chosen(3) == "b"
    assert chosen(3, nodePools=["a", "b"]) == "a"
    assert chosen(1, acceleratorType="nvidia-h100-80gb") == "b"
    assert chosen(1, driverVersion="550") == "b"
    assert api.evaluate({"team": "speech", "acceleratorSpec": "h100x8"})["granted"]["gpu"] == 8
    assert verdict(api.evaluate(ask("speech", 1, driverVersion="570"))) == ("REJECT", "NO_MATCHING_POOL")


def test_a_copy_gets_one_time_shared_slot(api):
    api.apply(*shared_l4())
    assert api.evaluate(ask("speech", 0.2, count=3))["granted"] == {"gpu": 0.75, "slots": 3}
    assert verdict(api.evaluate(ask("speech", 1))) == ("REJECT", "ONE_SHARED_SLOT")


def test_a_cordoned_node_makes_a_request_wait(api):
    api.apply(spec(), pool(), node("a"), node("b", schedulable=False), team("speech", 16))
    assert verdict(api.evaluate(ask("speech", 12))) == ("WAIT", "NO_CAPACITY")
