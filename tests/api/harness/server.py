"""The real binary, as a process that must end cleanly."""

import json
import os
import re
import subprocess

from .client import Client
from .paths import BINARY
from .waiting import PATIENCE_SECONDS, eventually

TOKEN = "the-admin-token-of-the-tests"
SANITIZER_REPORT = re.compile(r"Sanitizer|runtime error:|-CRITICAL \*\*|\"level\":\"critical\"")


def environment(**settings):
    """The caller's environment, without settings meant for some other allot."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ALLOT_")}
    return inherited | {"G_SLICE": "always-malloc"} | settings


class Daemon:
    """Ends `self.process`, and checks `self.log`."""

    def wait(self):
        """The exit status."""
        process, self.process = self.process, None
        try:
            process.wait(PATIENCE_SECONDS)
        finally:
            process.kill()
        assert not SANITIZER_REPORT.search(self.log), self.log
        return process.returncode

    def stop(self):
        if self.process:
            self.process.terminate()
            assert self.wait() == 0, self.log

    def kill(self):
        self.process.kill()
        self.wait()


class Server(Daemon):
    def __init__(self, log_path, *arguments, port=0, variables=None, program=(BINARY,)):
        self.program = program
        self.log_path = log_path
        self.arguments = arguments
        self.port = port
        self.variables = variables or {}
        self.process = None
        self.api = None

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    @property
    def entries(self):
        return [json.loads(line) for line in self.log.splitlines()]

    def launch(self):
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                [*self.program, *self.arguments, "--listen", f"127.0.0.1:{self.port}"],
                env=environment(ALLOT_ADMIN_TOKEN=TOKEN, **self.variables),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def start(self):
        """Starts it, or starts it again, on a new port unless it was given one, and gives its client."""
        self.launch()
        self.api = Client(eventually(self._announced_url, "the server to start"), TOKEN)
        return self.api

    def _announced_url(self):
        assert self.process.poll() is None, self.log
        announced = re.search(r"allot is serving at (http[^\s\"]+)[\s\"]", self.log)
        return announced and announced[1]
