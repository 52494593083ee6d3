"""A fixed address in front of a server, whose own port changes when it restarts."""

import select
import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay(socketserver.ThreadingTCPServer):
    """While `silent`, it swallows what it is sent. Answers pass through `rewrite`."""

    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Link)
        self.target = server
        self.silent = False
        self.rewrite = bytes
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Link(socketserver.BaseRequestHandler):
    def handle(self):
        relay, client = self.server, self.request
        address = urlsplit(relay.target.api.url)
        with suppress(OSError), socket.create_connection((address.hostname, address.port)) as upstream:
            while True:
                source = select.select([client, upstream], [], [])[0][0]
                if not (data := source.recv(1 << 16)):
                    return
                if relay.silent:
                    continue
                if source is client:
                    upstream.sendall(data)
                else:
                    client.sendall(relay.rewrite(data))
