"""Waiting for what happens in the background."""

import time

# Only a failing test waits this long, so it is generous enough for sanitizers on a busy machine.
PATIENCE_SECONDS = 60


def eventually(probe, what):
    """The first true value that `probe` gives."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value
