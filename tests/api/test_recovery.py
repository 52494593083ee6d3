"""Crashes, restarts and a database that goes away."""

import http.client
import itertools
from contextlib import suppress

from harness.concurrency import in_background
from harness.fleets import ask, node, pool, shared_l4, sharing, spec, team, two_teams
from harness.paths import BINARY
from harness.waiting import PATIENCE_SECONDS, eventually

POLICY = "/v1/node-pools/h100/policy"


def test_a_restarted_server_has_the_same_fleet(server, api):
    api.apply(*two_teams())
    for name in "abc":
        api.allocate(ask("speech", 2, name=name))
    api.delete("/v1/allocations/b").expect(204)

    def picture(api):
        paths = [
            "node-pools",
            "team-quotas",
            "allocations",
            "allocations/b",
            "events",
            "node-pools/h100/policy",
        ]
        return [api.read(f"/v1/{path}") for path in paths], api.evaluate(ask("vision", 6))

    before = picture(api)
    server.stop()
    assert picture(server.start()) == before


def test_a_fleet_of_thousands_is_loaded_whole_or_not_at_all(server, api, postgres, database):
    api.apply(spec(), pool(), *(node(f"gpu-{number}") for number in range(4500)))
    before = api.read("/v1/nodes", limit=5000)["items"]
    server.stop()
    assert server.start().read("/v1/nodes", limit=5000)["items"] == before

    server.stop()
    postgres.execute(
        database, """UPDATE nodes SET document = document || '{"colour": 1}' WHERE name = 'gpu-3000'"""
    )
    server.launch()
    assert server.wait() == 1
    assert "cannot be read: colour is not a known field" in server.log


def test_every_acknowledged_write_outlasts_a_kill(server, api):
    api.apply(spec(), pool(), team("speech", 100_000))
    acknowledged = []

    def write_until_killed(writer):
        with suppress(ConnectionError, http.client.HTTPException):
            for number in itertools.count():
                acknowledged.append(api.allocate(ask("speech", 1, name=f"job-{writer}-{number}"))["name"])

    writers = [in_background(write_until_killed, writer) for writer in range(8)]
    eventually(lambda: len(acknowledged) >= 100, "some writes")
    server.kill()
    for writer in writers:
        writer.result()

    api = server.start()
    kept = api.names("allocations", limit=5000)
    assert set(acknowledged) <= set(kept)
    assert api.read("/v1/node-pools/h100")["status"]["used"]["gpu"] == len(kept)


def test_an_undelivered_policy_change_arrives_after_a_kill(server, api, receiver):
    api.apply(*shared_l4())
    secret = api.put("/v1/webhooks/hook", {"url": receiver.url, "nodePool": "l4"}).expect(201)["secret"]
    receiver.await_accepted(1)
    receiver.status = 503
    api.apply(sharing("shared", "TIME_SHARING", 8))
    server.kill()

    server.start()
    receiver.status = 204
    delivery = receiver.await_accepted(2)[1]
    assert delivery.message["data"]["sharing"]["slotsPerGpu"] == 8
    assert delivery.is_signed_with(secret)


def test_an_undelivered_event_arrives_after_a_kill(server, api, receiver):
    receiver.status = 503
    api.put("/v1/webhooks/hook", {"url": receiver.url, "eventTypes": ["cluster.*"]}).expect(201)
    api.put("/v1/clusters/europe", {}).expect(201)
    server.kill()

    server.start()
    receiver.status = 204
    assert receiver.await_accepted(1)[0].message["data"]["name"] == "europe"


def test_a_newer_schema_is_refused(server, postgres, database):
    server.stop()
    postgres.execute(database, "INSERT INTO schema_migrations VALUES (9999)")
    server.launch()
    assert server.wait() == 1
    assert "schema version 9999" in server.log


def test_reads_go_on_while_the_database_is_away_and_writes_resume(api, postgres):
    api.apply(*two_teams())
    postgres.stop()
    try:
        assert api.post("/v1/allocations", ask("speech", 8, name="job")).status == 503
        eventually(lambda: api.get("/readyz").status == 503, "the server to be unready")
        assert api.get("/healthz").status == 200
        assert api.evaluate(ask("vision", 8))["outcome"] == "ADMIT"
        policy = api.get(POLICY)
        assert (policy.status, policy.headers["Allot-Stale"]) == (200, "true")
    finally:
        postgres.start()

    eventually(lambda: api.get("/readyz").status == 200, "the server to be ready")
    api.allocate(ask("speech", 8, name="job"))
    assert "Allot-Stale" not in api.get(POLICY).headers
    assert api.read("/v1/events", name="job")["items"]


def test_a_server_that_gets_no_thread_says_so(database, new_server):
    # Each thread's stack would be larger than the address space.
    server = new_server(
        "serve", "--database-url", database, program=["prlimit", f"--stack={1 << 47}", BINARY]
    )
    server.launch()
    assert server.process.wait(PATIENCE_SECONDS) == 1
    server.process = None
    assert "cannot start the" in server.log
