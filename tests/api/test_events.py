from harness.concurrency import in_background, is_held
from harness.fleets import ask, two_teams


def test_events_say_who_changed_what_from_what_to_what(api):
    start = api.revision()
    api.put("/v1/priority-classes/urgent", {"priority": 1}).expect(201)
    api.put("/v1/priority-classes/urgent", {"priority": 1}).expect(200)
    api.put("/v1/priority-classes/urgent", {"priority": 2}).expect(200)
    api.delete("/v1/priority-classes/urgent").expect(204)

    created, updated, deleted = events = api.read("/v1/events", after=start)["items"]
    assert [event["type"] for event in events] == [
        f"priorityClass.{verb}" for verb in ("created", "updated", "deleted")
    ]
    assert [event["revision"] - start for event in events] == [1, 2, 3]
    assert {(event["actor"], event["name"]) for event in events} == {("admin", "urgent")}
    assert (updated["before"]["priority"], updated["after"]["priority"]) == (1, 2)
    assert "before" not in created and "after" not in deleted


def test_a_page_may_end_inside_one_commit(api):
    start = api.revision()
    api.apply(*two_teams())
    first = api.read("/v1/events", after=start, limit=3)
    second = api.read("/v1/events", after=first["nextAfter"], limit=3)
    assert [event["revision"] - start for event in first["items"] + second["items"]] == [1, 2, 3, 4]
    assert api.read("/v1/events", after=second["nextAfter"])["items"] == []


def test_filters(api):
    api.apply(*two_teams())
    api.allocate(ask("speech", 1, name="job"))
    api.delete("/v1/allocations/job").expect(204)

    def found(field, **query):
        return [event[field] for event in api.read("/v1/events", **query)["items"]]

    assert found("name", kind="TeamQuota") == ["speech", "vision"]
    assert found("type", name="h100") == ["nodePool.created"]
    assert found("type", type="allocation.*") == ["allocation.admitted", "allocation.released"]


def test_a_wait_is_held_until_an_event_matches(api):
    poll = in_background(api.read, "/v1/events", after=api.revision(), kind="Cluster", wait=50)
    api.put("/v1/priority-classes/urgent", {"priority": 1}).expect(201)
    assert is_held(poll)
    api.put("/v1/clusters/europe", {}).expect(201)
    assert [event["name"] for event in poll.result()["items"]] == ["europe"]


def test_a_wait_that_runs_out_is_an_empty_page(unchanged_api):
    revision = unchanged_api.revision()
    page = unchanged_api.read("/v1/events", after=revision, wait=1)
    assert (page["items"], page["nextAfter"]) == ([], revision)


def test_events_are_filtered_by_actor(api):
    api.apply(*two_teams())
    api.as_new_token("ci", "team", team="speech").allocate(ask("speech", 1, name="by-ci"))
    api.allocate(ask("speech", 1, name="by-admin"))
    assert [event["name"] for event in api.read("/v1/events", actor="ci")["items"]] == ["by-ci"]
