"""Requests that overlap."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait


def in_background(call, *arguments, **options):
    """A future of the call's result."""
    executor = ThreadPoolExecutor(1)
    future = executor.submit(call, *arguments, **options)
    executor.shutdown(wait=False)
    return future


def is_held(future):
    """Whether it is still unanswered a moment later. A slow machine can only make this true."""
    return not wait([future], timeout=0.3).done


def race(count, call):
    """The results of call(0) to call(count - 1), all started at once."""
    start = threading.Barrier(count)

    def run(number):
        start.wait()
        return call(number)

    with ThreadPoolExecutor(count) as executor:
        return list(executor.map(run, range(count)))
