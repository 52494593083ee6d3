"""What people really send is understood, and the rest is refused with its place and cause."""

import json

import pytest
from harness.fleets import ask, node

YAML = {"Content-Type": "application/yaml"}
CONFIG = {"name": "four", "gpuSharingStrategy": "TIME_SHARING", "maxSharedClientsPerGpu": 4}
CONFIG_JSON = json.dumps(CONFIG, indent=2)
CONFIG_YAML = "# shared\nname: four\ngpuSharingStrategy: TIME_SHARING\nmaxSharedClientsPerGpu: 4\n"
SPELLINGS = {
    "no content type": (CONFIG_JSON.encode(), {}),
    "curl -d": (CONFIG_JSON.encode(), {"Content-Type": "application/x-www-form-urlencoded"}),
    "BOM and CRLF": (CONFIG_JSON.replace("\n", "\r\n").encode("utf-8-sig"), {}),
    "UTF-16": (b"\xff\xfe" + CONFIG_JSON.encode("utf-16-le"), {}),
    "quoted number": (CONFIG | {"maxSharedClientsPerGpu": "4"}, {}),
    "whole real": (CONFIG | {"maxSharedClientsPerGpu": 4.0}, {}),
    "null": (CONFIG | {"gpuPartitionSize": None}, {}),
    "other case": ({"Name": "four", "GpuSharingStrategy": "time_sharing", "MaxSharedClientsPerGpu": 4}, {}),
    "YAML": (CONFIG_YAML.encode(), YAML),
    "YAML with BOM and CRLF": (CONFIG_YAML.replace("\n", "\r\n").encode("utf-8-sig"), YAML),
}
BAD_SYNTAX = {
    "empty": (b"", {}),
    "cut short": (b'{"name": "a"', {}),
    "duplicate key": (b'{"name": "a", "name": "b"}', {}),
    "not UTF-8": (b'{"name": "\xe9"}', {}),
    "NUL": (b'{"description": "\\u0000"}', {}),
    "beyond 64 bits": (b'{"maxOvertakeSeconds": 99999999999999999999}', {}),
    "too deep": (b"[" * 65 + b"]" * 65, {}),
    "far too deep": (b"[" * 100_000, {}),
    "bad YAML": (b"name: [a", YAML),
    "YAML too deep": (b"[" * 1000 + b"]" * 1000, YAML),
    "NUL in YAML": (b'name: a\ndescription: "\\0"', YAML),
}


@pytest.mark.parametrize("body, headers", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_means_the_same(unchanged_api, body, headers):
    created = unchanged_api.post("/v1/sharing-configs", body, headers=headers, dryRun="true").expect(201)
    assert created.items() >= CONFIG.items()


def test_apply_takes_a_yaml_stream(unchanged_api):
    body = b"kind: Cluster\nname: europe\n---\nkind: Cluster\nname: asia\n"
    applied = unchanged_api.post("/v1/apply", body, headers=YAML, dryRun="true").expect(200)
    assert [change["name"] for change in applied["changes"]] == ["europe", "asia"]


@pytest.mark.parametrize("body, headers", BAD_SYNTAX.values(), ids=BAD_SYNTAX)
def test_bad_syntax_is_a_400(unchanged_api, body, headers):
    assert unchanged_api.post("/v1/clusters", body, headers=headers).faults(400)


def test_yaml_sent_as_json_gets_a_hint(unchanged_api):
    assert "Content-Type" in unchanged_api.post("/v1/sharing-configs", CONFIG_YAML.encode()).faults(400)[""]


def test_every_fault_is_named_with_the_nearest_known_word(unchanged_api):
    quota = {
        "name": "Bad Name",
        "parent": "speach",
        "fairShareWieght": 1,
        "activationState": "Paused",
        "resources": {"h100": {"gpu": -1, "memory": "lots"}},
    }
    faults = unchanged_api.post("/v1/team-quotas", quota).faults()
    in_resources = {"/resources/h100/gpu", "/resources/h100/memory"}
    assert faults.keys() == {"/name", "/parent", "/fairShareWieght", "/activationState"} | in_resources
    assert "fairShareWeight" in faults["/fairShareWieght"]
    assert "speech" in faults["/parent"]


@pytest.mark.parametrize(
    "fields, pointer",
    [
        ({"team": None}, "/team"),
        ({"team": "nobody"}, "/team"),
        ({"resources": {}}, "/resources"),
        ({"resources": 4}, "/resources"),
        ({"resources": {"gpu": 1, "slots": 1}}, "/resources/slots"),
        ({"resources": {"gpu": 1e300}}, "/resources/gpu"),
        ({"resources": {"gpu": 1, "memory": "9999999Ei"}}, "/resources/memory"),
        ({"resources": {"gpu": 1_000_000}, "count": 100_000}, "/count"),
        ({"count": 0}, "/count"),
        ({"priority": 2**63 - 1}, "/priority"),
        ({"nodePools": ["h100", "h200"]}, "/nodePools/1"),
        ({"nodePools": ["h100"] * 1001}, "/nodePools"),
        ({"description": "x" * 4097}, "/description"),
    ],
)
@pytest.mark.parametrize("path", ["/v1/evaluate", "/v1/allocations"])
def test_a_bad_request_for_gpus_names_its_field(unchanged_api, path, fields, pointer):
    assert pointer in unchanged_api.post(path, ask("speech", 1) | fields).faults()


@pytest.mark.parametrize("body", [b"[]", b"null", b"7", b'"text"'])
@pytest.mark.parametrize("method, path", [("POST", ""), ("PUT", "/default"), ("PATCH", "/default")])
def test_a_body_must_be_an_object(unchanged_api, method, path, body):
    assert "object" in unchanged_api.request(method, f"/v1/clusters{path}", body).faults()[""]


@pytest.mark.parametrize("name", ["%ff", "a%00b", "UPPER", "x" * 254])
def test_an_illegal_name_in_the_path_is_refused(unchanged_api, name):
    assert unchanged_api.get(f"/v1/allocations/{name}").status in (400, 404)
    assert unchanged_api.put(f"/v1/clusters/{name}", {}).status in (400, 404, 422)


@pytest.mark.parametrize("query", [{"dryRun": "maybe"}, {"dryRn": "true"}])
def test_a_mistyped_dry_run_does_not_write(unchanged_api, query):
    assert unchanged_api.post("/v1/clusters", {"name": "europe"}, **query).status == 400


def test_too_large_a_body_is_refused_before_it_is_sent(unchanged_api):
    announced = {"Content-Length": str(16 * 2**20 + 1), "Expect": "100-continue"}
    assert unchanged_api.post("/v1/apply", headers=announced).status == 413


def test_too_many_items_are_refused(unchanged_api):
    assert "50000" in unchanged_api.post("/v1/apply", {"items": [node("a")] * 50_001}).faults()["/items"]
