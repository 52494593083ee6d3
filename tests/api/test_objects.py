"""Reading and writing one object at a time."""

import pytest
from harness.concurrency import race
from harness.fleets import spec, two_teams

DOCUMENTS = {
    "accelerator-types": {"memory": "48Gi", "migProfiles": {"1g.12gb": 4}, "productNames": ["Acme X1"]},
    "accelerator-specs": {"type": "nvidia-l4", "count": 2, "driverVersion": "550.90.07"},
    "sharing-configs": {"gpuSharingStrategy": "MPS", "maxSharedClientsPerGpu": 4},
    "clusters": {"fairShare": False, "preemptionGraceSeconds": 5},
    "node-pools": {"acceleratorSpec": "h100x8", "nodeResources": {"cpu": 96}, "pricePerGpuHour": 2.49},
    "nodes": {"nodePool": "h100", "schedulable": False},
    "priority-classes": {"priority": -5},
    "team-quotas": {"resources": {"h100": {"gpu": 0}}, "namespaces": ["lab"], "maxPriority": 10},
    "webhooks": {"eventTypes": ["allocation.*"]},
}
SPEECH = "/v1/team-quotas/speech"


@pytest.mark.parametrize("plural", DOCUMENTS)
def test_an_object_is_created_read_replaced_patched_and_deleted(api, receiver, plural):
    api.apply(*two_teams())
    path = f"/v1/{plural}/mine"
    document = {
        "name": "mine",
        **DOCUMENTS[plural],
        **({"url": receiver.url} if plural == "webhooks" else {}),
    }

    creation = api.post(f"/v1/{plural}", document)
    created = creation.expect(201)
    assert creation.headers["Location"] == path
    assert created.keys() >= {"kind", "uid", "revision", "createdAt", "updatedAt"}
    assert api.post(f"/v1/{plural}", document).status == 409
    assert "mine" in api.names(plural)

    read = api.read(path)
    assert read.items() >= document.items()
    assert api.put(path, read).expect(200)["revision"] == created["revision"]

    replaced = api.put(path, document | {"description": 'naïve "quotes"\n'}).expect(200)
    assert (replaced["uid"], replaced["createdAt"]) == (created["uid"], created["createdAt"])
    assert replaced["revision"] == created["revision"] + 1

    api.patch(path, {"labels": {"tier": "prod"}}).expect(200)
    expected = document | {"description": 'naïve "quotes"\n', "labels": {"tier": "prod"}}
    assert api.read(path).items() >= expected.items()

    api.delete(path).expect(204)
    assert [api.get(path).status, api.patch(path, {}).status, api.delete(path).status] == [404, 404, 404]


def test_common_gpus_and_the_default_cluster_are_there_from_the_start(unchanged_api):
    assert {"nvidia-l4", "nvidia-h100-80gb"} <= set(unchanged_api.names("accelerator-types"))
    assert unchanged_api.read("/v1/clusters/default")["preemptionGraceSeconds"] == 30


def test_put_creates_under_the_name_in_the_path_and_replaces_whole(api):
    assert api.put("/v1/clusters/europe", {"fairShare": False}).expect(201)["name"] == "europe"
    assert api.put("/v1/clusters/europe", {}).expect(200)["fairShare"] is True
    assert "/name" in api.put("/v1/clusters/europe", {"name": "asia"}).faults()
    assert "/name" in api.patch("/v1/clusters/europe", {"name": "asia"}).faults()


def test_a_patch_merges_and_null_restores_the_default(api):
    api.apply(*two_teams())
    api.patch(SPEECH, {"labels": {"a": "1", "b": "2"}, "fairShareWeight": 7}).expect(200)
    patch = {"labels": {"a": None}, "fairShareWeight": None, "resourceSharingConfig": {"strategy": "Lend"}}
    patched = api.patch(SPEECH, patch).expect(200)
    assert (patched["labels"], patched["fairShareWeight"]) == ({"b": "2"}, 1)
    assert patched["resourceSharingConfig"] == {"strategy": "Lend", "borrowLimit": 100}


def test_a_patch_takes_a_vendors_spelling(api):
    api.apply(*two_teams())
    patched = api.patch(SPEECH, {"ResourceSharingConfig": {"BorrowLimit": "20"}}).expect(200)
    assert patched["resourceSharingConfig"]["borrowLimit"] == 20


def test_a_stale_etag_stops_every_kind_of_write(api):
    api.apply(*two_teams())
    etag = api.get(SPEECH).headers["ETag"]
    condition = {"If-Match": etag}
    fresh = api.patch(SPEECH, {"fairShareWeight": 2}, headers=condition)
    assert fresh.status == 200 and fresh.headers["ETag"] != etag

    assert api.patch(SPEECH, {"fairShareWeight": 3}, headers=condition).status == 412
    assert api.put(SPEECH, {}, headers=condition).status == 412
    assert api.delete(SPEECH, headers=condition).status == 412
    assert api.read(SPEECH)["fairShareWeight"] == 2


def test_a_put_can_be_told_only_to_create(unchanged_api):
    assert unchanged_api.put("/v1/clusters/default", {}, headers={"If-None-Match": "*"}).status == 412


def test_one_of_many_writers_with_the_same_etag_wins(api):
    condition = {"If-Match": api.get("/v1/clusters/default").headers["ETag"]}
    answers = race(8, lambda n: api.patch("/v1/clusters/default", {"description": str(n)}, headers=condition))
    assert sorted(answer.status for answer in answers) == [200] + [412] * 7


def test_spelled_out_defaults_change_nothing(unchanged_api):
    before = unchanged_api.read(SPEECH)
    defaults = {"fairShareWeight": 1, "activationState": "enabled", "resources": {"h100": {"gpu": "4000m"}}}
    assert unchanged_api.patch(SPEECH, defaults).expect(200) == before


def test_a_dry_run_answers_but_keeps_nothing(unchanged_api):
    api = unchanged_api
    assert api.post("/v1/clusters", {"name": "europe"}, dryRun="true").expect(201)["name"] == "europe"
    assert api.put("/v1/clusters/europe", {}, dryRun="true").status == 201
    assert api.patch(SPEECH, {"fairShareWeight": 9}, dryRun="true").expect(200)["fairShareWeight"] == 9
    assert "impact" in api.delete(SPEECH, dryRun="true").expect(200)
    assert api.delete("/v1/node-pools/h100", dryRun="true").status == 409

    assert api.get("/v1/clusters/europe").status == 404
    assert api.read(SPEECH)["fairShareWeight"] == 1


def test_a_refused_deletion_names_what_uses_the_object(unchanged_api):
    detail = unchanged_api.delete("/v1/node-pools/h100").faults(409)[""]
    assert "speech" in detail and "vision" in detail


def test_an_answer_carries_its_warnings_and_can_be_sent_back(api):
    created = api.post("/v1/accelerator-specs", spec(installGpuDrivers=True)).expect(201)
    assert [warning["pointer"] for warning in created["warnings"]] == ["/installGpuDrivers"]
    assert api.put("/v1/accelerator-specs/h100x8", created).expect(200)["revision"] == created["revision"]
