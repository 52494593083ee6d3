"""How long one change takes to reach 10,000 held polls and webhooks, beside programs that only send."""

import base64
import contextlib
import hmac
import itertools
import json
import re
import resource
import secrets
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

from bench_programs import BUILD, bare_server, output_of
from durable_server import durable_server
from loaded_server import TOKEN, Server
from rows import Row, duration, take_turns

NODES = [f"node-{number:05}" for number in range(10_000)]
POOLS = [f"pool-{number:02}" for number in range(20)]
TEAMS = 41
POLICY_BYTES = range(4900, 5400)
CURL_WINDOW = 256
PATIENCE_SECONDS = 60


class Fleet:
    """All its pools have one sharing config, and each node has a token of its own."""

    def __init__(self, server):
        self.server, self.clients, self.next_clients = server, 2, itertools.cycle(range(3, 10))
        self.tokens = [secrets.token_hex(24) for _ in NODES]
        self.versions = [None] * len(NODES)
        self.apply(self.configuration())

    def configuration(self):
        yield {"kind": "AcceleratorSpec", "name": "node", "type": "nvidia-h100-80gb", "count": 8}
        sharing = {"gpuSharingStrategy": "TIME_SHARING", "maxSharedClientsPerGpu": self.clients}
        yield {"kind": "SharingConfig", "name": "shared"} | sharing
        pool = {"acceleratorSpec": "node", "sharingConfig": "shared", "placement": True}
        yield from ({"kind": "NodePool", "name": name} | pool for name in POOLS)
        for node, pool, secret in zip(NODES, itertools.cycle(POOLS), self.tokens):
            yield {"kind": "Node", "name": node, "nodePool": pool}
            yield {"kind": "Token", "name": node, "role": "agent", "node": node, "secret": secret}
        for team in range(TEAMS):
            resources = {pool: {"gpu": 50 + team} for pool in POOLS}
            yield {"kind": "TeamQuota", "name": f"team-{team:02}", "resources": resources}

    def apply(self, items):
        self.server.call("POST", "/v1/apply", {"items": list(items)})

    def change(self):
        self.clients = next(self.next_clients)
        self.server.call("PATCH", "/v1/sharing-configs/shared", {"maxSharedClientsPerGpu": self.clients})

    def check(self, policies):
        """That each node has its own policy, whole, and as it is now."""
        for number, (node, pool, policy) in enumerate(zip(NODES, itertools.cycle(POOLS), policies)):
            found = policy["node"], policy["nodePool"], policy["sharing"]["slotsPerGpu"], len(policy["teams"])
            assert found == (node, pool, self.clients, TEAMS), policy
            assert policy["teams"][0]["guaranteed"]["slots"] == 50 * self.clients, policy
            self.versions[number] = policy["version"]
        assert len(set(self.versions)) == len(NODES)

    def has_saved_deliveries(self):
        saved = str(self.server.sql("SELECT status FROM webhook_progress"))
        return set(re.findall(r'"deliveredVersion":"(\w+)"', saved)) == set(self.versions)


class Inboxes:
    """A running program of those that include programs/inboxes.h."""

    def __init__(self, process):
        self.input, self.output = process.stdin, process.stdout

    def begin_round(self, text):
        self.input.write(text.encode())
        self.input.flush()

    def messages(self):
        """The monotonic time at which the last was read, and each one's head and body."""
        microseconds, size = map(int, self.output.readline().split())
        messages = [each.split(b"\r\n\r\n", 1) for each in self.output.read(size).split(b"\0")[:-1]]
        assert len(messages) == len(NODES)
        return microseconds / 1e6, messages


@contextlib.contextmanager
def inboxes(program, *arguments):
    command = [BUILD / program, *map(str, arguments), str(len(NODES))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Inboxes(process)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)


