"""Starting in a cluster that is in use, and leaving it."""

from harness.waiting import eventually
from manifests import is_gated, job, pod


def observe(site):
    site.install(observe=True)

    def lets_through():
        answer = site.speech.submit(pod("probe"), dryRun="All")
        return answer.status == 201 and not is_gated(answer.json)

    eventually(lets_through, "the API server to forget the webhook")


def test_an_observer_records_what_runs_and_enforcing_kills_none_of_it(bare_site):
    site = bare_site
    site.change("team-quotas", "speech", resourceSharingConfig={"borrowLimit": 0})
    observe(site)
    above_quota = site.speech.run(pod("above-quota", 5))
    site.speech.create(job("train", 2))
    site.speech.create(pod("unschedulable", 9))
    site.speech.event("unschedulable", "FailedScheduling")
    site.comes_to_use(speech=7)
    assert [each["adopted"] for each in site.allocations()] == [True] * 3
    site.speech.delete("unschedulable")

    site.enforce()
    site.speech.create(pod("new"))
    site.speech.waits("new")
    site.vision.run(pod("fits"))
    assert len(site.speech.running_pods()) == 3
    assert site.usage() == {"speech": 7, "vision": 1}
    site.kubelets.end(above_quota)
    site.speech.runs("new")
    site.comes_to_use(speech=3, vision=1)


def test_nobody_is_promised_what_an_observed_pod_holds(bare_site):
    site = bare_site
    observe(site)
    site.speech.run(pod("borrower", 7))
    site.comes_to_use(speech=7)
    assert site.allot.evaluate({"team": "vision", "resources": {"gpu": 4}})["outcome"] == "WAIT"


def test_an_observer_deletes_no_victim_and_counts_it_again(site):
    site.change("clusters", "default", preemptionGraceSeconds=0)
    site.speech.run(pod("borrower", 7))
    observe(site)
    site.allot.post("/v1/allocations", {"team": "vision", "resources": {"gpu": 4}}).expect(201)
    site.comes_to_use(speech=7, vision=4)
    assert len(site.speech.running_pods()) == 1


def test_observing_lets_the_waiting_pods_go(site):
    site.change("team-quotas", "speech", resourceSharingConfig={"borrowLimit": 0})
    site.speech.run(pod("holder", 4))
    site.speech.create(pod("waiter", 2))
    site.speech.create(pod("odd", labels={"allot/gang": "a"}))
    site.speech.waits("waiter")
    observe(site)
    site.speech.settles_at(running=3)
    site.comes_to_use(speech=7)
    assert site.usage("waiting") == {}


def test_a_namespace_is_adopted_when_a_team_lists_it_and_let_go_when_none_does(site):
    later = site.new_namespace("later")
    later.run(pod("running", 8))
    site.change("team-quotas", "speech", namespaces=[site.speech.name, later.name])
    site.comes_to_use(speech=8)
    later.create(pod("waiter"))
    later.waits("waiter")

    site.change("team-quotas", "speech", namespaces=[site.speech.name])
    eventually(lambda: not is_gated(later.pod("waiter")), "the gate to go")
    eventually(lambda: site.usage("waiting") == {}, "the queue to empty")
    assert len(later.running_pods()) == 1


def test_an_adopted_borrower_gives_way_to_the_lender(site):
    later = site.new_namespace("later")
    later.run(pod("borrower", 8))
    site.change("team-quotas", "speech", namespaces=[later.name])
    site.comes_to_use(speech=8)
    site.vision.run(pod("lender", 4))
    assert later.pods() == []
