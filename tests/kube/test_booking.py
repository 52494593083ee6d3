"""What allocation a pod becomes, and what becomes of the pod."""

import pytest
from harness.fleets import pool, sharing, spec
from harness.waiting import eventually
from kubelets import SLOW_TO_STOP
from kube_client import path
from manifests import affinity, container, is_gated, pod
from site_under_test import GRACE_SECONDS


def test_a_pod_is_one_allocation_until_it_ends_or_is_deleted(site):
    pods = {name: site.speech.run(pod(name, 2)) for name in ("succeeds", "fails", "deleted")}
    allocation = site.allocation_of(pods["succeeds"])
    assert (allocation["team"], allocation["status"]["granted"]["gpu"]) == ("speech", 2)
    assert allocation["user"] == "admin"
    assert allocation["labels"]["allot/managed-by"] == "kube"
    assert allocation["annotations"]["allot/namespace"] == site.speech.name
    assert pods["succeeds"]["spec"]["nodeSelector"] == {"gpu": "h100"}
    assert len(site.allocations()) == 3

    site.kubelets.end(pods["succeeds"])
    site.comes_to_use(speech=4)
    site.kubelets.end(pods["fails"], "Failed")
    site.comes_to_use(speech=2)
    site.speech.delete("deleted")
    site.comes_to_use()
    assert {site.allocation_of(each)["status"]["state"] for each in pods.values()} == {"RELEASED"}


def test_a_deleted_pod_holds_its_gpus_until_it_has_stopped(site):
    slow = site.speech.run(pod("slow", 8, labels=SLOW_TO_STOP))
    site.speech.delete("slow")
    site.speech.create(pod("next"))
    site.speech.waits("next")
    assert site.usage() == {"speech": 8}
    site.kubelets.remove(slow)
    site.speech.runs("next")


def test_a_new_pod_of_the_same_name_is_another_allocation(site):
    first = site.speech.run(pod("train", 2))
    site.speech.delete("train", gracePeriodSeconds=0)
    second = site.speech.run(pod("train", 3))
    site.comes_to_use(speech=3)
    assert site.allocation_of(first)["name"] != site.allocation_of(second)["name"]


def test_the_longest_names_can_be_booked(site):
    pods = [site.speech.run(pod("a" * 240 + ending)) for ending in (".one", ".two")]
    assert len({site.allocation_of(each)["name"] for each in pods}) == 2


def test_amounts_are_counted_as_kubernetes_counts_them(site):
    site.change("node-pools", "h100", nodeResources={"cpu": 96, "memory": "1Ti"})

    def part(name, gpus, cpu, **fields):
        return container(gpus, name, requests={"cpu": cpu, "memory": f"{gpus}Gi"}, **fields)

    sidecar = part("sidecar", 1, "250m", restartPolicy="Always")
    mains = [part("a", 1, "1"), part("b", 1, "500m")]
    for name, before, gpus, cpu in [
        ("sum", [], 2, 1.5),
        ("small-init", [part("init", 1, "3")], 2, 3),
        ("large-init", [part("init", 3, "1")], 3, 1.5),
        ("sidecar", [sidecar], 3, 1.75),
        ("init-after-sidecar", [sidecar, part("init", 4, "2")], 5, 2.25),
        ("init-before-sidecar", [part("init", 4, "2"), sidecar], 4, 2),
    ]:
        running = site.speech.run(pod(name, containers=mains, initContainers=before))
        granted = site.allocation_of(running)["status"]["granted"]
        assert (granted["gpu"], granted["cpu"], granted["memory"]) == (gpus, cpu, gpus << 30), name
        site.kubelets.end(running)


def add_pool(site, name, resource="nvidia.com/gpu", advertised=8, **fields):
    """With one node of the same name, all speech's."""
    site.allot.apply(pool(name, nodeLabels={"gpu": name}, **fields))
    site.change("team-quotas", "speech", resources={name: {"gpu": 8}})
    site.kubelets.add_node(name, {"gpu": name, "zone": "east"}, advertised, resource)
    eventually(lambda: name in site.allot.names("nodes"), "the node to be mirrored")


@pytest.mark.parametrize(
    "config, resource, slots_per_gpu",
    [
        (sharing("cut", "TIME_SHARING", 4), "nvidia.com/gpu", 4),
        (sharing("cut", "TIME_SHARING", 4), "nvidia.com/gpu.shared", 4),
        (sharing("cut", gpuPartitionSize="3g.40gb"), "nvidia.com/mig-3g.40gb", 2),
    ],
)
def test_in_a_shared_pool_a_resource_counts_slots(site, config, resource, slots_per_gpu):
    site.allot.apply(config)
    add_pool(site, "cut", resource, 8 * slots_per_gpu, sharingConfig="cut")
    selector = {"gpu": "cut"} if resource == "nvidia.com/gpu" else {}
    running = site.speech.run(pod("small", containers=[container(resource=resource)], nodeSelector=selector))
    assert running["spec"]["nodeName"] == "cut"
    assert site.allocation_of(running)["status"]["granted"] == {"slots": 1, "gpu": 1 / slots_per_gpu}


