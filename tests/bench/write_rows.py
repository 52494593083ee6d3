"""Durable allocations."""

import contextlib
import re
import subprocess
import tempfile

from bench_programs import output_of
from peer_process import free_port, serving
from rows import Row, duration, per_second, take_turns
from workloads import BURST, BURSTS


def document_bytes(server):
    return int(server.sql("SELECT avg(length(document))::integer FROM allocations"))


@contextlib.contextmanager
def etcd():
    """One member, on the same disk as PostgreSQL. Gives its port."""
    port = free_port()
    url, peer_url = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{free_port()}"
    with tempfile.TemporaryDirectory() as folder:
        command = [
            "etcd",
            f"--data-dir={folder}",
            f"--listen-client-urls={url}",
            f"--advertise-client-urls={url}",
        ]
        command += [f"--listen-peer-urls={peer_url}", f"--initial-advertise-peer-urls={peer_url}"]
        command += [f"--initial-cluster=default={peer_url}"]
        with serving(subprocess.Popen(command, stderr=subprocess.DEVNULL), f"{url}/health"):
            yield port


def many_clients(workloads, turns):
    count, size = BURST * BURSTS, document_bytes(workloads.fleet.server)
    with etcd() as port:
        ours, puts = take_turns(
            turns,
            workloads.allocations_per_second,
            lambda: count / float(output_of("etcd_puts", port, 64, count, size)),
        )
    yield Row("durable allocations, 64 clients", ours, "etcd puts over gRPC", puts, per_second, at_least=1)


def one_client(workloads, turns):
    server = workloads.fleet.server
    server.sql("CREATE TABLE peer (id bigserial PRIMARY KEY, document text)")
    script = server.postgres.folder / "insert.sql"
    script.write_text(f"INSERT INTO peer (document) VALUES ('{'x' * document_bytes(server)}')")

    def insert():
        options = ["--no-vacuum", "--protocol=prepared", f"--transactions={BURST}", f"--file={script}"]
        return 1 / float(
            re.search(r"tps = (\S+)", server.postgres.run("pgbench", *options, server.database_url))[1]
        )

    ours, inserts = take_turns(turns, workloads.allocation_latency, insert)
    yield Row("an allocation, one client", ours, "an INSERT by pgbench", inserts, duration, at_most=3)
