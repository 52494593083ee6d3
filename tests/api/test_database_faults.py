"""PgBouncer, backups, a database that comes back older than memory, and connections that die in silence."""

import signal
import time
from contextlib import ExitStack, contextmanager

import pytest
from harness.agent import agents, await_node, share  # noqa: F401
from harness.concurrency import in_background, is_held, race
from harness.database_relay import DatabaseRelay
from harness.fleets import ask, pool, shared_l4, spec, team, two_teams
from harness.pgbouncer import pgbouncer
from harness.postgres import Postgres
from harness.waiting import eventually

POLICY = "/v1/node-pools/l4/policy"
UNKNOWN = "may or may not have happened"


@pytest.fixture
def surroundings():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(postgres, database, surroundings, new_server):
    """Starts servers, which stop before their surroundings are taken away."""

    def start(url):
        server = new_server("serve", "--database-url", url, "--webhook-allow", "127.0.0.1/32")
        server.start()
        return server

    return start


@contextmanager
def frozen(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def is_leader(server):
    return server.api.get("/readyz").json.get("leader")


def leader_first(*servers):
    eventually(lambda: any(map(is_leader, servers)), "a leader")
    return sorted(servers, key=lambda server: not is_leader(server))


def await_ready(*servers):
    eventually(lambda: all(server.api.get("/readyz").status == 200 for server in servers), "readiness")


def slots(policy):
    return policy["sharing"]["slotsPerGpu"]


def hold_poll(api):
    poll = in_background(api.get, POLICY, headers={"If-None-Match": api.get(POLICY).headers["ETag"]}, wait=50)
    assert is_held(poll)
    return poll


def subscribe(api, receiver):
    """To the policy of pool l4, and to the events of clusters."""
    api.put("/v1/webhooks/events", {"url": receiver.url, "eventTypes": ["cluster.*"]}).expect(201)
    return api.put("/v1/webhooks/policy", {"url": receiver.url, "nodePool": "l4"}).expect(201)["secret"]


def delivered(receiver, type):
    return [each.message["data"] for each in receiver.accepted if each.message["type"] == type]


def await_policy(receiver, clients):
    eventually(
        lambda: [slots(policy) for policy in delivered(receiver, "policy.updated")][-1:] == [clients],
        f"the last policy delivered to have {clients} slots",
    )


def await_cluster(receiver, name):
    eventually(
        lambda: name in [event["name"] for event in delivered(receiver, "cluster.created")],
        f"the event of cluster {name}",
    )


def picture(api):
    paths = [
        "sharing-configs",
        "team-quotas",
        "clusters",
        "allocations",
        "usage",
        "events",
        "nodes/gpu-17/policy",
    ]
    return {path: api.read(f"/v1/{path}") for path in paths}


def back_up(postgres, url):
    postgres.run("pg_dump", "--format=custom", "--file=allot.dump", url)


def restore(postgres, url):
    options = ["--clean", "--if-exists", "--single-transaction", "--no-owner"]
    postgres.run("pg_restore", *options, f"--dbname={url}", "allot.dump")


@pytest.mark.parametrize("mode, size", [("session", 20), ("transaction", 3)])
def test_two_replicas_work_behind_pgbouncer(postgres, database, surroundings, serve, receiver, mode, size):
    url = surroundings.enter_context(pgbouncer(postgres, database, mode, size))
    leader, follower = leader_first(*race(2, lambda _: serve(url)))
    apis = [leader.api, follower.api]
    follower.api.apply(*shared_l4())
    subscribe(follower.api, receiver)

    requests = [ask("speech", 0.25, name=f"job-{number}") for number in range(32)]
    statuses = race(32, lambda number: apis[number % 2].post("/v1/allocations", requests[number]).status)
    assert sorted(statuses) == [201] * 24 + [409] * 8

    for clients in range(5, 15):
        share(apis[clients % 2], clients)
        assert slots(apis[1 - clients % 2].read(POLICY)) == clients

    poll = hold_poll(follower.api)
    share(leader.api, 16)
    assert slots(poll.result().expect(200)) == 16
    await_policy(receiver, 16)
    assert (is_leader(leader), is_leader(follower)) == (True, False)

    leader.kill()
    share(follower.api, 20)
    follower.api.put("/v1/clusters/europe", {}).expect(201)
    await_policy(receiver, 20)
    await_cluster(receiver, "europe")


def test_a_backup_restored_into_a_new_database_is_the_same_service(postgres, database, serve, receiver):
    original = serve(database)
    original.api.apply(*shared_l4())
    secret = subscribe(original.api, receiver)
    for name in ("kept", "ended"):
        original.api.allocate(ask("speech", 0.25, name=name))
    original.api.delete("/v1/allocations/ended").expect(204)
    back_up(postgres, database)
    before = picture(original.api)
    original.stop()

    with postgres.new_database() as url:
        restore(postgres, url)
        copy = serve(url)
        assert picture(copy.api) == before
        assert copy.api.read("/v1/allocations/ended")["status"]["state"] == "RELEASED"
        share(copy.api, 8)
        assert copy.api.revision() == before["allocations"]["revision"] + 1
        await_policy(receiver, 8)
        assert receiver.accepted[-1].is_signed_with(secret)
        copy.stop()


@pytest.mark.parametrize("listens", [(), ("--webhook-listen", "127.0.0.1:0")], ids=["polls", "listens"])
def test_a_restore_under_running_servers_takes_everyone_back(
    postgres, database, serve, receiver, new_agent, listens
):
    leader, follower = leader_first(serve(database), serve(database))
    leader.api.apply(*shared_l4())
    subscribe(leader.api, receiver)
    agent = new_agent(follower.api.url, *listens).start()
    agent.await_replicas(4)
    leader.api.allocate(ask("speech", 0.25, name="earlier"))
    back_up(postgres, database)

    leader.api.delete("/v1/allocations/earlier").expect(204)
    leader.api.allocate(ask("speech", 0.25, name="later"))
    for number in range(10):
        leader.api.put(f"/v1/clusters/lost-{number}", {}).expect(201)
    share(leader.api, 8)
    agent.await_replicas(8)
    await_policy(receiver, 8)
    await_cluster(receiver, "lost-9")

    restore(postgres, database)
    agent.await_replicas(4)
    await_policy(receiver, 4)
    await_ready(leader, follower)
    for server in (leader, follower):
        assert server.api.names("allocations") == ["earlier"]
        assert server.api.names("clusters") == ["default"]
        await_node(server.api, "gpu-17", sync="IN_SYNC")

    follower.api.put("/v1/clusters/europe", {}).expect(201)
    share(follower.api, 6)
    agent.await_replicas(6)
    await_policy(receiver, 6)
    await_cluster(receiver, "europe")


def test_a_failover_that_loses_commits_leaves_one_history(surroundings, serve, receiver):
    primary = Postgres(wal_keep_size="64MB")
    surroundings.callback(primary.remove)
    primary.start()
    standby = Postgres(primary)
    surroundings.callback(standby.remove)
    url = surroundings.enter_context(DatabaseRelay(primary, standby)).url("postgres")
    leader, follower = leader_first(serve(url), serve(url))
    leader.api.apply(*shared_l4())
    subscribe(leader.api, receiver)
    standby.follow(primary)

    leader.api.put("/v1/clusters/lost", {}).expect(201)
    share(leader.api, 8)
    await_policy(receiver, 8)
    await_cluster(receiver, "lost")
    lost_revision = leader.api.revision()
    poll = hold_poll(leader.api)

    # By the time that the leader looks, the new history has the same revision as the one in its memory.
    with frozen(leader):
        primary.crash()
        standby.start()
        standby.promote()
        eventually(lambda: follower.api.put("/v1/clusters/kept", {}).status < 300, "a write")
        share(follower.api, 6)
        assert follower.api.revision() == lost_revision

    assert slots(poll.result().expect(200)) == 6
    await_ready(leader, follower)
    assert leader.api.names("clusters") == ["default", "kept"]
    assert picture(leader.api) == picture(follower.api)
    await_policy(receiver, 6)
    await_cluster(receiver, "kept")


@pytest.fixture
def relay(postgres, surroundings):
    return surroundings.enter_context(DatabaseRelay(postgres))


@pytest.fixture
def relayed(postgres, database, relay, serve):
    return serve(relay.url(postgres.execute(database, "SELECT current_database()")))


def test_an_idle_server_notices_that_its_connections_are_dead(database, relay, relayed, serve):
    other = serve(database).api
    other.apply(*shared_l4())
    poll = hold_poll(relayed.api)
    relay.silence_open_connections()
    share(other, 8)
    assert slots(poll.result().expect(200)) == 8
    eventually(lambda: relayed.api.get("/v1/events").status == 200, "the log to be readable")
    relayed.api.allocate(ask("speech", 0.125))


def test_a_server_cut_off_in_silence_says_so_and_gives_up_the_lead(database, relay, relayed, serve):
    api = relayed.api
    api.apply(*shared_l4())
    eventually(lambda: is_leader(relayed), "it to lead")
    other = serve(database)
    relay.silent = True
    share(other.api, 8)
    other.api.put("/v1/clusters/europe", {}).expect(201)

    policy = api.get(POLICY)
    assert (slots(policy.expect(200)), policy.headers["Allot-Stale"]) == (4, "true")
    assert api.get("/v1/clusters/europe").status == 503
    assert "database" in api.get("/readyz").expect(503)["detail"]
    assert api.evaluate(ask("speech", 0.25))["outcome"] == "ADMIT"
    refusal = api.post("/v1/allocations", ask("speech", 0.25))
    assert UNKNOWN not in refusal.expect(503)["detail"] and refusal.headers["Retry-After"]
    eventually(lambda: is_leader(other), "the other to lead")

    relay.silent = False
    await_ready(relayed)
    policy = api.get(POLICY)
    assert (slots(policy.expect(200)), policy.headers["Allot-Stale"]) == (8, None)
    assert (api.names("allocations"), is_leader(relayed)) == ([], False)


@pytest.mark.parametrize(
    "after_commit, silently, repeated", [(False, False, 201), (True, False, 200), (True, True, 200)]
)
def test_a_commit_of_unknown_outcome_says_so_and_is_safe_to_repeat(
    relay, relayed, after_commit, silently, repeated
):
    api, request = relayed.api, ask("speech", 2, name="job")
    api.apply(*two_teams())
    relay.trap_commit(after_commit, silently)
    assert UNKNOWN in api.post("/v1/allocations", request).expect(503)["detail"]
    await_ready(relayed)
    api.post("/v1/allocations", request).expect(repeated)
    assert api.read("/v1/node-pools/h100")["status"]["used"]["gpu"] == 2


@pytest.mark.parametrize("after_commit", [False, True])
def test_writes_decided_during_a_commit_that_fails_are_decided_again(
    database, relay, relayed, serve, after_commit
):
    api = relayed.api
    api.apply(spec(), pool(), team("speech", 100_000))
    relay.delay_seconds = 0.01
    acknowledged = []

    def try_once(request):
        answer = api.post("/v1/allocations", request)
        assert answer.status in (200, 201, 503)
        return answer.status != 503 and answer.json

    def write(writer):
        for number in range(40):
            # Out of step, or all would be in the one commit.
            time.sleep(writer / 500)
            request = ask("speech", 1, name=f"job-{writer}-{number}")
            acknowledged.append(eventually(lambda: try_once(request), "the database to be back"))

    writers = [in_background(write, writer) for writer in range(8)]
    eventually(lambda: len(acknowledged) >= 30, "some writes")
    assert relay.trap_commit(after_commit, silently=True).sprung.wait(60)
    for writer in writers:
        writer.result()

    kept = serve(database).api.read("/v1/allocations")["items"]
    assert api.read("/v1/allocations")["items"] == kept
    assert {each["name"]: each["uid"] for each in acknowledged} == {
        each["name"]: each["uid"] for each in kept
    }
