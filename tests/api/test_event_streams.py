"""Transitions as server-sent events and webhooks."""

from itertools import islice

from harness.concurrency import in_background, is_held
from harness.fleets import two_teams
from harness.jobs import path, release, submit
from harness.stream import EventStream
from harness.waiting import eventually


def transitions(events):
    return [(event["name"], event["type"].removeprefix("allocation."), event["actor"]) for event in events]


def test_a_stream_starts_now_and_resumes_without_a_gap(server, api):
    api.apply(*two_teams())
    with EventStream(api) as stream:
        submit(api, "first", "speech", 8)
        seen = next(stream)
    assert transitions([seen]) == [("first", "admitted", "admin")]

    submit(api, "second", "speech", 8)
    server.stop()
    api = server.start()
    # A browser that reconnects sends its first URL again.
    with EventStream(api, seen["revision"], after=0) as stream:
        release(api, "first")
        events = list(islice(stream, 3))
    assert events == api.read("/v1/events", after=seen["revision"])["items"]
    assert transitions(events) == [
        ("second", "pending", "admin"),
        ("first", "released", "admin"),
        ("second", "admitted", "allot"),
    ]


def test_a_stream_filters_a_backlog_of_several_pages(api):
    classes = [{"kind": "PriorityClass", "name": f"class-{n}", "priority": n} for n in range(1100)]
    api.apply(*classes)
    api.apply(*two_teams())
    with EventStream(api, after=0, type="teamQuota.*") as stream:
        assert [event["name"] for event in islice(stream, 2)] == ["speech", "vision"]


def test_a_bad_last_event_id_is_refused(unchanged_api):
    headers = {"Accept": "text/event-stream", "Last-Event-ID": "yesterday"}
    assert "Last-Event-ID" in unchanged_api.get("/v1/events", headers=headers).expect(400)["detail"]


def test_the_server_stops_cleanly_with_streams_open(server, api):
    with EventStream(api) as first, EventStream(api, kind="Node") as second:
        server.stop()
        assert (list(first), list(second)) == ([], [])


def test_a_wait_returns_what_the_queue_did(api):
    api.apply(*two_teams())
    submit(api, "first", "speech", 8)
    submit(api, "second", "speech", 8)
    poll = in_background(api.read, "/v1/events", after=api.revision(), type="allocation.admitted", wait=50)
    assert is_held(poll)
    release(api, "first")
    assert transitions(poll.result()["items"]) == [("second", "admitted", "allot")]


def test_a_webhook_gets_every_transition_in_order_across_a_kill(server, api, receiver):
    api.apply(*two_teams())
    api.put("/v1/webhooks/hook", {"url": receiver.url, "eventTypes": ["allocation.*"]}).expect(201)
    submit(api, "victim", "vision", 8, requeue=True)
    receiver.await_accepted(1)
    receiver.status = 503
    submit(api, "lender", "speech", 4)
    api.post(path("victim") + "/yield").expect(200)
    server.kill()

    receiver.status = 204
    api = server.start()
    release(api, "lender")
    events = api.read("/v1/events", type="allocation.*")["items"]
    assert len(events) == 7
    eventually(lambda: receiver.accepted[-1].message["data"] == events[-1], "the last event")
    first_arrivals = {each.message["revision"]: each.message["data"] for each in receiver.accepted}
    assert list(first_arrivals.values()) == events
