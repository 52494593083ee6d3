"""The manual's walk on Kubernetes, on a control plane of its own, since it starts with no allot.

With no kubelet or container runtime, four of its commands cannot run here:

- `docker build` and `docker push` are left out.
- In place of each `kubectl rollout status`, one pod of that Deployment is run as a process.
- `kubectl port-forward` is left out, since that server listens on loopback already.

The Job's and the notebook's containers never run either: the stand-in for kubelets marks their pods running.
"""

from contextlib import ExitStack
from types import SimpleNamespace

from control_plane import control_plane, free_port
from harness.manual import page, reader
from harness.programs import require
from kube_client import path
from kubelets import kubelets_of
from pods import run_pod
from release import NAME, NAMESPACE, Controller, Release, wait_for_gating


class ReadersRelease(Release):
    """The one that the page's own commands install."""

    def __init__(self, plane):
        self.plane, self.api = plane, plane.api

    @property
    def port(self):
        return self.api.read(path("services", NAMESPACE, NAME))["spec"]["ports"][0]["port"]


def test_the_walk_on_kubernetes(postgres, tmp_path):
    for program in "kubectl", "helm":
        require(program)
    with ExitStack() as stack:
        database = stack.enter_context(postgres.new_database())
        plane = stack.enter_context(control_plane(tmp_path))
        kubelets = stack.enter_context(kubelets_of(plane.api))
        kubelets.add_node("gpu-1", {"nvidia.com/gpu.product": "NVIDIA-H100-80GB-HBM3"})
        release, address = ReadersRelease(plane), f"127.0.0.1:{free_port()}"
        url = f"http://{address}"

        def start_server():
            pod = plane.api.read(path("deployments", NAMESPACE, "allot"))["spec"]["template"]["spec"]
            options = [f"--listen={address}", "--drain-seconds=0"]
            assert stack.enter_context(run_pod(pod, release.secrets, tmp_path / "server", options)).url == url

        def start_controller():
            allot = SimpleNamespace(url=url, token=release.secrets["allot-kube-token"]["token"])
            controller = Controller(release, allot, tmp_path / "controller")
            stack.callback(controller.stop)
            controller.start()
            wait_for_gating(plane.api, "speech")

        stand_ins = {
            "docker build": lambda: None,
            "kubectl -n allot rollout status deployment/allot": start_server,
            "kubectl -n allot port-forward": lambda: None,
            "kubectl -n allot rollout status deployment/allot-kube": start_controller,
        }
        given = {"KUBECONFIG": str(plane.kubeconfig), "REGISTRY": "example.com", "DATABASE_URL": database}
        with reader(tmp_path, ALLOT_URL=url, **given) as newcomer:
            newcomer.follow(page("start-kubernetes.md"), stand_ins)
