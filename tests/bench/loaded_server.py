"""A running `allot dev` for benchmarks, and ways to fill it through its API."""

import contextlib
import http.client
import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOKEN = "bench"
BINARY = os.environ.get("ALLOT_BINARY", Path(__file__).parents[2] / "build" / "allot")


class Server:
    def __init__(self, process, url, folder):
        self.socket_folder = f"{folder}/postgres"
        self.process, self.url = process, url
        self.address = url.removeprefix("http://")

    def send_all(self, requests, clients=1):
        """Sends (method, path, body) triples, and returns the (status, answer) of each."""

        def send_share(share):
            connection = http.client.HTTPConnection(self.address, timeout=300)
            answers = []
            for method, path, body in share:
                text = None if body is None else json.dumps(body).encode()
                connection.request(method, path, text, {"Authorization": f"Bearer {TOKEN}"})
                response = connection.getresponse()
                answers.append((response.status, json.loads(response.read() or "null")))
            return answers

        with ThreadPoolExecutor(clients) as pool:
            shares = pool.map(send_share, [requests[i::clients] for i in range(clients)])
            return [answer for share in shares for answer in share]

    def call(self, method, path, body=None):
        [(status, answer)] = self.send_all([(method, path, body)])
        assert status < 300, answer
        return answer

    def memory_mib(self, field="VmRSS"):
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


@contextlib.contextmanager
def running(*options):
    with tempfile.TemporaryDirectory() as folder:
        command = [BINARY, "dev", "--data-dir", folder, "--listen", "127.0.0.1:0", "--no-example", *options]
        environment = os.environ | {"ALLOT_ADMIN_TOKEN": TOKEN}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield Server(process, process.stdout.readline().split()[-1], folder)
            finally:
                process.terminate()
