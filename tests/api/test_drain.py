"""`allot drain`."""

import pytest

from harness.commands import NODE, commands, one_node
from harness.fleets import ask, node


@pytest.fixture
def allot(server, tmp_path):
    server.api.apply(*one_node(grace=3600))
    with commands(server, tmp_path) as start:
        yield start


def state(api, name):
    return api.read(f"/v1/allocations/{name}")["status"]["state"]


def is_schedulable(api):
    return api.read(f"/v1/nodes/{NODE}")["schedulable"]


def test_it_waits_until_the_node_is_empty_and_leaves_other_nodes_alone(api, allot):
    api.apply(node("gpu-2"))
    api.allocate(ask("lender", 2, name="here", node=NODE))
    api.allocate(ask("lender", 2, name="elsewhere", node="gpu-2"))
    drain = allot("drain", NODE).says("evicting here of team lender, by ")
    assert (state(api, "here"), state(api, "elsewhere")) == ("PREEMPTING", "ADMITTED")
    assert drain.process.poll() is None
    api.post("/v1/allocations/here/yield").expect(200)
    assert drain.wait() == 0 and drain.output.endswith(f"node {NODE} is empty\n")
    assert "elsewhere" not in drain.output and not is_schedulable(api)


def test_a_dry_run_names_the_victims_and_changes_nothing(api, allot):
    api.allocate(ask("lender", 2, name="here"))
    revision = api.revision()
    drain = allot("drain", NODE, "--dry-run")
    assert drain.wait() == 0
    assert drain.output == f"would cordon node {NODE}\nwould evict here of team lender\n"
    assert api.revision() == revision


def test_undoing_it_ends_the_wait_of_another_drain(api, allot):
    api.allocate(ask("lender", 2, name="here"))
    assert allot("drain", NODE, "--no-wait").wait() == 0
    assert state(api, "here") == "PREEMPTING"
    waiting = allot("drain", NODE).says("evicting here")
    assert allot("drain", NODE, "--undo").wait() == 0 and is_schedulable(api)
    assert waiting.wait() == 1 and "schedulable again" in waiting.errors


def test_a_run_that_requeues_comes_back_with_the_node(allot):
    run = allot("run", "--team", "lender", "--gpus", 1, "--requeue", "--", "sleep", 120).says("runs on")
    assert allot("drain", NODE).wait() == 0
    run.says("is waiting")
    assert allot("drain", NODE, "--undo").wait() == 0
    run.says("runs on", times=2)


def test_it_needs_a_node_that_exists(allot):
    assert allot("drain").wait() == 2
    drain = allot("drain", "gpu-2")
    assert drain.wait() == 1 and f"did you mean {NODE}" in drain.errors
