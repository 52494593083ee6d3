"""Stands in for the kubelets: it registers nodes, renews their leases, and starts and ends pods."""

import threading
from contextlib import contextmanager, suppress
from datetime import datetime, timezone

from harness.concurrency import in_background
from kube_client import Unreachable, path
from manifests import GPU, has_ended, is_bound, name_of
from watcher import watching_pods

# A pod with this label stays, once it is deleted, until the test removes it.
SLOW_TO_STOP = {"slow-to-stop": "true"}
LEASES = "kube-node-lease"


def now():
    return datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def path_of(pod, *rest):
    return path("pods", pod["metadata"]["namespace"], name_of(pod), *rest)


class Kubelets:
    def __init__(self, api):
        self.api = api
        self.nodes = []

    def add_node(self, name, labels, gpus=8, resource=GPU):
        amounts = {"cpu": "96", "memory": "1Ti", "pods": "250", resource: str(gpus)}
        status = {"capacity": amounts, "allocatable": amounts}
        self.api.create(path("nodes"), {"metadata": {"name": name, "labels": labels}, "status": status})
        self.api.create(path("leases", LEASES), {"metadata": {"name": name}, "spec": {"renewTime": now()}})
        self.set_ready(name, True)
        self.nodes.append(name)

    def set_ready(self, name, ready):
        condition = {"type": "Ready", "status": str(ready), "lastHeartbeatTime": now()}
        self.api.patch(path("nodes", None, name, "status"), {"status": {"conditions": [condition]}})

    def remove_node(self, name):
        self.nodes.remove(name)
        self.api.delete(path("nodes", None, name))
        self.api.delete(path("leases", LEASES, name))

    def end(self, pod, phase="Succeeded"):
        self.api.patch(path_of(pod, "status"), {"status": {"phase": phase}})

    def remove(self, pod):
        options = {"gracePeriodSeconds": 0, "preconditions": {"uid": pod["metadata"]["uid"]}}
        self._try("DELETE", path_of(pod), options)

    def tend(self, _, changed):
        for pod in filter(is_bound, changed):
            metadata = pod["metadata"]
            if metadata.get("deletionGracePeriodSeconds"):
                if has_ended(pod) or not SLOW_TO_STOP.items() <= metadata.get("labels", {}).items():
                    self.remove(pod)
            elif pod["status"]["phase"] == "Pending":
                unchanged = {"resourceVersion": metadata["resourceVersion"]}
                self._try(
                    "PATCH", path_of(pod, "status"), {"metadata": unchanged, "status": {"phase": "Running"}}
                )

    def renew_leases(self, stopping):
        while not stopping.wait(5):
            for name in list(self.nodes):
                with suppress(Unreachable):
                    self._try("PATCH", path("leases", LEASES, name), {"spec": {"renewTime": now()}})

    def _try(self, method, target, body):
        """The object may have gone or changed, and then the watch will say so."""
        answer = self.api.request(method, target, body)
        if answer.status == 429 or answer.status >= 500:
            raise Unreachable(answer)
        assert answer.status in (200, 404, 409), str(answer)


@contextmanager
def kubelets_of(api):
    kubelets, stopping = Kubelets(api), threading.Event()
    renewing = in_background(kubelets.renew_leases, stopping)
    try:
        with watching_pods(api, kubelets.tend):
            yield kubelets
    finally:
        stopping.set()
        renewing.result()
