"""A server whose clock stands still, with its webhooks' receivers. Nothing there depends on today's date."""

import re
from contextlib import ExitStack, closing, contextmanager

from harness.clock import Clock
from harness.receiver import Receiver
from harness.server import Server

WEBHOOKS = ("audit", "l4-policy", "retired")
# A record may be of any age.
KEEP_ALL = [word for what in ("event", "history", "usage") for word in (f"--{what}-days", "100000")]


def stand_in_url(webhook):
    """What a record has in place of a receiver's URL, whose port is new each time."""
    return f"http://{webhook}.invalid/hook"


class Stage:
    def __init__(self, postgres, database, folder, receivers):
        self.postgres = postgres
        self.database = database
        self.receivers = receivers
        self.clock = Clock()
        options = ["--database-url", database, "--webhook-allow", "127.0.0.0/8", "--set-clock", *KEEP_ALL]
        self.server = Server(folder / "log", "serve", *options, variables=self.clock.variables)

    @property
    def api(self):
        return self.server.api

    def set_clock(self, time):
        self.clock.stop_at(time)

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
