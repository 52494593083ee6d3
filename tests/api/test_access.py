"""Tokens: their scopes, their end, and their secrets."""

import hashlib
import json
import re
import subprocess
from datetime import datetime, timedelta, timezone

import pytest
from harness.concurrency import in_background, is_held
from harness.fleets import ask, node, pool, spec, team
from harness.paths import BINARY
from harness.server import environment
from harness.stream import EventStream


@pytest.fixture
def api(api):
    api.apply(
        spec(),
        {"kind": "Cluster", "name": "europe"},
        pool(gpus=16),
        pool("far", 8, cluster="europe"),
        node("gpu-1"),
        node("gpu-2"),
        node("far-1", "far"),
        team("research", 8),
        team("speech", 4, parent="research"),
        team("vision", 4) | {"resources": {"h100": {"gpu": 4}, "far": {"gpu": 4}}},
    )
    return api


def test_a_team_token_acts_only_for_its_subtree(api):
    research = api.as_new_token("research-ci", "team", team="research")
    assert research.allocate(ask("speech", 1, name="ours"))["user"] == "research-ci"
    api.allocate(ask("vision", 1, name="theirs", leaseSeconds=600))
    revision = api.revision()

    assert "may not act for team vision" in research.post("/v1/allocations", ask("vision", 1)).faults(403)[""]
    research.put("/v1/allocations/theirs", ask("vision", 1, leaseSeconds=600, description="x")).expect(403)
    research.put("/v1/allocations/theirs", ask("speech", 1, leaseSeconds=600)).expect(409)
    research.patch("/v1/allocations/theirs", {"team": "speech"}).expect(403)
    research.patch("/v1/allocations/ours", {"team": "vision"}).expect(403)
    for action in ("renew", "yield"):
        research.post(f"/v1/allocations/theirs/{action}").expect(403)
    research.delete("/v1/allocations/theirs").expect(403)
    assert api.revision() == revision

    research.delete("/v1/allocations/ours").expect(204)
    events = api.read("/v1/events", name="ours")["items"]
    assert [event["actor"] for event in events] == ["research-ci"] * 2


def test_a_team_sees_no_events_of_tokens_or_webhooks(api, receiver):
    speech = api.as_new_token("speech-ci", "team", team="speech")
    api.put("/v1/webhooks/hook", {"url": receiver.url, "nodePool": "h100"}).expect(201)
    everything, seen = (
        {event["kind"] for event in each.read("/v1/events")["items"]} for each in (api, speech)
    )
    assert everything - seen == {"Token", "Webhook"}


@pytest.mark.parametrize(
    "scope, nodes",
    [
        ({"node": "gpu-1"}, ["gpu-1"]),
        ({"nodePool": "h100"}, ["gpu-1", "gpu-2"]),
        ({"cluster": "europe"}, ["far-1"]),
    ],
)
def test_an_agent_reads_and_reports_only_in_its_scope(api, receiver, scope, nodes):
    agent = api.as_new_token("agent", "agent", **scope)
    assert agent.names("nodes") == nodes
    assert agent.names("node-pools") == ["far" if "cluster" in scope else "h100"]
    for name in api.names("nodes"):
        statuses = [
            agent.get(f"/v1/nodes/{name}").status,
            agent.get(f"/v1/nodes/{name}/policy").status,
            agent.put(f"/v1/nodes/{name}/status", {}).status,
            agent.put(f"/v1/webhooks/agent-{name}", {"node": name, "url": receiver.url}).status,
        ]
        assert statuses == ([200, 200, 204, 201] if name in nodes else [403] * 4)
        assert ("lastSeenAt" in api.read(f"/v1/nodes/{name}")["status"]) == (name in nodes)


def test_an_agent_cannot_widen_its_reach(api, receiver):
    agent = api.as_new_token("agent", "agent", nodePool="h100")
    api.put("/v1/webhooks/agent-far-1", {"node": "far-1", "url": receiver.url}).expect(201)
    agent.put("/v1/nodes/far-1", node("far-1", "h100")).expect(403)
    agent.post("/v1/nodes", node("new", "far")).expect(403)
    agent.put("/v1/webhooks/agent-gpu-1", {"eventTypes": ["*"], "url": receiver.url}).expect(403)
    agent.put("/v1/webhooks/agent-far-1", {"node": "gpu-1", "url": receiver.url}).expect(403)
    assert agent.names("webhooks") == []
    assert "far-1" not in agent.get("/v1/nodes/far-2").text


