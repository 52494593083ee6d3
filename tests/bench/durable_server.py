"""`allot serve` with its default settings, on a PostgreSQL of its own that syncs each commit to disk."""

import contextlib
import os
import re
import subprocess
import time
from pathlib import Path

from bench_programs import BUILD
from harness.postgres import Postgres
from loaded_server import TOKEN, Server


class DurableServer(Server):
    def __init__(self, postgres, options):
        self.postgres, self.options, self.process = postgres, options, None
        self.database_url = postgres.url("postgres")

    def start(self):
        """Returns the seconds until it was serving."""
        log = Path(self.postgres.folder, "allot.log")
        command = [BUILD / "allot", "serve", "--listen", "127.0.0.1:0", "--database-url", self.database_url]
        started_at = time.monotonic()
        with log.open("w") as output:
            environment = os.environ | {"ALLOT_ADMIN_TOKEN": TOKEN}
            self.process = subprocess.Popen([*command, *self.options], env=environment, stderr=output)
        while not (announced := re.search(r"serving at (http://(127.0.0.1:(\d+)))\"", log.read_text())):
            assert self.process.poll() is None, log.read_text()
            time.sleep(0.002)
        self.url, self.address, self.port = announced.groups()
        return time.monotonic() - started_at

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait()

    def sql(self, query):
        return self.postgres.execute(self.database_url, query)


@contextlib.contextmanager
def durable_server(*options):
    with contextlib.ExitStack() as stack:
        postgres = Postgres(fsync="on", shared_buffers="1GB")
        stack.callback(postgres.remove)
        postgres.start()
        server = DurableServer(postgres, options)
        stack.callback(server.stop)
        server.start()
        yield server
