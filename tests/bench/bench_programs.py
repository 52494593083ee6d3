"""The programs in programs/, as scripts/bench builds them."""

import contextlib
import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(os.environ.get("ALLOT_BENCH_BUILD", Path(__file__).resolve().parents[2] / "build-bench"))


def output_of(program, *arguments):
    return subprocess.check_output([BUILD / program, *map(str, arguments)], text=True)


@contextlib.contextmanager
def bare_server(body_bytes):
    """Its port."""
    command = [BUILD / "bare_server", str(body_bytes)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield int(process.stdout.readline())


def step(method, path, token, body=None, status=200, expected="", header=""):
    """A request for `http_load`, with its answer's status and some text that the answer must hold."""
    text = "" if body is None else json.dumps(body, separators=(",", ":"))
    if text:
        header += f"Content-Type: application/json\r\nContent-Length: {len(text)}\r\n"
    request = (
        f"{method} {path} HTTP/1.1\r\nHost: allot\r\nAuthorization: Bearer {token}\r\n{header}\r\n{text}"
    )
    return f"{request}\0{status}\0{expected}\0"


@dataclass
class Figures:
    answers: int
    seconds: float
    p99: float

    @property
    def rate(self):
        return self.answers / self.seconds


def http_load(port, steps, clients=64, seconds=0, rate=0):
    """Goes through the steps once, or round them for some seconds. A wrong answer is an error."""
    with tempfile.NamedTemporaryFile("w", newline="") as script:
        script.writelines(steps)
        script.flush()
        return Figures(**json.loads(output_of("http_load", port, script.name, clients, seconds, rate)))
