"""Follows every pod of a cluster, through outages of the API server."""

import threading
from contextlib import contextmanager

from harness.concurrency import in_background
from kube_client import Unreachable, path


def follow(api, tell, listed, stopping):
    pods, version = {}, None
    while not stopping.is_set():
        try:
            if not version:
                answer = api.request("GET", path("pods"))
                if answer.status != 200:
                    raise Unreachable(answer)
                version = answer.json["metadata"]["resourceVersion"]
                pods = {pod["metadata"]["uid"]: pod for pod in answer.json["items"]}
                tell(pods, list(pods.values()))
                listed.set()
            for change, pod in api.watch(path("pods"), version, seconds=1):
                if change == "ERROR":
                    version = None
                    break
                version = pod["metadata"]["resourceVersion"]
                pods[pod["metadata"]["uid"]] = pod
                if change == "DELETED":
                    del pods[pod["metadata"]["uid"]]
                tell(pods, [] if change == "DELETED" else [pod])
        except Unreachable:
            # `tell` may have been cut short, so it hears of every pod again.
            version = None
            stopping.wait(0.1)


@contextmanager
def watching_pods(api, tell):
    """Calls tell(all pods by uid, those that changed) after each change, in the API server's order."""
    listed, stopping = threading.Event(), threading.Event()
    following = in_background(follow, api, tell, listed, stopping)
    following.add_done_callback(lambda _: listed.set())
    try:
        listed.wait()
        yield
    finally:
        stopping.set()
        following.result()
