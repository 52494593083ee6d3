"""A webhook receiver on the loopback address."""

import json
import subprocess
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from . import contract
from .waiting import eventually


@dataclass
class Delivery:
    headers: dict
    text: str
    answered: int

    @property
    def message(self):
        message = json.loads(self.text)
        assert not contract.faults(message, contract.schema_named("Delivery"))
        return message

    def is_signed_with(self, secret):
        """What the reference verifier of Standard Webhooks says."""
        verdict = subprocess.run(
            ["node", Path(__file__).with_name("verify_signature.js")],
            input=json.dumps({"secret": secret, "headers": self.headers, "body": self.text}),
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        return json.loads(verdict.stdout)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        delivery = Delivery(dict(self.headers), text, self.server.status)
        self.server.attempts.append(delivery)
        self.send_response(delivery.answered)
        self.end_headers()

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """Keeps every attempt, and answers with `status`, which a test may change."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}/hook"
        self.status = 204
        self.attempts = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    @property
    def accepted(self):
        return [attempt for attempt in self.attempts if attempt.answered < 300]

    def await_attempts(self, count):
        eventually(lambda: len(self.attempts) >= count, f"{count} attempts")
        return list(self.attempts)

    def await_accepted(self, count):
        eventually(lambda: len(self.accepted) >= count, f"{count} deliveries")
        return self.accepted
