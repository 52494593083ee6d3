#!/usr/bin/python3
"""Mixed load on two replicas. It prints their resident memory over time, and fails unless that is flat."""

import argparse
import itertools
import random
import re
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "api"))

from harness.fleets import node, pool, sharing, spec, team  # noqa: E402
from harness.link import Link  # noqa: E402
from harness.postgres import Postgres  # noqa: E402
from harness.receiver import Receiver  # noqa: E402
from harness.server import TOKEN, Server  # noqa: E402

TEAMS, NODES, SAMPLES = 20, 20, 60
MOST_GROWTH_MIB = 1
POLICY = "/v1/node-pools/l4/policy"
# No name is used twice, so that anything which is remembered by name shows as growth.
numbers = itertools.count()


def new_name():
    return f"n{next(numbers):09}"


def fleet(receiver):
    yield from [spec(), pool(placement=True), spec("l4x2", "nvidia-l4", 2), sharing("shared", "MPS", 4)]
    yield pool("l4", 8, "l4x2", sharingConfig="shared")
    yield {"kind": "Cluster", "name": "default", "preemptionGraceSeconds": 1}
    yield from (node(f"node-{number}") for number in range(NODES))
    yield from (team(f"team-{number}", 8, lending={"borrowLimit": 200}) for number in range(TEAMS))
    subjects = {
        "pool": {"nodePool": "l4"},
        "node": {"node": "node-0"},
        "events": {"eventTypes": ["*.deleted"]},
    }
    for name, subject in subjects.items():
        yield {"kind": "Webhook", "name": name, "url": receiver.url, **subject}


class Client:
    """Each public method is one kind of work."""

    def __init__(self, servers, receiver, seed):
        self.links = [Link(server.api.url, TOKEN) for server in servers]
        self.receiver = receiver
        self.rng = random.Random(seed)
        self.held = []
        self.requests = 0

    def _send(self, statuses, method, path, body=None, headers=None):
        answer = self.rng.choice(self.links).request(method, path, body, headers)
        assert answer.status in statuses, f"{method} {path}: {answer}"
        self.requests += 1
        return answer

    def _demand(self):
        gpus, priority = self.rng.choice([1, 2, 4, 8]), self.rng.choice([0, 10])
        return {"team": f"team-{self.rng.randrange(TEAMS)}", "resources": {"gpu": gpus}, "priority": priority}

    def _hang_up_on(self, path, **headers):
        with closing(Link(self.rng.choice(self.links).url, TOKEN)) as link:
            link.connection.request("GET", path, headers={"Authorization": f"Bearer {TOKEN}", **headers})
            time.sleep(0.1)
        self.requests += 1

    def evaluate(self):
        self._send([200], "POST", "/v1/evaluate", self._demand())

    def allocate(self):
        self.held.append(new_name())
        request = self._demand() | {"name": self.held[-1], "leaseSeconds": self.rng.choice([1, 60])}
        self._send([201], "POST", "/v1/allocations", request)
        self._send([200, 409], "POST", f"/v1/allocations/{self.rng.choice(self.held)}/renew")
        if len(self.held) > 16:
            self._send([204], "DELETE", f"/v1/allocations/{self.held.pop(0)}")

    def edit(self):
        self._send(
            [200], "PATCH", "/v1/sharing-configs/shared", {"maxSharedClientsPerGpu": self.rng.randint(2, 9)}
        )
        name = new_name()
        items = {"items": [team(name, 0, "l4"), node(name, "l4")]}
        self._send([200], "POST", "/v1/apply?dryRun=true", items)
        self._send([200], "POST", "/v1/apply", items)
        self._send([204], "PUT", f"/v1/nodes/{name}/status", {})
        self._send([200], "GET", f"/v1/nodes/{name}/policy")
        for plural in ("nodes", "team-quotas"):
            self._send([204], "DELETE", f"/v1/{plural}/{name}")

    def heartbeat(self):
        report = {"appliedVersion": new_name()}
        self._send([204], "PUT", f"/v1/nodes/node-{self.rng.randrange(NODES)}/status", report)

    def read(self):
        # From its start, a page of history takes some MiB for a moment, which would drown a small leak.
        ended = f"allocations?state=RELEASED&cursor={self.held[0] if self.held else new_name()}"
        paths = ["allocations", ended, "usage", "nodes", "webhooks", "export/kueue", "events?limit=20"]
        self._send([200], "GET", f"/v1/{self.rng.choice(paths)}")

    def hook(self):
        path = f"/v1/webhooks/{new_name()}"
        self._send([201], "PUT", path, {"url": self.receiver.url, "nodePool": "l4"})
        self._send([204], "DELETE", path)

    def use_token(self):
        name = new_name()
        secret = self._send([201], "POST", "/v1/tokens", {"name": name, "role": "viewer"}).json["secret"]
        viewer = {"Authorization": f"Bearer {secret}"}
        self._send([200], "GET", "/v1/clusters", headers=viewer)
        self._send([403], "DELETE", "/v1/clusters/default", headers=viewer)
        self._send([204], "DELETE", f"/v1/tokens/{name}")

    def err(self):
        self._send([400], "POST", "/v1/evaluate", b'{"team": ')
        self._send([401], "GET", "/v1/nodes", headers={"Authorization": f"Bearer {new_name()}"})
        self._send([404], "GET", f"/v1/allocations/{new_name()}")
        self._send([409], "DELETE", "/v1/node-pools/h100")
        self._send([422], "POST", "/v1/allocations", {"team": new_name(), "resorces": {}})

    def hold_poll(self):
        unchanged = {"If-None-Match": self._send([200], "GET", POLICY).headers["ETag"]}
        self._send([200, 304], "GET", f"{POLICY}?wait=1", headers=unchanged)

    def abandon_wait(self):
        self._hang_up_on(f"/v1/events?after={10**12}&wait=2")

    def stream(self):
        self._hang_up_on("/v1/events", Accept="text/event-stream")


