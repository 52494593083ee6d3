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
