#!/usr/bin/env python3
"""What 10,000 nodes that poll and report cost the server, and what receivers that hang cost the others."""

import argparse
import asyncio
import itertools
import json
import re
import resource
import statistics
import time

from loaded_server import TOKEN, running

HEARTBEAT_SECONDS = 10
GPUS_PER_NODE = 8
ROUNDS = 3
PATIENCE_SECONDS = 120
HEARTBEATS_AT_ONCE = 200
JOINING_AT_ONCE = 50
SPARE_FILES = 500
CONTENT_LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)


def most_connections():
    """The server gives three quarters of its open files to clients, and refuses further ones."""
    return resource.getrlimit(resource.RLIMIT_NOFILE)[1] // 4 * 3 - SPARE_FILES


def node_name(number):
    return f"node-{number:05}"


def node_address(number):
    return f"127.1.{number // 250}.{number % 250 + 1}"


def configuration(nodes):
    yield {"kind": "AcceleratorSpec", "name": "node", "type": "nvidia-h100-80gb", "count": GPUS_PER_NODE}
    yield {"kind": "SharingConfig", "name": "shared", "gpuSharingStrategy": "TIME_SHARING"} | clients(2)
    pool = {"acceleratorSpec": "node", "sharingConfig": "shared", "placement": True}
    yield {"kind": "NodePool", "name": "pool"} | pool
    yield from ({"kind": "Node", "name": node_name(i), "nodePool": "pool"} for i in range(nodes))
    for team in range(20):
        yield {"kind": "TeamQuota", "name": f"team-{team}", "resources": {"pool": {"gpu": nodes // 20}}}


def clients(count):
    return {"maxSharedClientsPerGpu": count}


def hardware(number):
    gpu = {"product": "NVIDIA H100 80GB HBM3", "memory": 81559 << 20}
    uuids = [f"GPU-{number:08x}-{index:04x}-4000-8000-000000000000" for index in range(GPUS_PER_NODE)]
    gpus = [{"index": index, "uuid": uuid} | gpu for index, uuid in enumerate(uuids)]
    return {"driverVersion": "550.90.07", "gpus": gpus}


class Messages(asyncio.Protocol):
    """Cuts a connection into HTTP messages, and calls `on_message(self, head, body)` with each."""

    def __init__(self, on_message):
        self.on_message, self.unread = on_message, b""

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.unread += data
        head, separator, body = self.unread.partition(b"\r\n\r\n")
        length = CONTENT_LENGTH.search(head)
        if separator and (not length or b" 304 " in head[:13] or len(body) >= int(length[1])):
            self.unread = b""
            self.on_message(self, head, body)

    def request(self, line, header="", body=b""):
        head = f"{line} HTTP/1.1\r\nHost: allot\r\nAuthorization: Bearer {TOKEN}\r\n{header}"
        self.transport.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)


class Arrivals:
    """When each node first heard of the sharing that is awaited."""

    def __init__(self):
        self.expect(2)

    def expect(self, count):
        self.marker, self.times = b'"maxSharedClientsPerGpu":%d,' % count, {}

    def note(self, node, policy):
        if self.marker in policy:
            self.times.setdefault(node, time.monotonic())

    async def last_of(self, count):
        await until(lambda: len(self.times) >= count, lambda: f"only {len(self.times)} of {count} heard")
        return max(self.times.values())


async def until(condition, complaint):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, complaint()
        await asyncio.sleep(0.05)


class Node:
    """An agent: it holds a poll, and reports on a timer and after each new policy."""

    def __init__(self, fleet, number):
        self.fleet, self.number, self.path = fleet, number, f"/v1/nodes/{node_name(number)}"
        self.policy = self.heart = None

    def poll(self, link):
        known = f'If-None-Match: "{self.policy["version"]}"\r\n' if self.policy else ""
        link.request(f"GET {self.path}/policy?teams=false&wait=300", known)

    def on_policy(self, link, head, body):
        self.fleet.count(head, (b"200", b"304"))
        if body:
            self.fleet.arrivals.note(self.number, body)
            self.policy = json.loads(body)
            self.fleet.owed.put_nowait(self)
        self.poll(link)

    async def beat(self):
        status = {"hardware": hardware(self.number), "busy": []}
        status |= {"appliedVersion": self.policy["version"], "appliedSetup": self.policy["setupVersion"]}
        answered = asyncio.get_running_loop().create_future()
        link, self.heart = self.heart or await self.fleet.connect(self.number, None), None
        link.on_message = lambda _link, head, _body: answered.cancelled() or answered.set_result(head)
        link.request(f"PUT {self.path}/status", body=json.dumps(status).encode())
        self.fleet.count(await answered, (b"204",))
        self.fleet.heartbeats += 1
        if self.number < self.fleet.kept_hearts and not self.heart:
            self.heart = link
        else:
            link.transport.close()


class Fleet:
    def __init__(self, server, size):
        self.server, self.arrivals, self.owed = server, Arrivals(), asyncio.Queue()
        self.nodes = [Node(self, number) for number in range(size)]
        self.heartbeats, self.refusals, self.links = 0, [], []
        # The rest connect for each heartbeat.
        self.kept_hearts = min(size, most_connections() - size)

    def count(self, head, expected):
        if head.split()[1] not in expected:
            self.refusals.append(head)

    async def connect(self, number, on_message):
        """From an address of the node's own, since one address has too few ports."""
        host, port = self.server.address.split(":")
        _, link = await asyncio.get_running_loop().create_connection(
            lambda: Messages(on_message), host, port, local_addr=(node_address(number), 0)
        )
        return link

    async def join(self):
        async def join_each(nodes):
            for node in nodes:
                link = await self.connect(node.number, node.on_policy)
                self.links.append(link)
                node.poll(link)

        await asyncio.gather(*(join_each(self.nodes[i::JOINING_AT_ONCE]) for i in range(JOINING_AT_ONCE)))
        await self.arrivals.last_of(len(self.nodes))

    async def send_heartbeats(self):
        while True:
            await (await self.owed.get()).beat()

    async def keep_time(self):
        start = time.monotonic()
        for turn, node in enumerate(itertools.cycle(self.nodes)):
            if (early := start + turn * HEARTBEAT_SECONDS / len(self.nodes) - time.monotonic()) > 0:
                await asyncio.sleep(early)
            self.owed.put_nowait(node)

    async def await_in_sync(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            sync = (await asyncio.to_thread(self.server.call, "GET", "/v1/node-pools/pool"))["status"]["sync"]
            if sync["inSync"]["count"] == len(self.nodes):
                return time.monotonic()
            assert time.monotonic() < deadline, sync
            await asyncio.sleep(0.25)

    def leave(self):
        for link in self.links + [node.heart for node in self.nodes if node.heart]:
            link.transport.abort()


async def change_sharing(server, arrivals, count):
    """Gives the time at which the change was sent."""
    arrivals.expect(count)
    start = time.monotonic()
    await asyncio.to_thread(server.call, "PATCH", "/v1/sharing-configs/shared", clients(count))
    return start


def revision(server):
    return server.call("GET", "/v1/clusters?limit=1")["revision"]


def memory(server):
    return f"{server.memory_mib():.0f} MiB resident, {server.memory_mib('VmHWM'):.0f} MiB at the peak"


def spread(seconds):
    return f"{statistics.median(seconds):.2f} s ({', '.join(f'{each:.2f}' for each in seconds)})"


async def measure_heartbeats(server, size):
    fleet = Fleet(server, size)
    print(f"{size} nodes, of which {fleet.kept_hearts} keep a second connection for heartbeats")
    print(f"before they connect: {memory(server)}")
    tasks = [asyncio.create_task(fleet.send_heartbeats()) for _ in range(HEARTBEATS_AT_ONCE)]
    await fleet.join()
    tasks.append(asyncio.create_task(fleet.keep_time()))
    await fleet.await_in_sync()

    first_revision, first_heartbeat = revision(server), fleet.heartbeats
    await asyncio.sleep(2 * HEARTBEAT_SECONDS)
    taken = revision(server) - first_revision
    print(
        f"{fleet.heartbeats - first_heartbeat} heartbeats in {2 * HEARTBEAT_SECONDS} s took {taken} revisions"
    )
    print(f"steady: {memory(server)}")

    reported = []
    for count in range(3, 3 + ROUNDS):
        start = await change_sharing(server, fleet.arrivals, count)
        await fleet.arrivals.last_of(size)
        reported.append(await fleet.await_in_sync() - start)
    print(f"every node has reported a change applied in {spread(reported)}")
    print(f"after the changes: {memory(server)}")
    assert not fleet.refusals, fleet.refusals[0]
    for task in tasks:
        assert task.cancel(), task.exception()
    fleet.leave()


class Endpoints:
    """A listener for each node, on a loopback address of its own. Those in `hanging` never answer."""

    def __init__(self):
        self.arrivals, self.hanging, self.hung, self.listeners = Arrivals(), (), [], []

    async def listen(self, number):
        def on_delivery(link, _head, body):
            if number in self.hanging:
                self.hung.append(link)
                return
            self.arrivals.note(number, body)
            link.transport.write(b"HTTP/1.1 204 No Content\r\n\r\n")

        host = node_address(number)
        listener = await asyncio.get_running_loop().create_server(lambda: Messages(on_delivery), host, 0)
        self.listeners.append(listener)
        return f"http://{host}:{listener.sockets[0].getsockname()[1]}/"

    def recover(self):
        self.hanging = ()
        while self.hung:
            self.hung.pop().transport.abort()


async def measure_hanging(server, size):
    endpoints = Endpoints()
    webhooks = [
        {"kind": "Webhook", "name": node_name(i), "node": node_name(i), "url": await endpoints.listen(i)}
        for i in range(size)
    ]
    await asyncio.to_thread(server.call, "POST", "/v1/apply", {"items": webhooks})
    await endpoints.arrivals.last_of(size)

    tenth, counts = range(0, size, 10), itertools.count(3)
    seconds = {(): [], tenth: []}
    for hanging in [(), tenth] * ROUNDS:
        await asyncio.sleep(1)
        endpoints.hanging = hanging
        start = await change_sharing(server, endpoints.arrivals, next(counts))
        seconds[hanging].append(await endpoints.arrivals.last_of(size - len(hanging)) - start)
        endpoints.recover()
        await endpoints.arrivals.last_of(size)
    ratio = statistics.median(seconds[tenth]) / statistics.median(seconds[()])
    print(
        f"with {len(tenth)} of {size} webhooks hanging, the rest take {ratio:.2f} times as long as with none"
    )
    print(f"with webhooks: {memory(server)}")
    for listener in endpoints.listeners:
        listener.close()


def main():
    parts = {"heartbeats": measure_heartbeats, "hanging": measure_hanging}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=10_000)
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if most_connections() < options.nodes:
        parser.error(f"a limit of {most_files} open files is too low for {options.nodes} nodes")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for name, measure in parts.items():
        if options.only in (None, name):
            with running() as server:
                server.call("POST", "/v1/apply", {"items": list(configuration(options.nodes))})
                asyncio.run(measure(server, options.nodes))


if __name__ == "__main__":
    main()