def metric(server, name):
    request = urllib.request.Request(f"{server.url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        return float(re.search(rf"^{re.escape(name)} (\S+)$", answer.read().decode(), re.MULTILINE)[1])


def poll(path, token, version):
    known = f'If-None-Match: "{version}"\r\n' if version else ""
    return f"GET {path}?wait=300 HTTP/1.1\r\nHost: allot\r\nAuthorization: Bearer {token}\r\n{known}\r\n\0"


def time_polls(agents, paths, fleet, count_held, wake):
    """The seconds from `wake` to the last answer, and the bodies."""
    agents.begin_round("".join(map(poll, paths, fleet.tokens, fleet.versions)))
    wait_until(lambda: count_held() == len(NODES))
    began_at = time.monotonic()
    wake()
    ended_at, answers = agents.messages()
    for head, body in answers:
        assert head.startswith(b"HTTP/1.1 200 ") and len(body) in POLICY_BYTES, (head, len(body))
    return ended_at - began_at, [body for _, body in answers]


def polls_row(fleet, turns):
    paths = [f"/v1/nodes/{node}/policy" for node in NODES]
    size = len(json.dumps(fleet.server.call("GET", paths[0]), separators=(",", ":")))
    assert size in POLICY_BYTES, size
    with (
        bare_server(size) as port,
        inboxes("held_polls", fleet.server.port) as agents,
        inboxes("held_polls", port) as bare_agents,
    ):
        bare = Server(None, f"http://127.0.0.1:{port}", None)

        def ours():
            seconds, bodies = time_polls(
                agents, paths, fleet, lambda: metric(fleet.server, "allot_held_requests"), fleet.change
            )
            fleet.check(map(json.loads, bodies))
            return seconds

        def theirs():
            holds = itertools.repeat("/hold")
            return time_polls(
                bare_agents,
                holds,
                fleet,
                lambda: bare.call("GET", "/held"),
                lambda: bare.call("POST", "/wake"),
            )[0]

        # Each connection has had one answer before it is timed, as an agent's has.
        agents.begin_round("".join(map(poll, paths, fleet.tokens, fleet.versions)))
        fleet.check(json.loads(body) for _, body in agents.messages()[1])
        theirs()
        figures = take_turns(turns, ours, theirs)
    work = f"a 5 KB policy reaching {len(NODES):,} held polls"
    return Row(work, figures[0], "the bare server waking as many", figures[1], duration, at_most=1.5)


def is_signed(head, body, key):
    headers = dict(line.split(b": ", 1) for line in head.split(b"\r\n")[1:])
    content = b".".join([headers[b"webhook-id"], headers[b"webhook-timestamp"], body])
    return headers[b"webhook-signature"] == b"v1," + base64.b64encode(hmac.digest(key, content, "sha256"))


def webhooks_row(fleet, turns):
    with inboxes("webhook_receivers") as receivers, tempfile.TemporaryDirectory() as folder:
        urls = [receivers.output.readline().strip() for _ in NODES]
        keys = [secrets.token_hex(16).encode() for _ in NODES]
        script = Path(folder, "script")

        def receive():
            ended_at, posts = receivers.messages()
            assert all(is_signed(head, body, key) for (head, body), key in zip(posts, keys))
            return ended_at, [body for _, body in posts]

        def time_allot(change):
            receivers.begin_round("\n")
            began_at = time.monotonic()
            change()
            ended_at, bodies = receive()
            fleet.check(json.loads(body)["data"] for body in bodies)
            script.write_bytes(b"\0".join(itertools.chain(*zip(urls, keys, bodies), [b""])))
            # Saving its progress must not slow the peer's turn.
            wait_until(fleet.has_saved_deliveries)
            return ended_at - began_at

        def theirs():
            receivers.begin_round("\n")
            began_at = int(output_of("curl_posts", script, CURL_WINDOW)) / 1e6
            return receive()[0] - began_at

        webhooks = [
            {"kind": "Webhook", "name": node, "node": node, "url": url.decode()}
            | {"secret": f"whsec_{base64.b64encode(key).decode()}"}
            for node, url, key in zip(NODES, urls, keys)
        ]
        time_allot(lambda: fleet.apply(webhooks))
        figures = take_turns(turns, lambda: time_allot(fleet.change), theirs)
    work = f"the same reaching {len(NODES):,} webhooks"
    return Row(work, figures[0], "a tuned libcurl multi loop", figures[1], duration, at_most=1.5)


def measure(turns):
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with durable_server("--webhook-allow", "127.1.0.0/16") as server:
        fleet = Fleet(server)
        yield polls_row(fleet, turns)
        yield webhooks_row(fleet, turns)
