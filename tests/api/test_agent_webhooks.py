"""Policies that reach an agent by webhook, and how it orders them against polls."""

import base64
import hmac
import http.client
import json
import queue
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from harness.agent import agents, await_node, share  # noqa: F401
from harness.fleets import shared_l4
from harness.relay import Relay
from harness.waiting import PATIENCE_SECONDS, eventually

LISTEN = ("--webhook-listen", "127.0.0.1:0")


def policy(clients, node="gpu-17"):
    sharing = {
        "gpuSharingStrategy": "TIME_SHARING",
        "maxSharedClientsPerGpu": clients,
        "slotsPerGpu": clients,
    }
    return {"node": node, "version": f"v{clients}", "setupVersion": f"s{clients}", "sharing": sharing}


class Exchange(BaseHTTPRequestHandler):
    def answer(self, body, headers):
        with suppress(ConnectionError):
            self.send_response(200)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def do_PUT(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "webhooks" in self.path:
            self.server.webhook = body
        self.answer(b"{}", {})

    def do_GET(self):
        answers = queue.Queue()
        self.server.polls.put(answers)
        with suppress(queue.Empty):
            self.answer(*answers.get(timeout=PATIENCE_SECONDS))

    def log_message(self, *_):
        pass


class ScriptedServer(ThreadingHTTPServer):
    """Holds each poll until the test answers it, and sends what webhooks the test says."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Exchange)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.polls = queue.Queue()
        self.webhook = None
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def next_poll(self):
        return self.polls.get(timeout=PATIENCE_SECONDS / 2)

    def answer_poll(self, data, revision, stale=False):
        headers = {"Allot-Revision": revision} | ({"Allot-Stale": "true"} if stale else {})
        self.next_poll().put((json.dumps(data).encode(), headers))

    def deliver(self, data, revision, key=None, age=0, signatures="{}"):
        body = json.dumps({"type": "policy.updated", "revision": revision, "data": data})
        timestamp = int(time.time()) - age
        key = key or base64.b64decode(self.webhook["secret"].removeprefix("whsec_"))
        digest = hmac.digest(key, f"msg_1.{timestamp}.{body}".encode(), "sha256")
        signature = signatures.format(f"v1,{base64.b64encode(digest).decode()}")
        headers = {"webhook-id": "msg_1", "webhook-timestamp": timestamp, "webhook-signature": signature}
        with closing(http.client.HTTPConnection(urlsplit(self.webhook["url"]).netloc)) as link:
            link.request("POST", "/", body, headers)
            return link.getresponse().status


@pytest.fixture
def scripted():
    with ScriptedServer() as server:
        yield server
        server.shutdown()


@pytest.fixture
def agent(scripted, new_agent):
    """An agent that has four replicas, as of revision 10."""
    agent = new_agent(scripted.url, *LISTEN).start()
    scripted.answer_poll(policy(4), 10)
    eventually(lambda: scripted.webhook, "the webhook")
    agent.await_log("applied policy v4")
    return agent


def test_a_webhook_brings_the_policy_when_polls_cannot(server, api, new_agent):
    api.apply(*shared_l4())
    with Relay(server) as relay:
        agent = new_agent(relay.url, *LISTEN, "--policy-file", "policy.json").start()
        await_node(api, "gpu-17", sync="IN_SYNC")
        eventually(lambda: api.names("webhooks") == ["agent-gpu-17"], "the webhook")
        relay.silent = True
        share(api, 8)
        agent.await_log(f"applied policy {api.read('/v1/nodes/gpu-17/policy')['version']}")
    assert (agent.replicas, len(agent.reloads)) == (8, 2)


def test_polls_bring_the_policy_when_webhooks_cannot(api, new_agent, receiver):
    api.apply(*shared_l4())
    agent = new_agent(api.url, *LISTEN, "--webhook-url", receiver.url).start()
    receiver.await_accepted(1)
    share(api, 8)
    agent.await_replicas(8)


def test_takes_only_a_fresh_signed_policy_for_its_own_node(scripted, agent):
    assert scripted.deliver(policy(5), 11, key=b"some other key") == 401
    assert scripted.deliver(policy(5), 11, signatures="") == 401
    assert scripted.deliver(policy(5), 11, age=600) == 401
    assert scripted.deliver(policy(5), 11, age=-600) == 401
    assert scripted.deliver(policy(5, node="gpu-18"), 11) == 400
    assert scripted.deliver(policy(8), 11, signatures="v1,b2xk {}") == 204
    agent.await_log("applied policy v8")
    assert len(agent.reloads) == 2


def test_a_webhook_from_the_past_makes_it_poll_and_the_poll_wins(scripted, agent):
    scripted.next_poll()
    assert scripted.deliver(policy(5), 9) == 204
    scripted.answer_poll(policy(6), 3)
    agent.await_log("applied policy v6")
    assert len(agent.reloads) == 2
    assert scripted.deliver(policy(7), 4) == 204
    agent.await_replicas(7)


def test_a_stale_poll_does_not_take_it_back(scripted, agent):
    scripted.answer_poll(policy(5), 9, stale=True)
    agent.await_log("older than this node's")
    scripted.answer_poll(policy(6), 11)
    agent.await_log("applied policy v6")
    assert len(agent.reloads) == 2
