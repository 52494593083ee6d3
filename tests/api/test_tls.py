import shutil
import signal
import socket
import ssl
import subprocess
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from harness.certificates import Certificate
from harness.concurrency import in_background, is_held
from harness.fleets import two_teams
from harness.paths import BINARY
from harness.receiver import Receiver
from harness.server import environment
from harness.waiting import eventually


@pytest.fixture
def certificate(tmp_path):
    return Certificate(tmp_path, "first")


@pytest.fixture
def server(serve, certificate):
    server = serve("--tls-cert", certificate.path, "--tls-key", certificate.key)
    server.api.tls = certificate.trusted()
    return server


def test_sighup_brings_in_a_new_certificate_and_drops_no_request(server, api, certificate, tmp_path):
    poll = in_background(api.read, "/v1/events", after=api.revision(), wait=300)
    assert is_held(poll)
    second = Certificate(tmp_path, "second")
    shutil.copy(second.path, certificate.path)
    server.process.send_signal(signal.SIGHUP)
    eventually(lambda: "the earlier certificate stays" in server.log, "the mismatched key to be refused")
    assert api.get("/healthz").status == 200

    shutil.copy(second.key, certificate.key)
    server.process.send_signal(signal.SIGHUP)
    eventually(lambda: "new certificate" in server.log, "the reload")
    with pytest.raises(ssl.SSLCertVerificationError):
        api.get("/healthz")
    api.tls = second.trusted()
    api.put("/v1/clusters/europe", {}).expect(201)
    assert poll.result()["items"][0]["name"] == "europe"


def test_a_handshake_that_waits_leaves_the_server_asleep(server, api):
    def is_asleep():
        tasks = Path(f"/proc/{server.process.pid}/task").glob("*/stat")
        return all(task.read_text().rpartition(")")[2].split()[0] != "R" for task in tasks)

    address = urlsplit(api.url)
    with socket.create_connection((address.hostname, address.port)) as link:
        link.sendall(b"\x16\x03\x01")
        assert api.get("/healthz").status == 200
        eventually(is_asleep, "every thread to sleep")
        link.setblocking(False)
        with pytest.raises(BlockingIOError):
            link.recv(1)
        server.stop()


def test_the_client_trusts_the_authority_that_it_is_given(api, certificate):
    def get_clusters(**settings):
        settings = environment(ALLOT_URL=api.url, ALLOT_TOKEN=api.token, **settings)
        return subprocess.run([BINARY, "get", "clusters"], env=settings, capture_output=True, text=True)

    assert "default" in get_clusters(ALLOT_CA_CERT=str(certificate.path)).stdout
    refused = get_clusters()
    assert refused.returncode == 3 and "certificate" in refused.stderr


def test_webhooks_trust_the_authority_that_the_server_is_given(serve, certificate):
    with closing(Receiver(certificate.served())) as receiver:
        doubting = serve()
        doubting.api.apply(
            *two_teams(), {"kind": "Webhook", "name": "hook", "url": receiver.url, "nodePool": "h100"}
        )
        error = eventually(
            lambda: doubting.api.read("/v1/webhooks/hook")["status"].get("lastError"), "a failure"
        )
        assert "certificate" in error
        doubting.stop()
        serve("--webhook-ca", certificate.path)
        receiver.await_accepted(1)


def test_a_server_does_not_start_with_a_bad_certificate(new_server, database, certificate):
    server = new_server(
        "serve", "--database-url", database, "--tls-cert", certificate.key, "--tls-key", certificate.key
    )
    server.launch()
    assert server.wait() == 1
    assert "must be a certificate" in server.entries[-1]["message"]