def test_selectors_and_affinity_choose_the_pool(site):
    site.allot.apply(spec("l4x8", "nvidia-l4"))
    add_pool(site, "l4", spec="l4x8")
    for number, (fields, expected) in enumerate(
        [
            ({"nodeSelector": {"gpu": "l4"}}, "l4"),
            ({"nodeSelector": {"gpu": "h100"}}, "h100"),
            ({"nodeSelector": {"gpu": "l4", "zone": "east"}}, "l4"),
            ({"nodeSelector": {"zone": "east"}}, "l4"),
            ({"affinity": affinity([("gpu", "In", "a100", "l4")])}, "l4"),
            ({"affinity": affinity([("gpu", "NotIn", "h100")])}, "l4"),
            ({"affinity": affinity([("gpu", "DoesNotExist")], [("gpu", "In", "l4")])}, "l4"),
            ({"affinity": affinity([("gpu", "Exists"), ("gpu", "NotIn", "l4")])}, "h100"),
        ]
    ):
        running = site.speech.run(pod(f"pod-{number}", **fields))
        assert site.allocation_of(running)["status"]["nodePool"] == expected, fields
        assert running["spec"]["nodeSelector"] == fields.get("nodeSelector", {}) | {"gpu": expected}


def test_a_pod_that_may_go_anywhere_is_held_to_the_pool_that_it_was_charged_in(site):
    add_pool(site, "spare")
    pods = [site.speech.run(pod(f"pod-{number}", 4)) for number in range(3)]
    charged = [site.allocation_of(each)["status"]["nodePool"] for each in pods]
    assert sorted(charged) == ["h100", "spare", "spare"]
    assert [each["spec"]["nodeSelector"]["gpu"] for each in pods] == charged


def test_priority_is_that_of_allots_class_or_else_kubernetes(site):
    for name in "known", "unknown":
        site.kubernetes.create(path("priorityclasses"), {"metadata": {"name": name}, "value": 7})
    site.allot.apply({"kind": "PriorityClass", "name": "known", "priority": 100})
    site.speech.run(pod("plain", 4))
    site.speech.run(pod("low", 4, priorityClassName="unknown"))
    assert site.allocation_of(site.speech.pod("low"))["priority"] == 7

    site.speech.run(pod("high", 4, priorityClassName="known"))
    assert site.speech.pod("plain") is None
    assert site.allocation_of(site.speech.pod("high"))["priorityClass"] == "known"


def test_kubectl_describe_shows_why_a_pod_waits(site):
    holder = site.speech.run(pod("holder", 8))
    site.speech.create(pod("waiter"))
    site.speech.waits("waiter")
    [waiting] = site.allot.read("/v1/allocations", state="PENDING")["items"]
    assert waiting["status"]["reason"] in site.plane.kubectl("describe", "-n", site.speech.name, "pod/waiter")
    site.kubelets.end(holder)
    assert site.allocation_of(site.speech.runs("waiter"))["name"] == waiting["name"]


def test_a_waiter_that_is_deleted_leaves_the_queue(site):
    site.speech.run(pod("holder", 8))
    site.speech.create(pod("waiter"))
    site.speech.waits("waiter")
    site.speech.delete("waiter")
    eventually(lambda: site.usage("waiting") == {}, "the queue to empty")


def test_a_victim_gets_the_grace_that_remains_and_is_told_for_whom(site):
    site.change("clusters", "default", preemptionGraceSeconds=100)
    victim = site.speech.run(pod("victim", 8, labels=SLOW_TO_STOP, terminationGracePeriodSeconds=3600))
    site.vision.create(pod("lender", 4))
    assert "vision" in site.speech.event("victim", "Preempted")["message"]
    grace = eventually(
        lambda: site.speech.pod("victim")["metadata"].get("deletionGracePeriodSeconds"), "deletion"
    )
    assert 40 <= grace <= 100
    site.vision.waits("lender")
    site.kubelets.remove(victim)
    site.vision.runs("lender")
    assert site.allocation_of(victim)["status"]["state"] == "PREEMPTED"


def test_a_victim_that_was_deleted_with_a_longer_grace_has_it_cut(site):
    site.speech.run(pod("victim", 8, labels=SLOW_TO_STOP))
    site.speech.delete("victim", gracePeriodSeconds=100 * GRACE_SECONDS)
    site.vision.create(pod("lender", 4))
    eventually(
        lambda: site.speech.pod("victim")["metadata"]["deletionGracePeriodSeconds"] <= GRACE_SECONDS,
        "less grace",
    )


def test_a_victim_with_no_grace_is_deleted_too(site):
    site.change("clusters", "default", preemptionGraceSeconds=0)
    site.speech.run(pod("victim", 8))
    site.vision.run(pod("lender", 4))
    assert site.speech.pod("victim") is None
    site.speech.event("victim", "Preempted")
    site.comes_to_use(vision=4)


def test_a_pod_that_is_not_preemptible_stays_within_the_guarantee_and_is_no_victim(site):
    fixed = {"allot/preemptible": "false"}
    assert "speech" in site.speech.refusal(pod("too-large", 5, annotations=fixed))
    site.speech.run(pod("borrows", 4))
    site.speech.run(pod("newest", 4, annotations=fixed))
    site.vision.run(pod("lender", 4))
    assert (site.speech.pod("borrows"), len(site.speech.running_pods())) == (None, 1)


def test_a_pod_that_cannot_be_understood_stays_gated_and_says_why(site):
    two_kinds = [container(), container(name="other", resource="nvidia.com/mig-1g.10gb")]
    for manifest, named in [
        (pod("two-kinds", containers=two_kinds), "nvidia.com/mig-1g.10gb"),
        (pod("bad-size", labels={"allot/gang": "a", "allot/gang-size": "many"}), "allot/gang-size"),
        (pod("zero-size", labels={"allot/gang": "b", "allot/gang-size": "0"}), "allot/gang-size"),
        (pod("no-size", labels={"allot/gang": "c"}), "allot/gang-size"),
    ]:
        name = site.speech.create(manifest)["metadata"]["name"]
        assert site.speech.event(name, "NotUnderstood", named)["type"] == "Warning"
        assert is_gated(site.speech.pod(name))
    assert site.allocations() == []
