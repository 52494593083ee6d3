"""What idle TLS connections and stalled handshakes cost the server: tls.py [CONNECTIONS]"""

import resource
import socket
import ssl
import statistics
import sys
import tempfile
import time
from pathlib import Path

from loaded_server import running

sys.path.append(str(Path(__file__).parents[1] / "api"))
from harness.certificates import Certificate  # noqa: E402


def connect(address, context):
    link = context.wrap_socket(socket.create_connection(address), server_hostname=address[0])
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    round_trip(link)
    return link


def round_trip(link):
    start = time.perf_counter()
    link.sendall(b"GET /healthz HTTP/1.1\r\nHost: allot\r\n\r\n")
    answer = b""
    while not answer.endswith(b"}\n"):
        answer += link.recv(4096)
    return time.perf_counter() - start


def processor_seconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / 100


def main(count=10_000):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder:
        certificate = Certificate(Path(folder), "bench")
        with running(
            "--tls-cert", certificate.path, "--tls-key", certificate.key, "--idle-timeout", "900"
        ) as server:
            host, port = server.url.removeprefix("https://").split(":")
            address, context = (host, int(port)), ssl.create_default_context(cafile=certificate.path)
            probe = connect(address, context)
            alone = statistics.median(round_trip(probe) for _ in range(500))

            stalled = [socket.create_connection(address) for _ in range(500)]
            for link in stalled:
                link.sendall(b"\x16\x03\x01")
            before = processor_seconds(server)
            time.sleep(3)
            print(
                f"{len(stalled)} stalled handshakes: {(processor_seconds(server) - before) / 3:.1%} of a core"
            )
            for link in stalled:
                link.close()

            idle = [connect(address, context) for _ in range(int(count))]
            crowded = statistics.median(round_trip(probe) for _ in range(500))
            print(f"a request takes {alone * 1e3:.2f} ms alone")
            print(f"and {crowded * 1e3:.2f} ms beside {len(idle)} idle connections")
            print(f"resident memory: {server.memory_mib():.0f} MiB")


if __name__ == "__main__":
    main(*sys.argv[1:])