def test_a_cluster_agent_keeps_only_its_cluster(api, receiver):
    agent = api.as_new_token("kube", "agent", cluster="europe")
    api.allocate(ask("vision", 1, name="here", nodePools=["h100"]))
    assert agent.allocate(ask("vision", 1, name="there"))["status"]["nodePool"] == "far"
    assert agent.names("allocations") == ["there"]
    assert {row["nodePool"] for row in agent.read("/v1/usage")["items"]} == {"far"}
    assert [event["name"] for event in agent.read("/v1/events", kind="Allocation")["items"]] == ["there"]

    agent.post("/v1/allocations", ask("vision", 1, cluster="default")).expect(403)
    agent.post("/v1/allocations", ask("vision", 1, nodePools=["h100"])).expect(409)
    agent.post("/v1/evaluate", ask("vision", 1, cluster="default")).expect(403)
    assert agent.names("clusters") == ["europe"]
    assert list(agent.read("/v1/team-quotas/vision")["status"]["pools"]) == ["far"]
    agent.patch("/v1/nodes/gpu-1", {}, headers={"If-Match": '"1"'}).expect(403)
    assert "impact" not in agent.put("/v1/nodes/far-2", node("far-2", "far"), dryRun="true").expect(201)
    agent.delete("/v1/allocations/here").expect(403)
    agent.patch("/v1/nodes/far-1", {"nodePool": "h100"}).expect(403)
    agent.delete("/v1/nodes/gpu-1").expect(403)
    agent.put("/v1/webhooks/agent-far-1", {"node": "far-1", "url": receiver.url}).expect(201)
    agent.delete("/v1/nodes/far-1").expect(204)
    assert api.names("webhooks") == []


def test_a_clusters_agent_may_change_what_is_only_booked_there(api):
    kube = api.as_new_token("kube", "agent", cluster="europe")
    api.put("/v1/allocations/job", ask("vision", 1, nodePools=["far"])).expect(201)
    kube.patch("/v1/allocations/job", {"labels": {"seen": "yes"}}).expect(200)


def test_a_guess_at_a_name_stays_within_the_scope(api, receiver):
    kube = api.as_new_token("kube", "agent", cluster="europe")
    typos = ask("vision", 1, nodePools=["h10", "fat"], node="gpu-3")
    for path in ("/v1/evaluate", "/v1/allocations"):
        told_admin, told_kube = (
            re.findall(r"mean ([\w-]+)", str(each.post(path, typos).faults())) for each in (api, kube)
        )
        assert (told_admin, told_kube) == (["h100", "far", "gpu-1"], ["far"])
    hook = {"node": "far-1", "nodePool": "h10", "url": receiver.url}
    assert "h100" not in kube.put("/v1/webhooks/agent-far-1", hook).faults(403)[""]


def test_a_node_takes_its_own_tokens_with_it(api):
    kube = api.as_new_token("kube", "agent", cluster="europe")
    own = api.as_new_token("far-1", "agent", node="far-1")
    api.as_new_token("gpu-1", "agent", node="gpu-1")
    kube.delete("/v1/nodes/far-1").expect(204)
    own.get("/v1/nodes").expect(401)
    assert api.names("tokens") == ["gpu-1", "kube"]

    token = {"kind": "Token", "name": "gpu-1", "role": "agent", "node": "gpu-1"}
    delete = [{"kind": "Node", "name": "gpu-1"}]
    assert api.post("/v1/apply", {"items": [token], "delete": delete}).status in (409, 422)
    api.post("/v1/apply", {"items": [token | {"node": "gpu-2"}], "delete": delete}).expect(200)
    assert api.read("/v1/tokens/gpu-1")["node"] == "gpu-2"


def test_the_command_line_works_within_a_scope_and_a_rate(api):
    def allot(token, *arguments):
        settings = environment(ALLOT_URL=api.url, ALLOT_TOKEN=token)
        return subprocess.run(
            [BINARY, *arguments], env=settings, stdout=subprocess.PIPE, text=True, check=True
        ).stdout

    token = allot(
        api.token, "token", "gpu-1", "--role", "agent", "--node", "gpu-1", "--requests-per-second", "2"
    )
    assert "h100" in allot(token, "get", "node", "gpu-1")
    assert "node.created" in allot(token, "describe", "node", "gpu-1")


@pytest.mark.parametrize(
    "token, pointer",
    [
        ({}, "/role"),
        ({"role": "root"}, "/role"),
        ({"role": "team"}, "/team"),
        ({"role": "team", "team": "speach"}, "/team"),
        ({"role": "viewer", "team": "speech"}, "/team"),
        ({"role": "admin", "node": "gpu-1"}, "/node"),
        ({"role": "agent"}, "/cluster"),
        ({"role": "agent", "node": "gpu-1", "nodePool": "h100"}, "/node"),
        ({"role": "viewer", "secret": "short"}, "/secret"),
        ({"role": "viewer", "expiresAt": "1970-01-01T00:00:00Z"}, "/expiresAt"),
        ({"role": "viewer", "name": "allot"}, "/name"),
        ({"role": "viewer", "name": "admin"}, "/name"),
        ({"role": "admin", "name": "admin"}, "/name"),
    ],
)
def test_a_bad_token_is_refused(unchanged_api, token, pointer):
    assert pointer in unchanged_api.post("/v1/tokens", {"name": "ci"} | token).faults()


def test_a_token_keeps_its_secret_until_it_is_given_another(api):
    viewer = api.as_new_token("ci", "viewer")
    revision = api.revision()
    api.put("/v1/tokens/ci", api.read("/v1/tokens/ci")).expect(200)
    api.put("/v1/tokens/ci", {"role": "viewer", "secret": viewer.token}).expect(200)
    assert api.revision() == revision
    assert "/secret" in api.put("/v1/tokens/copy", {"role": "admin", "secret": viewer.token}).faults()
    api.patch("/v1/tokens/ci", {"role": "admin"}).expect(200)
    viewer.put("/v1/clusters/asia", {}).expect(201)

    api.patch("/v1/tokens/ci", {"secret": "k" * 40}).expect(200)
    assert (viewer.get("/v1/clusters").status, api.with_token("k" * 40).get("/v1/clusters").status) == (
        401,
        200,
    )


