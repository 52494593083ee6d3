"""Paging and filters."""

import pytest
from harness.fleets import ask, node, pool, spec, team, two_teams


def test_pages_give_each_object_once_in_order_while_others_write(api):
    names = [f"node-{number:02}" for number in range(25)]
    api.apply(spec(), pool(), *map(node, reversed(names)))

    page = api.read("/v1/nodes", limit=10)
    seen = [item["name"] for item in page["items"]]
    api.delete(f"/v1/nodes/{seen[-1]}").expect(204)
    api.apply(node("a-latecomer"))
    while page.get("nextCursor"):
        page = api.read("/v1/nodes", limit=10, cursor=page["nextCursor"])
        seen += [item["name"] for item in page["items"]]
    assert seen == names


def test_a_full_last_page_has_no_cursor(unchanged_api):
    assert not unchanged_api.read("/v1/team-quotas", limit=2).get("nextCursor")


def test_label_selectors(api):
    labels = {"a": {"tier": "prod", "spot": "yes"}, "b": {"tier": "prod"}, "c": {"tier": "dev"}, "d": {}}
    api.apply(spec(), pool(), *(node(name, labels=each) for name, each in labels.items()))
    selected = {
        "tier=prod": "ab",
        "tier==dev": "c",
        "tier!=prod": "cd",
        "spot": "a",
        "tier=prod,!spot": "b",
        "tier in (dev, prod)": "abc",
        "tier notin (dev)": "abd",
    }
    assert {text: "".join(api.names("nodes", labelSelector=text)) for text in selected} == selected


def test_filters_on_references(api):
    api.apply(spec(), {"kind": "Cluster", "name": "europe"}, pool(), pool("far", cluster="europe"))
    api.apply(node("a"), node("b", "far"), node("c", "far"), team("lab", 2), team("speech", 1, parent="lab"))
    assert api.names("node-pools", cluster="europe") == ["far"]
    assert api.names("nodes", nodePool="far", limit=1) == ["b"]
    assert api.names("team-quotas", parent="lab") == ["speech"]


def test_filters_on_allocations(api):
    api.apply(*two_teams())
    for name, owner in {"a": "speech", "b": "vision", "c": "speech"}.items():
        api.allocate(ask(owner, 1, name=name))
    api.delete("/v1/allocations/c").expect(204)
    assert api.names("allocations", team="speech", state="ADMITTED") == ["a"]
    assert api.names("allocations", nodePool="h100") == ["a", "b"]
    assert api.names("allocations", state="RELEASED") == ["c"]
    assert api.names("allocations", team="speech", state="ADMITTED,RELEASED") == ["a", "c"]


@pytest.mark.parametrize(
    "query",
    [{"limit": 0}, {"cursor": "?"}, {"limit": "many"}, {"labelSelector": "a in ("}, {"nodePol": "h100"}],
)
def test_a_bad_query_is_refused_by_name(unchanged_api, query):
    answer = unchanged_api.get("/v1/nodes", **query)
    assert answer.status == 400
    assert next(iter(query)) in answer.text


def test_a_pool_has_the_waiters_that_could_run_in_it(api):
    both = {"east": {"gpu": 2}, "west": {"gpu": 2}}
    api.apply(spec(), pool("east", 2), pool("west", 2), {"kind": "TeamQuota", "name": "a", "resources": both})
    for name, gpus, pools in [
        ("runs-east", 2, ["east"]),
        ("runs-west", 2, ["west"]),
        ("waits-west", 2, ["west"]),
        ("waits-anywhere", 1, None),
    ]:
        api.post("/v1/allocations", ask("a", gpus, name=name, nodePools=pools, queue=True)).expect(201)
    assert api.names("allocations", nodePool="east") == ["runs-east", "waits-anywhere"]
    assert api.names("allocations", nodePool="west", state="PENDING") == ["waits-anywhere", "waits-west"]
    assert api.read("/v1/allocations/waits-anywhere")["status"]["queues"] == [
        {"nodePool": "east", "position": 1},
        {"nodePool": "west", "position": 2},
    ]

    assert api.names("allocations", impossible="true") == []
    api.patch("/v1/team-quotas/a", {"resources": {"west": {"gpu": 1}}}).expect(200)
    assert api.names("allocations", impossible="true", nodePool="west") == ["waits-west"]
    assert api.names("allocations", impossible="true", nodePool="east") == []
