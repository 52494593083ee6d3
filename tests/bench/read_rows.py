"""Evaluations and unchanged polls."""

import itertools
import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from bench_programs import bare_server, http_load, step
from large_fleet import NODES_PER_POOL, SCHEDULER_TOKEN
from opa import opa_over
from rows import Row, duration, per_second, take_turns
from workloads import SECONDS


def evaluations(workloads, turns):
    steps = workloads.evaluation_steps(expected="x")
    with bare_server(workloads.answer_bytes) as port:
        ours, bare = take_turns(
            turns, lambda: workloads.evaluate().rate, lambda: http_load(port, steps, seconds=SECONDS).rate
        )
    yield Row("evaluations", ours, "bare libmicrohttpd", bare, per_second, at_least=0.7)


def against_opa(workloads, turns):
    if not shutil.which("opa"):
        yield "| evaluations | | OPA | not measured: it needs `opa` or `micromamba` on the PATH | | | |"
        return
    with opa_over(workloads) as (port, steps):
        ours, opa = take_turns(
            turns, lambda: workloads.evaluate().rate, lambda: http_load(port, steps, seconds=SECONDS).rate
        )
    yield Row("evaluations", ours, "OPA, flat rule", opa, per_second, at_least=5)


def beside_writes(workloads, turns):
    port, steps = workloads.port, workloads.evaluation_steps(expected="reasonCode")
    half_peak = max(http_load(port, workloads.churn_steps(20_000)).rate for _ in range(2)) / 2
    reached = []

    def p99():
        return http_load(port, steps, seconds=SECONDS).p99

    def p99_beside_writes():
        churn = workloads.churn_steps(int(half_peak * (SECONDS + 1)))
        with ThreadPoolExecutor() as threads:
            writes = threads.submit(http_load, port, churn, rate=half_peak)
            time.sleep(0.3)
            figure = p99()
            reached.append(writes.result().rate)
        workloads.fleet.check_stored(0)
        return figure

    busy, quiet = take_turns(turns, p99_beside_writes, p99)
    assert statistics.median(reached) > 0.9 * half_peak, f"writes reached only {reached} of {half_peak}"
    work = f"evaluation p99, beside writes at {per_second(statistics.median(reached))}"
    yield Row(work, busy, "with no writes", quiet, duration, at_most=3)


def unchanged_polls(workloads, turns):
    server = workloads.fleet.server
    paths = [f"/v1/nodes/node-{node}/policy" for node in range(workloads.fleet.pools * NODES_PER_POOL)]
    workloads.fleet.random.shuffle(paths)
    policies = server.send_all(list(zip(itertools.repeat("GET"), paths, itertools.repeat(None))))
    steps = [
        step("GET", path, SCHEDULER_TOKEN, status=304, header=f'If-None-Match: "{policy["version"]}"\r\n')
        for path, (_, policy) in zip(paths, policies)
    ]
    with bare_server(0) as port:
        ours, bare = take_turns(
            turns,
            lambda: http_load(server.port, steps, seconds=SECONDS).rate,
            lambda: http_load(port, steps, seconds=SECONDS).rate,
        )
    yield Row("unchanged policy polls", ours, "the bare server's 304", bare, per_second, at_least=0.75)
