#!/usr/bin/env python3
"""Evaluations a second beside /healthz, with 1,000 teams and 50,000 allocations. Needs wrk."""

import json
import random
import re
import statistics
import subprocess
import tempfile
from collections import Counter

from loaded_server import TOKEN, running

POOLS, TEAMS, ALLOCATIONS = 20, 1000, 50_000
GUARANTEE = 50
ROUNDS, SECONDS = 7, 2
FILL_ROUNDS = 30

LUA = """
local requests, turn = {}, 0
function init()
  for body in io.lines("%s") do
    requests[#requests + 1] = wrk.format("POST", "/v1/evaluate", {Authorization = "Bearer %s"}, body)
  end
end
function request() turn = turn %% #requests + 1; return requests[turn] end
"""


def pools_of(team):
    return [f"pool-{(team + step) % POOLS}" for step in (0, 7)]


def quota(name, parent, teams):
    resources = Counter(pool for team in teams for pool in pools_of(team))
    return {
        "kind": "TeamQuota",
        "name": name,
        "parent": parent,
        "resources": {pool: {"gpu": count * GUARANTEE} for pool, count in resources.items()},
        "resourceSharingConfig": {"borrowLimit": 100},
    }


def configuration():
    yield {"kind": "AcceleratorSpec", "name": "node", "type": "nvidia-h100-80gb", "count": 8}
    yield from ({"kind": "NodePool", "name": f"pool-{i}", "acceleratorSpec": "node"} for i in range(POOLS))
    for first in range(0, TEAMS, 100):
        yield quota(f"org-{first // 100}", None, range(first, first + 100))
    for first in range(0, TEAMS, 10):
        yield quota(f"group-{first // 10}", f"org-{first // 100}", range(first, first + 10))
    yield from (quota(f"team-{team}", f"group-{team // 10}", [team]) for team in range(TEAMS))


def demand(team, gpus, priority):
    return {"team": f"team-{team}", "resources": {"gpu": gpus}, "priority": priority, "queue": False}


def fill(server, rng):
    """Some teams are busier than others, so that there are borrowers and lenders."""
    server.call("POST", "/v1/apply", {"items": list(configuration())})
    appetite = [rng.choice([1, 2, 4]) for _ in range(TEAMS)]
    held = 0
    # The pools hold about that many, and may be full a few short of it.
    for _ in range(FILL_ROUNDS):
        teams = rng.choices(range(TEAMS), appetite, k=ALLOCATIONS - held)
        bodies = [demand(team, rng.choice([1, 1, 2, 4]), rng.choice([0, 10])) for team in teams]
        answers = server.send_all([("POST", "/v1/allocations", body) for body in bodies], clients=16)
        held += sum(status == 201 for status, _ in answers)
    print(f"{held} allocations")


def rate(*arguments):
    output = subprocess.check_output(["wrk", "-t1", "-c64", f"-d{SECONDS}s", *arguments], text=True)
    assert "Non-2xx" not in output and "Socket errors" not in output, output
    return float(re.search(r"Requests/sec:\s+(\S+)", output)[1])


def measure(title, server, bodies, script):
    answers = server.send_all([("POST", "/v1/evaluate", body) for body in bodies])
    outcomes = Counter(answer["outcome"] for _, answer in answers)
    print(f"{title}:", ", ".join(f"{n / len(bodies):.0%} {outcome}" for outcome, n in outcomes.most_common()))
    rounds = [(rate(f"{server.url}/healthz"), rate("-s", script, server.url)) for _ in range(ROUNDS)]
    ratios = [evaluations / health for health, evaluations in rounds]
    print("  /healthz %.0f/s, /v1/evaluate %.0f/s" % tuple(map(statistics.median, zip(*rounds))))
    print(f"  ratio {statistics.median(ratios):.2f} (from {min(ratios):.2f} to {max(ratios):.2f})")


def main():
    rng = random.Random(1)
    sizes = [1, 1, 2, 2, 4, 4, 8, 8, 16, 128]
    bodies = [demand(rng.randrange(TEAMS), rng.choice(sizes), rng.choice([0, 10])) for _ in range(5000)]
    with running() as server, tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/bodies", "w") as lines, open(f"{folder}/load.lua", "w") as script:
            lines.writelines(json.dumps(body) + "\n" for body in bodies)
            script.write(LUA % (lines.name, TOKEN))
        fill(server, rng)
        measure("every pool full", server, bodies, script.name)

        roomy = {"capacity": {"gpu": TEAMS * 2 * GUARANTEE // POOLS + 50}}
        for pool in range(0, POOLS, 2):
            server.call("PATCH", f"/v1/node-pools/pool-{pool}", roomy)
        measure("half the pools with 1% idle", server, bodies, script.name)
        print(f"resident {server.memory_mib():.0f} MiB, at most {server.memory_mib('VmHWM'):.0f} MiB")


if __name__ == "__main__":
    main()
