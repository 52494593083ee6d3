"""Several servers on one database."""

import signal
import threading
from collections import Counter

import pytest
from harness.concurrency import in_background, is_held, race
from harness.fleets import ask, node, pool, shared_l4, sharing, spec, team, two_teams
from harness.waiting import eventually


@pytest.fixture
def follower(server, serve):
    return serve()


def leads(server):
    return server.api.read("/readyz")["leader"]


def test_a_read_sees_a_write_that_another_server_acknowledged(api, follower, postgres, database):
    # As behind a pooler that loses notifications.
    definition = postgres.execute(database, "SELECT pg_get_functiondef('commit_changes'::regproc)")
    postgres.execute(database, definition.replace("pg_notify('allot'", "pg_notify('nobody'"))
    other = follower.api
    api.apply(spec(), pool(gpus=64))
    for gpus in range(1, 9):
        api.apply(team("speech", gpus))
        assert other.read("/v1/team-quotas/speech")["resources"]["h100"]["gpu"] == gpus
        api.apply(team("speech", gpus + 20))
        assert other.read("/v1/node-pools/h100/policy")["teams"][0]["guaranteed"]["gpu"] == gpus + 20
        api.apply(node(f"gpu-{gpus}"))
        other.put(f"/v1/nodes/gpu-{gpus}/status", {"appliedVersion": "first"}).expect(204)
        assert other.read(f"/v1/nodes/gpu-{gpus}")["status"]["appliedVersion"] == "first"
        other.with_token(api.as_new_token(f"ci-{gpus}", "viewer").token).evaluate(ask("speech", 1))

    policy = "/v1/node-pools/h100/policy"
    poll = in_background(
        other.get, policy, headers={"If-None-Match": other.get(policy).headers["ETag"]}, wait=300
    )
    assert is_held(poll)
    api.apply(team("speech", 50))
    assert poll.result().status == 200


def test_servers_that_race_book_each_gpu_once(api, follower, serve):
    api.apply(*two_teams())
    apis = [api, follower.api, serve().api]
    answers = race(30, lambda number: apis[number % 3].post("/v1/allocations", ask("speech", 1)).status)
    assert Counter(answers) == {201: 8, 409: 22}


def test_a_busy_server_does_not_starve_a_long_write(api, follower):
    api.apply(spec(), pool(), team("speech", 1_000_000))
    done = threading.Event()

    def keep_writing():
        while not done.is_set():
            api.allocate(ask("speech", 1))

    writers = [in_background(keep_writing) for _ in range(6)]
    try:
        follower.api.apply(pool("large"), *(node(f"gpu-{number}", "large") for number in range(3000)))
    finally:
        done.set()
    for writer in writers:
        writer.result()


def test_one_server_delivers_and_all_show_it(server, api, follower, receiver):
    assert (leads(server), leads(follower)) == (True, False)
    follower.api.apply(
        *shared_l4(), {"kind": "Webhook", "name": "hook", "url": receiver.url, "nodePool": "l4"}
    )

    def state():
        return follower.api.read("/v1/webhooks/hook")["status"]["state"]

    eventually(lambda: state() == "DELIVERED", "the follower to hear of the delivery")
    assert len(receiver.attempts) == 1
    receiver.status = 410
    follower.api.apply(sharing("shared", "TIME_SHARING", 8))
    eventually(lambda: state() == "DISABLED", "the follower to hear of the refusal")
    receiver.status = 204
    follower.api.post("/v1/webhooks/hook/redeliver").expect(202)
    assert receiver.await_accepted(2)[1].message["data"]["sharing"]["slotsPerGpu"] == 8


@pytest.mark.parametrize("fate", [signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP])
def test_another_server_takes_over_webhooks_and_timers(server, api, follower, receiver, fate):
    api.apply(
        *two_teams(), {"kind": "Webhook", "name": "hook", "url": receiver.url, "eventTypes": ["allocation.*"]}
    )
    server.process.send_signal(fate)
    follower.api.allocate(ask("speech", 1, name="job", leaseSeconds=1))
    eventually(
        lambda: "allocation.expired" in [each.message["type"] for each in receiver.accepted], "the expiry"
    )
    assert leads(follower)
    if fate == signal.SIGSTOP:
        server.process.send_signal(signal.SIGCONT)
        eventually(lambda: api.get("/readyz").status == 200, "the thawed server to be ready")
        assert not leads(server)
        assert api.read("/v1/allocations/job")["status"]["state"] == "EXPIRED"
    else:
        server.wait()


def test_heartbeats_and_renewals_count_whichever_server_they_reach(api, follower):
    default = {"kind": "Cluster", "name": "default", "nodeTimeoutSeconds": 3}
    api.apply(*two_teams(), default, node("beating"), node("silent"))
    api.allocate(ask("speech", 1, name="job", leaseSeconds=3))
    api.put("/v1/nodes/beating/status", {}).expect(204)
    follower.api.put("/v1/nodes/silent/status", {}).expect(204)

    def beat():
        follower.api.put("/v1/nodes/beating/status", {"appliedVersion": "v7"}).expect(204)
        follower.api.post("/v1/allocations/job/renew").expect(200)
        return not api.read("/v1/nodes/silent")["status"]["ready"]

    eventually(beat, "the silent node to be noticed")
    assert api.read("/v1/nodes/beating")["status"]["appliedVersion"] == "v7"
    assert len(api.read("/v1/events", name="beating")["items"]) == 2
    assert api.read("/v1/allocations/job")["status"]["state"] == "ADMITTED"


def test_sigterm_drains(serve):
    server = serve("--drain-seconds", "600")
    api = server.api
    api.apply(*two_teams())
    poll = in_background(api.get, "/v1/events", after=api.revision(), kind="Node", wait=300)
    assert is_held(poll)
    server.process.terminate()
    eventually(lambda: "draining" in api.get("/readyz", stale="true").text, "the server to drain")
    written = api.post("/v1/allocations", ask("speech", 1))
    assert (written.status, written.headers["Connection"]) == (201, "close")

    upload = api.connect()
    upload.putrequest("PUT", "/v1/clusters/europe")
    upload.putheader("Authorization", f"Bearer {api.token}")
    upload.putheader("Content-Length", "2")
    upload.endheaders(b"{")
    assert is_held(poll)
    server.process.terminate()
    assert poll.result().status == 200
    upload.send(b"}")
    assert upload.getresponse().status == 201
    assert server.wait() == 0
