"""Two teams share a node, with manifests that know nothing of allot."""

import json
import re

from harness.paths import BINARY
from harness.server import TOKEN
from harness.waiting import eventually
from manifests import deployment, gpus_held, is_bound, job, name_of, pod
from processes import output_of


def test_a_borrowers_pod_gives_way_to_the_lenders_and_the_tree_agrees_with_kubectl(site):
    def apply(namespace, manifest):
        site.plane.kubectl("apply", "--namespace", namespace.name, "-f", "-", input=json.dumps(manifest))

    def tree():
        text = output_of(BINARY, "tree", variables={"ALLOT_URL": site.allot.url, "ALLOT_TOKEN": TOKEN})
        rows = re.findall(r"─ (\w+) +\d+ +(\d+) +\d+ +(\d+) +\d+ +(\d+)", text)
        return {team: tuple(map(int, amounts)) for team, *amounts in rows}

    def from_pods(namespace):
        pods = json.loads(site.plane.kubectl("get", "pods", "-n", namespace.name, "-o", "json"))["items"]
        used = sum(map(gpus_held, filter(is_bound, pods)))
        return used, max(0, used - 4), sum(not is_bound(each) for each in pods)

    def both_come_to(**expected):
        """Each team's GPUs: (used, borrowed, waiting). Only pods of one GPU wait here."""
        eventually(lambda: tree() == expected, f"the tree to show {expected}")
        assert {"speech": from_pods(site.speech), "vision": from_pods(site.vision)} == expected

    apply(site.speech, pod("notebook", 2))
    site.speech.settles_at(running=1)
    both_come_to(speech=(2, 0, 0), vision=(0, 0, 0))

    apply(site.speech, job("train", 2))
    site.speech.settles_at(running=3)
    both_come_to(speech=(4, 0, 0), vision=(0, 0, 0))

    apply(site.speech, deployment("serve", 4))
    borrowers = set(map(name_of, site.speech.settles_at(running=7)))
    both_come_to(speech=(8, 4, 0), vision=(0, 0, 0))

    apply(site.vision, pod("lender"))
    lender = site.vision.runs("lender")
    [victim] = borrowers - set(map(name_of, site.speech.settles_at(running=6, gated=1)))
    assert victim.startswith("serve-")
    assert "vision" in site.speech.event(victim, "Preempted")["message"]
    both_come_to(speech=(7, 3, 1), vision=(1, 0, 0))

    site.kubelets.end(lender)
    site.speech.settles_at(running=7)
    both_come_to(speech=(8, 4, 0), vision=(0, 0, 0))