def held_poll(api):
    policy = "/v1/nodes/gpu-1/policy"
    poll = in_background(
        api.get, policy, headers={"If-None-Match": api.get(policy).headers["ETag"]}, wait=300
    )
    assert is_held(poll)
    return poll


def test_revocation_reaches_another_server_and_ends_held_requests(api, serve):
    other = serve().api.with_token(api.as_new_token("ci", "viewer").token)
    poll = held_poll(other)
    with EventStream(other) as stream:
        api.delete("/v1/tokens/ci").expect(204)
        assert poll.result().status == 401
        assert list(stream) == []
    assert other.post("/v1/evaluate", ask("speech", 1)).status == 401


def test_expiry_ends_held_requests(api):
    viewer = api.as_new_token("ci", "viewer")
    poll = held_poll(viewer)
    with EventStream(viewer, kind="Cluster") as stream:
        soon = datetime.now(timezone.utc) + timedelta(seconds=1)
        api.patch("/v1/tokens/ci", {"expiresAt": soon.isoformat()}).expect(200)
        assert "token ci has expired" in poll.result().faults(401)[""]
        assert list(stream) == []
    assert api.read("/v1/tokens/ci")["status"]["expired"]


def test_secrets_appear_in_no_log_event_or_export(api, serve, receiver, postgres, database):
    server = serve("--log-level", "debug")
    api = server.api
    viewer = api.as_new_token("ci", "viewer")
    first = api.put("/v1/webhooks/hook", {"url": receiver.url, "eventTypes": ["*"]}).expect(201)["secret"]
    api.patch("/v1/tokens/ci", {"description": "new"}).expect(200)
    receiver.await_accepted(1)
    second = api.post("/v1/webhooks/hook/rotate-secret").expect(200)["secret"]
    api.post("/v1/tokens", f'{{"secret": "{viewer.token}'.encode()).expect(400)
    api.patch("/v1/tokens/ci", {"description": "reads"}).expect(200)

    shown = [viewer.get(f"/v1/{path}").text for path in ("tokens", "webhooks", "events", "export/allot")]
    shown += [delivery.text for delivery in receiver.await_accepted(3)] + [server.log]
    for secret in (viewer.token, hashlib.sha256(viewer.token.encode()).hexdigest(), api.token, first, second):
        assert secret not in json.dumps(shown)
    assert viewer.token not in postgres.execute(database, "SELECT * FROM tokens, change_log")


def test_a_password_is_kept_out_of_webhook_urls_and_of_the_log(api, new_server):
    for credentials in ("user:hunter2", "hunter2", ":hunter2"):
        hook = {"url": f"http://{credentials}@127.0.0.1/", "nodePool": "h100"}
        assert "password" in api.put("/v1/webhooks/hook", hook).faults()["/url"]
    server = new_server("serve", "--database-url", "postgres://user:hunter2%zz@[/db")
    server.launch()
    assert server.wait() == 1
    assert "database URL" in server.log and "hunter2" not in server.log


def test_a_webhook_secret_rotates_with_an_overlap(api, receiver):
    first = api.put("/v1/webhooks/hook", {"url": receiver.url, "nodePool": "h100"}).expect(201)["secret"]
    receiver.await_accepted(1)
    second = api.post("/v1/webhooks/hook/rotate-secret").expect(200)["secret"]
    receiver.await_accepted(2)
    api.patch("/v1/webhooks/hook", {"description": "an edit keeps the overlap"}).expect(200)
    both = receiver.await_accepted(3)[2]
    assert both.is_signed_with(first) and both.is_signed_with(second)

    third = api.post("/v1/webhooks/hook/rotate-secret", overlapSeconds=0).expect(200)["secret"]
    alone = receiver.await_accepted(4)[3]
    assert [alone.is_signed_with(secret) for secret in (first, second, third)] == [False, False, True]


def test_a_write_is_judged_by_the_stored_object_and_by_the_new_one(api):
    speech = api.as_new_token("speech-only", "team", team="speech")
    managed = {"labels": {"allot/managed-by": "kube"}}
    api.allocate(ask("speech", 1, name="pod") | managed)
    speech.allocate(ask("speech", 1, name="own"))
    revision = api.revision()
    for refused in (
        speech.put("/v1/allocations/pod", ask("speech", 1)),
        speech.post("/v1/allocations", ask("speech", 1, name="pod")),
        speech.patch("/v1/allocations/pod", {"labels": None}),
        speech.delete("/v1/allocations/pod"),
        speech.put("/v1/allocations/own", ask("speech", 1) | managed),
        speech.patch("/v1/allocations/own", managed),
    ):
        assert "allot/managed-by" in refused.faults(403)[""]
    assert api.revision() == revision
