"""A server whose clock stands still, with its webhooks' receivers. Nothing there depends on today's date."""

import os
import re
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from harness.receiver import Receiver
from harness.server import Server

WEBHOOKS = ("audit", "l4-policy", "retired")
# Trimming goes by PostgreSQL's clock, which is the real one.
KEEP_ALL = [word for what in ("event", "history", "usage") for word in (f"--{what}-days", "100000")]


def frozen_by(clock):
    """The variables with which a process takes the time of day from a file."""
    library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
    assert library, "libfaketime is not installed"
    # ASan wants to be loaded first, and its allocator must not ask for the time while libfaketime starts.
    sanitizer = "verify_asan_link_order=0:allocator_release_to_os_interval_ms=-1"
    return {
        "LD_PRELOAD": str(library),
        "FAKETIME_TIMESTAMP_FILE": str(clock),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "TZ": "UTC",
        "ASAN_OPTIONS": f"{os.environ.get('ASAN_OPTIONS', '')}:{sanitizer}",
    }


def stand_in_url(webhook):
    """What a record has in place of a receiver's URL, whose port is new each time."""
    return f"http://{webhook}.invalid/hook"


class Stage:
    def __init__(self, postgres, database, folder, receivers):
        self.postgres = postgres
        self.database = database
        self.receivers = receivers
        self.clock = folder / "clock"
        options = ["--database-url", database, "--webhook-allow", "127.0.0.0/8", *KEEP_ALL]
        self.server = Server(folder / "log", "serve", *options, variables=frozen_by(self.clock))

    @property
    def api(self):
        return self.server.api

    def set_clock(self, time):
        """`time` is like 2026-01-31 12:00:00, in UTC."""
        draft = self.clock.with_suffix(".next")
        draft.write_text(time)
        draft.replace(self.clock)

    def with_real_urls(self, text):
        for name, receiver in self.receivers.items():
            text = text.replace(stand_in_url(name), receiver.url)
        return text

    def with_stand_in_urls(self, text):
        for name, receiver in self.receivers.items():
            text = text.replace(receiver.url, stand_in_url(name))
        return text

    def dump(self):
        options = ["--no-owner", "--no-privileges", "--no-unlogged-table-data"]
        text = self.postgres.run("pg_dump", *options, self.database)
        # Only the latest psql knows these two commands.
        return self.with_stand_in_urls(re.sub(r"(?m)^\\(un)?restrict .*\n", "", text))

    def restore(self, dump):
        path = self.postgres.folder / "dump.sql"
        path.write_text(self.with_real_urls(dump))
        path.chmod(0o644)
        self.postgres.run("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file", path, self.database)


@contextmanager
def new_stage(postgres, folder):
    """Its database is empty, and its server has not started."""
    with ExitStack() as stack:
        receivers = {name: stack.enter_context(closing(Receiver())) for name in WEBHOOKS}
        stage = Stage(postgres, stack.enter_context(postgres.new_database()), folder, receivers)
        stack.callback(stage.server.stop)
        yield stage
