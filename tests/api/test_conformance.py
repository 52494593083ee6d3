import json
import runpy
import subprocess
import sys

from harness.paths import ROOT
from harness.server import environment


def test_every_conformance_case_passes_with_the_best_victims(api):
    checked = subprocess.run(
        [sys.executable, ROOT / "tests/conformance/check.py", "--best"],
        env=environment(ALLOT_URL=api.url, ALLOT_TOKEN=api.token),
        capture_output=True,
        text=True,
    )
    assert checked.stdout.endswith("400 passed, 0 failed\n"), checked.stdout + checked.stderr


def test_the_model_that_judges_victims_agrees_with_the_cases():
    decide = runpy.run_path(str(ROOT / "tests/conformance/model.py"))["decide"]
    for line in (ROOT / "tests/conformance/cases.jsonl").read_text().splitlines():
        case = json.loads(line)
        assert decide(case) == case["expect"]
