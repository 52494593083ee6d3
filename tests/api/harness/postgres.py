"""A private PostgreSQL, reached through a socket in a folder of its own."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


def find_programs():
    packaged = sorted(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3])
    )
    initdb = packaged[-1] if packaged else shutil.which("initdb")
    assert initdb, "PostgreSQL is not installed"
    return Path(initdb).resolve().parent


class Postgres:
    def __init__(self):
        self.programs = find_programs()
        self.folder = Path(tempfile.mkdtemp(prefix="allot-test-"))
        self.numbers = itertools.count()
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(
            "initdb", "-D", "data", "-U", "allot", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"
        )

    def start(self):
        # The tests kill allot, never the machine, so nothing needs to reach the disk.
        options = f"-k {self.folder} -c listen_addresses= -c fsync=off"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "fast")

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    @contextmanager
    def new_database(self):
        """The URL of an empty database."""
        name = f"test{next(self.numbers)}"
        self.execute(self._url("postgres"), f"CREATE DATABASE {name}")
        yield self._url(name)
        self.execute(self._url("postgres"), f"DROP DATABASE {name} WITH (FORCE)")

    def execute(self, url, sql):
        return self._run("psql", "--no-psqlrc", "--no-align", "--tuples-only", "-c", sql, url).strip()

    def _url(self, database):
        return f"postgresql://allot@/{database}?host={self.folder}&port=5432"

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self.programs / program, *arguments],
            cwd=self.folder,
            user=self.user,
            env={"PATH": os.environ["PATH"]},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, f"{program} failed: {done.stdout}{done.stderr}"
        return done.stdout
