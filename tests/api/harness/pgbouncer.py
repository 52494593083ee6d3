"""A private PgBouncer in front of a private PostgreSQL."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from .waiting import eventually

CONFIGURATION = """
[databases]
* = host={host} port=5432

[pgbouncer]
unix_socket_dir = {folder}
listen_port = 5432
auth_type = trust
auth_file = users
pool_mode = {mode}
default_pool_size = {size}
; Each transaction gets another connection than the last, so that nothing works by luck.
server_round_robin = 1
"""


@contextmanager
def pgbouncer(postgres, url, mode, size):
    """The URL of the same database, through a pool of `size` connections."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "PgBouncer is not installed"
    folder = Path(tempfile.mkdtemp(dir=postgres.folder))
    if postgres.user:
        shutil.chown(folder, postgres.user)
    (folder / "users").write_text('"allot" ""\n')
    (folder / "ini").write_text(
        CONFIGURATION.format(host=postgres.folder, folder=folder, mode=mode, size=size)
    )
    with subprocess.Popen([program, "--quiet", "ini"], cwd=folder, user=postgres.user) as process:
        try:
            eventually(
                lambda: process.poll() is not None or (folder / postgres.socket.name).exists(), "PgBouncer"
            )
            assert process.poll() is None, "PgBouncer did not start"
            yield url.replace(str(postgres.folder), str(folder))
        finally:
            process.terminate()