BUSY = {
    Client.evaluate: 30,
    Client.allocate: 10,
    Client.heartbeat: 10,
    Client.read: 3,
    Client.err: 2,
    Client.edit: 1,
    Client.hook: 1,
    Client.use_token: 1,
}
WAITING = {Client.hold_poll: 2, Client.abandon_wait: 1, Client.stream: 1}


def work(client, weights, stopping):
    done = Counter()
    while not stopping.is_set():
        [job] = client.rng.choices(list(weights), weights.values())
        job(client)
        done[job.__name__] += 1
    return done


def resident_mib(server):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) / 1024


def watch(servers, receiver, clients, jobs, seconds):
    samples, deliveries, began = [], 0, time.monotonic()
    print("seconds  requests  deliveries  resident MiB")
    for sample in range(1, SAMPLES + 1):
        time.sleep(max(0, began + sample * seconds / SAMPLES - time.monotonic()))
        for job in jobs:
            if job.done():
                job.result()
        samples.append([resident_mib(server) for server in servers])
        deliveries += len(receiver.attempts)
        receiver.attempts.clear()
        requests = sum(client.requests for client in clients)
        resident = "  ".join(f"{mib:.2f}" for mib in samples[-1])
        print(f"{time.monotonic() - began:7.0f}  {requests:8}  {deliveries:10}  {resident}", flush=True)
    assert deliveries, "no webhook was delivered"
    return samples


def is_flat(replica, samples):
    """The first fifth warms up. The second is compared with the last."""
    fifth = len(samples) // 5
    early, late = statistics.median(samples[fifth : 2 * fifth]), statistics.median(samples[-fifth:])
    flat = late - early <= MOST_GROWTH_MIB
    print(f"replica {replica}: {early:.2f} MiB, then {late:.2f} MiB: {'flat' if flat else 'GROWING'}")
    return flat


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=600)
    seconds = parser.parse_args().seconds
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        receiver = stack.enter_context(closing(Receiver()))
        # A webhook that is deleted in mid-delivery hangs up.
        receiver.handle_error = lambda *_: None
        postgres = Postgres()
        stack.callback(postgres.remove)
        postgres.start()
        arguments = ["serve", "--database-url", postgres.url("postgres"), "--webhook-allow", "127.0.0.1/32"]
        servers = [Server(folder / name, *arguments) for name in "ab"]
        for server in servers:
            stack.callback(server.stop)
            server.start()
        servers[0].api.apply(*fleet(receiver))

        mixes = [BUSY] * 4 + [WAITING] * 4
        clients = [Client(servers, receiver, seed) for seed in range(len(mixes))]
        executor = stack.enter_context(ThreadPoolExecutor(len(mixes)))
        stopping = threading.Event()
        stack.callback(stopping.set)
        jobs = [executor.submit(work, client, mix, stopping) for client, mix in zip(clients, mixes)]
        samples = watch(servers, receiver, clients, jobs, seconds)
        stopping.set()
        done = sum((job.result() for job in jobs), Counter())
    print(", ".join(f"{count} {name}" for name, count in done.most_common()))
    return int(not all([is_flat(replica, series) for replica, series in zip("ab", zip(*samples))]))


if __name__ == "__main__":
    sys.exit(main())
