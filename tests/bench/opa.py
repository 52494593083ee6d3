"""Open Policy Agent with only the flat borrow rule, its totals worked out beforehand."""

import contextlib
import json
import os
import subprocess
import tempfile
from pathlib import Path

from bench_programs import step
from peer_process import free_port, serving

POLICY = """
package quota

default admit := false

admit if {
    pool := data.pools[input.pool]
    team := pool.teams[input.team]
    team.used + input.gpus <= team.limit
    input.gpus <= pool.idle
}
"""


def pool_data(fleet):
    """What each team holds and may hold, in GPUs, as allot reports it."""
    usage = fleet.server.call("GET", "/v1/usage")
    pools = {pool["nodePool"]: {"idle": pool["idle"], "teams": {}} for pool in usage["pools"]}
    for row in usage["items"]:
        if not row["group"]:
            pools[row["nodePool"]]["teams"][row["team"]] = {key: row[key] for key in ("used", "limit")}
    return pools


def question_step(pools, request, answer):
    """It is told the pool and the GPUs, which allot works out for itself."""
    name = answer.get("nodePool") or answer["pools"][0]["name"]
    gpus = answer.get("granted", request["resources"]).get("gpu", 1) * request.get("count", 1)
    team = pools[name]["teams"][request["team"]]
    admits = team["used"] + gpus <= team["limit"] and gpus <= pools[name]["idle"]
    question = {"input": {"team": request["team"], "pool": name, "gpus": gpus}}
    return step("POST", "/v1/data/quota/admit", "none", question, 200, json.dumps(admits))


@contextlib.contextmanager
def opa_over(workloads):
    """Its port, and steps that ask it the workloads' questions."""
    pools, port = pool_data(workloads.fleet), free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "quota.rego").write_text(POLICY)
        Path(folder, "data.json").write_text(json.dumps({"pools": pools}))
        options = ["--optimize-store-for-read-speed", "--skip-version-check", "--log-level", "error"]
        command = [
            "opa",
            "run",
            "--server",
            "--addr",
            f"127.0.0.1:{port}",
            *options,
            "quota.rego",
            "data.json",
        ]
        process = subprocess.Popen(
            command, cwd=folder, env=os.environ | {"GOGC": "400"}, stderr=subprocess.DEVNULL
        )
        with serving(process, f"http://127.0.0.1:{port}/health"):
            yield port, [question_step(pools, *question) for question in workloads.questions]
