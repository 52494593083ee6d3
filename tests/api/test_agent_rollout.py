"""A staged rollout over twenty real agents."""

import time

from harness.agent import agents, share  # noqa: F401
from harness.fleets import pool, sharing, spec
from harness.waiting import eventually


def test_a_change_goes_five_at_a_time_halts_and_rolls_back(api, new_agent):
    staged = pool("l4", spec="l4x2", sharingConfig="shared", rollout={"batchSize": 5})
    api.apply(spec("l4x2", "nvidia-l4", 2), sharing("shared", "TIME_SHARING", 4), staged)
    fleet = {
        name: new_agent(api.url, "--node-pool", "l4", name=name).start()
        for name in (f"gpu-{number:02}" for number in range(20))
    }

    def status():
        return api.read("/v1/node-pools/l4")["status"]

    def changed():
        return {name for name, agent in fleet.items() if agent.replicas == 8}

    def await_settled():
        eventually(
            lambda: (now := status())["sync"]["inSync"]["count"] == 20 and "rollout" not in now, "sync"
        )

    def await_wave(done):
        eventually(lambda: len(changed()) >= len(done) + 5, "the next wave")
        wave = set(status()["rollout"]["wave"])
        assert len(wave) == 5 and changed() == done | wave
        return wave

    def let_go(names):
        for name in names:
            fleet[name].switch("hold", False)

    await_settled()
    for agent in fleet.values():
        agent.switch("hold", True)
    share(api, 8)

    first = await_wave(set())
    slowest, *others = first
    let_go(others)
    eventually(lambda: all(fleet[name].log.count("applied policy") == 2 for name in others), "four reloads")
    time.sleep(0.5)
    assert changed() == first
    let_go([slowest])

    second = await_wave(first)
    broken = min(second)
    fleet[broken].switch("fail", True)
    let_go(fleet.keys() - first)
    eventually(lambda: status()["rollout"]["state"] == "HALTED", "the rollout to halt")
    reason = status()["rollout"]["reason"]
    assert broken in reason and "cannot restart the plugin" in reason
    eventually(lambda: changed() == (first | second) - {broken}, "the failed node's last good file")
    assert status()["sync"]["failing"]["nodes"] == [broken]

    share(api, 4)
    await_settled()
    assert {agent.replicas for agent in fleet.values()} == {4}
    for name in fleet.keys() - {broken}:
        assert len(fleet[name].reloads) == (3 if name in first | second else 1), name
