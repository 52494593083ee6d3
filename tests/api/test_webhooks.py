import base64

import pytest
from harness.fleets import ask, shared_l4, sharing, team
from harness.waiting import eventually

HOOK = "/v1/webhooks/hook"
OTHER_SECRET = "whsec_" + base64.b64encode(b"thirty-two bytes for a test only").decode()


@pytest.fixture
def api(api):
    api.apply(*shared_l4())
    return api


def subscribe(api, receiver, **subject):
    return api.put(HOOK, {"url": receiver.url, **subject}).expect(201)


def status_once(api, state):
    def probe():
        status = api.read(HOOK)["status"]
        return status if status.get("state") == state else None

    return eventually(probe, f"the webhook to be {state}")


def slots(delivery):
    return delivery.message["data"]["sharing"]["slotsPerGpu"]


def test_the_policy_is_sent_signed_at_first_and_after_each_change(api, receiver):
    secret = subscribe(api, receiver, node="gpu-17")["secret"]
    receiver.await_accepted(1)
    api.allocate(ask("speech", 0.25))
    revision = api.apply(sharing("shared", "TIME_SHARING", 8))["revision"]

    first, second = receiver.await_accepted(2)
    assert (slots(first), slots(second)) == (4, 8)
    assert (second.message["type"], second.message["revision"]) == ("policy.updated", revision)
    assert second.message["data"] == api.read("/v1/nodes/gpu-17/policy")
    assert second.is_signed_with(secret)
    assert not second.is_signed_with(OTHER_SECRET)
    assert status_once(api, "DELIVERED")["deliveredVersion"] == second.message["data"]["version"]


def test_small_and_large_policies_arrive_whole_in_any_order(api, receiver):
    secret = subscribe(api, receiver, node="gpu-17")["secret"]
    small = receiver.await_accepted(1)[0].message["data"]
    names = [f"a-team-with-a-long-name-{number}" for number in range(200)]
    api.apply(*({"kind": "TeamQuota", "name": name, "resources": {"l4": {"gpu": 0}}} for name in names))
    large = receiver.await_accepted(2)[1]
    assert len(large.text) > 16384 and large.is_signed_with(secret)
    assert large.message["data"] == api.read("/v1/nodes/gpu-17/policy")
    assert len(large.message["data"]["teams"]) == len(small["teams"]) + len(names)

    for name in names:
        api.delete(f"/v1/team-quotas/{name}").expect(204)
    eventually(lambda: receiver.accepted[-1].message["data"] == small, "the small policy again")
    assert receiver.accepted[-1].is_signed_with(secret)


def test_a_secret_is_shown_once_and_outlasts_edits(api, receiver):
    webhook = {"kind": "Webhook", "name": "hook", "url": receiver.url, "nodePool": "l4"}
    secret = api.apply(webhook)["changes"][0]["secret"]
    assert api.apply(webhook)["changes"] == []
    receiver.await_accepted(1)

    edited = api.patch(HOOK, {"nodePool": None, "node": "gpu-17"})
    for answer in edited, api.get(HOOK), api.get("/v1/webhooks"), api.get("/v1/events", kind="Webhook"):
        assert answer.status == 200 and secret not in answer.text
    assert receiver.await_accepted(2)[1].is_signed_with(secret)


def test_a_secret_of_ones_own_is_used(api, receiver):
    subscribe(api, receiver, nodePool="l4", secret=OTHER_SECRET)
    assert receiver.await_accepted(1)[0].is_signed_with(OTHER_SECRET)


def test_a_failure_shows_in_the_status_and_is_retried_under_the_same_id(api, receiver):
    receiver.status = 500
    subscribe(api, receiver, nodePool="l4")
    status = status_once(api, "FAILING")
    assert status["lastStatusCode"] == 500 and "500" in status["lastError"]

    receiver.status = 204
    assert "lastError" not in status_once(api, "DELIVERED")
    assert len({attempt.headers["webhook-id"] for attempt in receiver.attempts}) == 1


def test_a_receiver_that_was_away_gets_the_latest_policy_and_no_backlog(api, receiver):
    receiver.status = 503
    subscribe(api, receiver, nodePool="l4")
    for clients in range(5, 10):
        api.apply(sharing("shared", "TIME_SHARING", clients))
    eventually(lambda: 9 in map(slots, receiver.attempts), "an attempt with the latest policy")
    receiver.status = 204
    status_once(api, "DELIVERED")
    assert [slots(delivery) for delivery in receiver.accepted] == [9]


def test_gone_disables_a_webhook_until_it_is_redelivered(api, receiver):
    receiver.status = 410
    subscribe(api, receiver, nodePool="l4")
    status_once(api, "DISABLED")
    receiver.status = 204
    api.apply(sharing("shared", "TIME_SHARING", 8))
    assert (api.read(HOOK)["status"]["state"], len(receiver.attempts)) == ("DISABLED", 1)

    api.post(f"{HOOK}/redeliver").expect(202)
    assert slots(receiver.await_accepted(1)[0]) == 8


def test_redeliver_sends_a_policy_that_was_already_delivered(api, receiver):
    assert api.post(f"{HOOK}/redeliver").status == 404
    subscribe(api, receiver, nodePool="l4")
    status_once(api, "DELIVERED")
    api.post(f"{HOOK}/redeliver").expect(202)
    first, second = receiver.await_accepted(2)
    assert first.message["data"] == second.message["data"]


def test_every_matching_event_arrives_in_order_despite_failures(api, receiver):
    receiver.status = 500
    subscribe(api, receiver, eventTypes=["allocation.*", "teamQuota.updated"])
    api.allocate(ask("speech", 0.25, name="job"))
    api.apply(sharing("shared", "TIME_SHARING", 8), team("speech", 2, "l4"))
    api.delete("/v1/allocations/job").expect(204)
    receiver.await_attempts(1)
    receiver.status = 204
    types = [delivery.message["type"] for delivery in receiver.await_accepted(3)]
    assert types == ["allocation.admitted", "teamQuota.updated", "allocation.released"]


def test_a_bad_webhook_names_its_field(api, receiver):
    def faults(**fields):
        return api.put(HOOK, {"url": receiver.url, "nodePool": "l4"} | fields).faults()

    assert "exactly one" in faults(nodePool=None)["/nodePool"]
    assert "exactly one" in faults(node="gpu-17")["/node"]
    assert "/eventTypes" in faults(nodePool=None, eventTypes=["teapot.*"])
    assert "/url" in faults(url=receiver.url.replace("http", "ftp"))
    assert "/secret" in faults(secret="whsec_!")


def test_loopback_is_refused_unless_it_is_allowed(database, new_server, receiver):
    api = new_server("serve", "--database-url", database).start()
    api.apply(*shared_l4())
    for host in "127.0.0.1", "localhost", "127.1", "[::ffff:127.0.0.1]":
        webhook = {"url": receiver.url.replace("127.0.0.1", host), "nodePool": "l4"}
        assert "--webhook-allow" in api.put(HOOK, webhook).faults()["/url"]
    assert receiver.attempts == []


def test_the_guard_is_asked_again_when_connecting(server, api, database, new_server, receiver):
    subscribe(api, receiver, nodePool="l4")
    status_once(api, "DELIVERED")
    server.stop()

    strict = new_server("serve", "--database-url", database).start()
    strict.apply(sharing("shared", "TIME_SHARING", 8))
    assert "--webhook-allow" in status_once(strict, "FAILING")["lastError"]
    assert len(receiver.attempts) == 1
