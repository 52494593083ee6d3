"""Starting and ending another project's server."""

import contextlib
import socket
import urllib.request

from harness.waiting import eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextlib.contextmanager
def serving(process, health_url):
    def is_healthy():
        assert process.poll() is None, f"{process.args[0]} has ended"
        with contextlib.suppress(OSError):
            return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(health_url).status == 200

    with process:
        try:
            eventually(is_healthy, f"{process.args[0]} to start")
            yield
        finally:
            process.terminate()
