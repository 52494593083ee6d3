"""The network between one server and its database, with faults to order."""

import select
import socket
import socketserver
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

COMMIT = b"commit_changes"
# In PostgreSQL's protocol: the last message of an answer, less its final byte, and a row that holds 1.
READY_FOR_QUERY = b"Z\0\0\0\5"
COMMITTED = b"D\0\0\0\x0b\0\1\0\0\0\x011"


@dataclass
class Trap:
    after_commit: bool
    silently: bool
    sprung: threading.Event = field(default_factory=threading.Event)
    given_up: threading.Event = field(default_factory=threading.Event)


class DatabaseRelay:
    """A loopback port for each of `hosts`. Answers are late by `delay_seconds`."""

    def __init__(self, *hosts):
        self.delay_seconds = 0
        self.silent = False
        self.generation = 0
        self.traps = []
        self.listeners = [_Listener(self, host) for host in hosts]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for listener in self.listeners:
            listener.shutdown()
            listener.server_close()

    def url(self, database):
        hosts = ",".join(f"127.0.0.1:{listener.server_address[1]}" for listener in self.listeners)
        options = "target_session_attrs=read-write&sslmode=disable&gssencmode=disable"
        return f"postgresql://allot@{hosts}/{database}?{options}"

    def silence_open_connections(self):
        """As a firewall that forgets them does. Set `silent` to swallow new ones too."""
        self.generation += 1

    def trap_commit(self, after_commit, silently):
        """Breaks the next commit's connection: before the database hears of it, or once it has succeeded."""
        trap = Trap(after_commit, silently)
        self.traps.append(trap)
        return trap

    def take_trap(self, after_commit):
        with suppress(IndexError):
            if self.traps[0].after_commit == after_commit:
                return self.traps.pop()


class _Listener(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, relay, host):
        super().__init__(("127.0.0.1", 0), _Link)
        self.relay = relay
        self.host = host
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()


class _Link(socketserver.BaseRequestHandler):
    def handle(self):
        self.relay, self.allot = self.server.relay, self.request
        self.allot.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        with suppress(OSError), socket.socket(socket.AF_UNIX) as self.database:
            if self.database.connect_ex(str(self.server.host.socket)) == 0:
                self.carry()
            else:
                self.turn_away()

    def turn_away(self):
        """libpq tries its next host after this error or a refused connection, but not after a hang-up."""
        self.allot.recv(1 << 16)
        fields = b"SFATAL\0C57P03\0Mthe database is down\0\0"
        self.allot.sendall(b"E" + (4 + len(fields)).to_bytes(4, "big") + fields)

    def carry(self):
        generation = self.relay.generation
        answer = None  # of a commit, while it is incomplete
        while True:
            source = select.select([self.allot, self.database], [], [])[0][0]
            data = source.recv(1 << 16)
            if self.relay.silent or self.relay.generation != generation:
                return self.await_hang_up()
            if not data:
                return
            if source is self.allot:
                if COMMIT in data:
                    if trap := self.relay.take_trap(after_commit=False):
                        return self.spring(trap, data)
                    answer = b""
                self.database.sendall(data)
                continue
            if answer is not None:
                answer += data
                if READY_FOR_QUERY not in answer:
                    continue
                if COMMITTED in answer and (trap := self.relay.take_trap(after_commit=True)):
                    return self.spring(trap, b"")
                data, answer = answer, None
            if self.relay.delay_seconds:
                time.sleep(self.relay.delay_seconds)
            self.allot.sendall(data)

    def await_hang_up(self):
        """What allot sent meanwhile."""
        unsent = b""
        with suppress(OSError):
            while data := self.allot.recv(1 << 16):
                unsent += data
        return unsent

    def spring(self, trap, unsent):
        trap.sprung.set()
        try:
            if trap.silently:
                # A network that heals delivers the commit after its sender has given up.
                self.database.sendall(unsent + self.await_hang_up())
        finally:
            trap.given_up.set()
