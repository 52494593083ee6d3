"""Commands that end by themselves, and services that end with a block."""

import re
import subprocess
from contextlib import contextmanager

from harness.server import Daemon, environment
from harness.waiting import eventually


def run(*command, variables=None, **options):
    return subprocess.run(
        command, env=environment(**variables or {}), capture_output=True, text=True, **options
    )


def output_of(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Service(Daemon):
    def __init__(self, process, log_path):
        self.process = process
        self.log_path = log_path

    @property
    def log(self):
        return self.log_path.read_text()

    def says(self, pattern):
        """Waits for the pattern, and gives its group."""

        def found():
            assert self.process.poll() is None, self.log
            return re.search(pattern, self.log)

        return eventually(found, pattern)[1]

    @property
    def url(self):
        return self.says(r"serving at (https?://[\d.]+:\d+)\D")


@contextmanager
def running(command, variables, folder):
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(
            command,
            env=environment(**variables),
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    service = Service(process, folder / "log")
    try:
        yield service
    finally:
        service.stop()
