"""The processor time that a server spends on requests, which other work on the machine hardly changes."""

import ctypes
import http.client
import json
import time
from dataclasses import dataclass
from pathlib import Path

from loaded_server import TOKEN

QUIET_SECONDS = 0.003


@dataclass
class Cost:
    seconds: float
    changes: int
    answer: bytes


class CpuMeter:
    def __init__(self, server):
        self.connection = http.client.HTTPConnection(server.address)
        self.threads = Path(f"/proc/{server.process.pid}/task")
        clock = ctypes.c_int()
        assert ctypes.CDLL(None).clock_getcpuclockid(server.process.pid, ctypes.byref(clock)) == 0
        self.clock = clock.value

    def send(self, method, path, body=None):
        text = None if body is None else json.dumps(body).encode()
        self.connection.request(method, path, text, {"Authorization": f"Bearer {TOKEN}"})
        response = self.connection.getresponse()
        answer = response.read()
        assert response.status < 300, f"{method} {path}: {response.status} {answer[:500]}"
        return answer

    def revision(self):
        return json.loads(self.send("GET", "/readyz"))["revision"]

    def is_running(self):
        try:
            return any(") R " in (thread / "stat").read_text() for thread in self.threads.iterdir())
        except (FileNotFoundError, ProcessLookupError):
            return True

    def seconds_once_quiet(self):
        """Waits for the server, so that work which it puts off until after an answer is counted too."""
        while True:
            seconds = time.clock_gettime(self.clock)
            time.sleep(QUIET_SECONDS)
            if not self.is_running() and time.clock_gettime(self.clock) == seconds:
                return seconds

    def cost(self, *requests):
        """Of all the requests, sent one after another, with the last one's answer."""
        revision, seconds = self.revision(), self.seconds_once_quiet()
        answers = [self.send(*request) for request in requests]
        return Cost(self.seconds_once_quiet() - seconds, self.revision() - revision, answers[-1])
