from harness.fleets import node, pool, spec, team, two_teams


def actions(applied):
    return {change["name"]: change["action"] for change in applied["changes"]}


def test_objects_may_come_in_any_order(api):
    before = api.revision()
    applied = api.apply(*reversed(two_teams()))
    assert actions(applied) == dict.fromkeys(["h100x8", "h100", "speech", "vision"], "created")
    assert [change["revision"] - before for change in applied["changes"]] == [1, 2, 3, 4]
    assert applied["revision"] == api.revision() == before + 4


def test_applying_the_same_again_changes_nothing(unchanged_api):
    assert unchanged_api.post("/v1/apply", two_teams()).expect(200)["changes"] == []


def test_only_the_end_state_must_be_valid(api):
    api.apply(*two_teams())
    assert api.post("/v1/apply", [team("speech", 6)]).status == 422
    assert actions(api.apply(team("speech", 6), team("vision", 2))) == {
        "speech": "updated",
        "vision": "updated",
    }


def test_one_fault_stops_it_all_and_every_fault_is_listed(unchanged_api):
    items = [node("good"), node("lost", "nowhere"), spec("huge", count=1000), {"kind": "Teapot", "name": "a"}]
    faults = unchanged_api.post("/v1/apply", {"items": items}).faults()
    assert faults.keys() == {"/items/1/nodePool", "/items/2/count", "/items/3/kind"}
    assert unchanged_api.names("nodes") == []


def test_an_object_given_twice_is_refused(unchanged_api):
    assert "twice" in unchanged_api.post("/v1/apply", [node("a"), node("a")]).faults()["/1/name"]


def test_a_dry_run_lists_the_changes(unchanged_api):
    applied = unchanged_api.post("/v1/apply", [pool(gpus=16), node("a")], dryRun="true").expect(200)
    assert actions(applied) == {"h100": "updated", "a": "created"}


def test_a_list_can_be_applied_as_it_was_read(unchanged_api):
    assert unchanged_api.post("/v1/apply", unchanged_api.read("/v1/team-quotas")).expect(200)["changes"] == []


def test_a_fleet_of_ten_thousand_nodes_is_one_request(api):
    nodes = [node(f"node-{number}") for number in range(10_000)]
    assert len(api.apply(spec(), pool(), *nodes)["changes"]) == 10_002
    assert api.read("/v1/node-pools/h100")["status"]["capacity"]["gpu"] == 80_000
