"""Greedy callers beside a normal one, on a server with 1 GiB of address space."""

import argparse
import itertools
import json
import multiprocessing
import os
import secrets
import selectors
import socket
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

from harness.fleets import ask, pool, spec, team
from harness.link import BROKEN, Link
from harness.paths import BINARY
from harness.postgres import Postgres
from harness.server import Server

CAP = 1 << 30
MOST_SLOWDOWN = 5
PAUSE_SECONDS = 0.001
YEAR = 365 * 86400 * 1000
STRETCHES = 1_000_000


def connect(url, token, target, *headers):
    address = urlsplit(url)
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    link.connect((address.hostname, address.port))
    lines = [f"GET {target} HTTP/1.1", "Host: a", f"Authorization: Bearer {token}", *headers]
    link.sendall("".join(f"{line}\r\n" for line in [*lines, ""]).encode())
    return link


def keep_sending(url, token, stopping, tally, requests):
    """Three connections at once, each sending one request after another."""

    def send():
        with closing(Link(url, token)) as link:
            while not stopping.is_set():
                try:
                    tally[link.request(*next(requests)).status] += 1
                except BROKEN:
                    tally["broken"] += 1

    threads = [threading.Thread(target=send) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def large_allocation(name):
    notes = {f"k{number}": secrets.token_hex(2048) for number in range(1000)}
    return json.dumps(ask("greedy", 1, name=name, annotations=notes, leaseSeconds=3600, queue=True)).encode()


def large_bodies(url, token, stopping, tally):
    """Allocations of 4 MB, as many as it may have, which it renews, releases and makes again."""
    body = large_allocation(None)

    def rounds():
        for number in range(40):
            yield "PUT", f"/v1/allocations/large-{number}", body
            yield "POST", f"/v1/allocations/large-{number // 2}/renew"
            yield "DELETE", f"/v1/allocations/large-{number * 7 % 40}"

    keep_sending(url, token, stopping, tally, itertools.cycle(rounds()))


def bad_bodies(url, token, stopping, tally):
    bodies = [
        b"[" + b"{}," * 5_000_000 + b"{}]",
        b"[" + b"{}," * 49_000 + b"{}]",
        json.dumps({f"k{number}": 1 for number in range(100_000)}).encode(),
    ]
    keep_sending(
        url, token, stopping, tally, itertools.cycle(("POST", "/v1/evaluate", body) for body in bodies)
    )


def slow_readers(url, token, stopping, tally):
    """Asks for large pages, reads only their status, and in time hangs up."""
    targets = itertools.cycle(["/v1/allocations", "/v1/events?after=0", "/v1/allocations?state=RELEASED"])
    links = []
    while not stopping.wait(0.05):
        links.append(connect(url, token, next(targets)))
        tally[int(links[-1].recv(12)[-3:])] += 1
        if len(links) > 50:
            links.pop(0).close()


def many_streams(url, token, stopping, tally):
    """A thousand: half want nothing that happens, and half read the normal caller's admissions."""
    selector = selectors.DefaultSelector()
    for query in ["kind=TeamQuota", "type=allocation.admitted&name=job"] * 500:
        selector.register(
            connect(url, token, f"/v1/events?{query}", "Accept: text/event-stream"), selectors.EVENT_READ
        )
    while not stopping.is_set():
        for key, _ in selector.select(0.1):
            data = key.fileobj.recv(1 << 16)
            tally["events"] += data.count(b"\ndata: ")
            if not data:
                tally["ended"] += 1
                selector.unregister(key.fileobj)


def long_reports(url, token, stopping, tally):
    """Over a million rows each. Most are abandoned."""
    target = f"/v1/usage/history?from={int(time.time() * 1000) - YEAR}&groupBy=user"
    with closing(Link(url, token)) as link:
        while not stopping.is_set():
            for _ in range(20):
                connect(url, token, target).close()
            tally[link.request("GET", target).status] += 1


GREEDY = [large_bodies, bad_bodies, slow_readers, many_streams, long_reports]


def be_greedy(caller, url, token, stopping, results):
    # Real callers have machines of their own; these take only the processor time that is left.
    os.nice(19)
    tally = Counter()
    try:
        caller(url, token, stopping, tally)
    finally:
        results.put((caller.__name__, dict(+tally)))


def keep_processor_awake():
    """Waking an idle virtual processor can take milliseconds, which would slow the measurement alone."""
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    parent = os.getppid()
    while os.getppid() == parent:
        pass


def normal_requests():
    yield 200, "POST", "/v1/evaluate", ask("normal", 1)
    yield 201, "POST", "/v1/allocations", ask("normal", 1, name="job", leaseSeconds=60)
    yield 200, "GET", "/v1/allocations/job"
    yield 200, "POST", "/v1/allocations/job/renew"
    yield 200, "GET", "/v1/allocations?team=normal"
    yield 200, "GET", "/v1/node-pools/h100/policy"
    yield 204, "DELETE", "/v1/allocations/job"


def be_normal(url, token, seconds):
    """Its latencies, and its errors."""
    latencies, errors = [], []
    end = time.monotonic() + seconds
    with closing(Link(url, token)) as link:
        while time.monotonic() < end:
            for expected, *request in normal_requests():
                time.sleep(PAUSE_SECONDS)
                began = time.monotonic()
                answer = link.request(*request)
                latencies.append(time.monotonic() - began)
                errors += [f"{request}: {answer}"] * (answer.status != expected)
        recent = f"/v1/usage/history?from={int(time.time()) - 60}"
        answer = link.request("GET", recent)
        errors += [f"{recent}: {answer}"] * (answer.status != 200)
    return latencies, errors


def be_normal_beside(callers, api, tokens, seconds):
    stopping, results = multiprocessing.Event(), multiprocessing.Queue()
    processes = [
        multiprocessing.Process(target=be_greedy, args=(caller, api.url, tokens[caller], stopping, results))
        for caller in callers
    ]
    for process in processes:
        process.start()
    try:
        time.sleep(1 if callers else 0)
        latencies, errors = be_normal(api.url, tokens["normal"], seconds)
    finally:
        stopping.set()
        tallies = dict(results.get() for _ in processes)
        for process in processes:
            process.join()
    errors += [f"{name} got nothing done" for name, tally in tallies.items() if not tally]
    errors += ["a greedy caller failed" for process in processes if process.exitcode != 0]
    return latencies, errors, tallies


def prepare(api, postgres, database):
    api.apply(spec(), pool(gpus=16), team("normal", 8), team("greedy", 4))
    now = int(time.time() * 1000)
    postgres.execute(
        database,
        "INSERT INTO usage_stretches"
        " SELECT 1, ended - 3600000, ended, 1e9, 0, NULL, 'team-' || n % 100, 'h100',"
        f" 'user-' || n % 500 FROM (SELECT n, {now - YEAR} + n * {YEAR // STRETCHES}::bigint AS ended"
        f" FROM generate_series(1, {STRETCHES}) n) each",
    )
    postgres.execute(database, "VACUUM ANALYZE")
    tokens = {each: api.as_new_token(each.__name__, "team", team="greedy").token for each in GREEDY}
    return tokens | {"normal": api.as_new_token("normal", "team", team="normal").token}


def p99(latencies):
    return statistics.quantiles(latencies, n=100)[98] * 1000


def measure(api, tokens, options):
    """The errors, and the median over the turns of how many times slower the normal caller was."""
    callers = [each for each in GREEDY if not options.only or each.__name__ in options.only]
    errors, ratios = [], []
    for _ in range(options.turns):
        alone, errors_alone, _ = be_normal_beside([], api, tokens, options.seconds)
        beside, errors_beside, tallies = be_normal_beside(callers, api, tokens, options.seconds)
        errors += errors_alone + errors_beside
        ratios.append(p99(beside) / p99(alone))
        print(
            f"p99 alone {p99(alone):.2f} ms of {len(alone)},"
            f" beside them {p99(beside):.2f} ms of {len(beside)}"
            f" (longest {max(beside) * 1000:.0f} ms): {ratios[-1]:.1f} times; they got {tallies}",
            flush=True,
        )
        time.sleep(2 if options.turns > 1 else 0)
    return errors, statistics.median(ratios)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=10, help="of each measurement")
    parser.add_argument("--only", action="append", choices=[each.__name__ for each in GREEDY])
    parser.add_argument("--untimed", action="store_true", help="fail only on errors, however slow it was")
    options = parser.parse_args()
    with ExitStack() as stack:
        for _ in range(os.cpu_count()):
            spinner = multiprocessing.Process(target=keep_processor_awake)
            spinner.start()
            stack.callback(spinner.kill)
        postgres = Postgres()
        stack.callback(postgres.remove)
        postgres.start()
        database = postgres.url("postgres")
        log = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "log"
        server = Server(log, "serve", "--database-url", database, program=["prlimit", f"--as={CAP}", BINARY])
        stack.callback(server.stop)
        api = server.start()
        errors, ratio = measure(api, prepare(api, postgres, database), options)
        memory = Path(f"/proc/{server.process.pid}/status").read_text().splitlines()
    peaks = {line.split(":")[0]: int(line.split()[1]) >> 10 for line in memory if line.startswith("Vm")}
    print(f"The server took at most {peaks['VmHWM']} MiB of memory, and {peaks['VmPeak']} MiB of addresses")
    print(f"The normal caller had {len(errors)} errors, and {ratio:.1f} times its p99", *errors[:5], sep="\n")
    return int(bool(errors) or (ratio > MOST_SLOWDOWN and not options.untimed))


if __name__ == "__main__":
    sys.exit(main())
