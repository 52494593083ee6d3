"""What is exported to Kueue and imported elsewhere decides as the original does."""

import json
import sys
from collections import Counter
from contextlib import ExitStack

import pytest
from harness.paths import ROOT

sys.path.append(str(ROOT / "tests/conformance"))
import check  # noqa: E402

YAML = {"Content-Type": "application/yaml"}
# A case has up to two pools, and a cohort at most 64 flavors.
CASES_PER_CLUSTER = 32


def as_written(source, cluster):
    return source.read("/v1/export/kueue", cluster=cluster, withWarnings="true")["text"].encode()


def without_annotations(source, cluster):
    objects = source.get("/v1/export/kueue", cluster=cluster, headers={"Accept": "application/json"}).expect(
        200
    )
    for each in objects:
        each["metadata"].pop("annotations", None)
    return json.dumps(objects).encode()


class Configured(check.Server):
    """A server that has every case's configuration already, and must not be told it again."""

    def post(self, path, body):
        return None if path == "/v1/apply" else super().post(path, body)


def clusters(cases):
    """Cases have pools and teams of their own, so many fit in one cluster, which saves imports."""
    for shares_idle in (False, True):
        alike = [case for case in cases if case["idleResourceSharing"] == shares_idle]
        for start in range(0, len(alike), CASES_PER_CLUSTER):
            name = f"cluster-{shares_idle:d}-{start}"
            items = [{"kind": "Cluster", "name": name, "idleResourceSharing": shares_idle}]
            for case in alike[start:][:CASES_PER_CLUSTER]:
                for item in check.documents(case, f"{case['name']}-"):
                    if item["kind"] != "Cluster":
                        items.append(item | {"cluster": name} if "cluster" in item else item)
            yield name, items


@pytest.mark.parametrize("export", [as_written, without_annotations])
def test_every_conformance_case_is_decided_alike_after_export_and_import(api, postgres, new_server, export):
    cases = [json.loads(line) for line in (ROOT / "tests/conformance/cases.jsonl").read_text().splitlines()]
    assert len(cases) == 400
    with postgres.new_database() as url, ExitStack() as stack:
        second = new_server("serve", "--database-url", url)
        stack.callback(second.stop)
        target = second.start()
        for name, items in clusters(cases):
            api.apply(*items)
            target.post("/v1/import/kueue", export(api, name), headers=YAML).expect(200)

        server = Configured(target.url, target.token)
        stack.callback(server.connection.close)
        for case in cases:
            try:
                check.check(server, case, f"{case['name']}-", best=True, tally=Counter())
            except check.Mismatch as mismatch:
                pytest.fail(f"{case['name']}: {mismatch}")
