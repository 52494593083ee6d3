"""Allocations that may wait, evict and expire."""

from datetime import datetime

from .waiting import eventually


def path(name):
    return f"/v1/allocations/{name}"


def submit(api, name, team, gpus, **fields):
    """The status of a new allocation."""
    request = {"name": name, "team": team, "resources": {"gpu": gpus}, **fields}
    return api.post("/v1/allocations", request).expect(201)["status"]


def release(api, *names):
    for name in names:
        api.delete(path(name)).expect(204)


def status(api, name):
    return api.read(path(name))["status"]


def states(api, *names):
    return [status(api, name)["state"] for name in names]


def await_state(api, name, state):
    """Its status, once it is in that state."""

    def probe():
        found = status(api, name)
        return found["state"] == state and found

    return eventually(probe, f"{name} to be {state}")


def history(api, name):
    """Its transitions so far, such as `admitted`."""
    events = api.read("/v1/events", kind="Allocation", name=name)["items"]
    return [event["type"].removeprefix("allocation.") for event in events]


def used(api, team, pool="h100"):
    return api.read(f"/v1/team-quotas/{team}")["status"]["pools"][pool]["used"]["gpu"]


def configure(api, **settings):
    api.patch("/v1/clusters/default", settings).expect(200)


def moment(text):
    return datetime.fromisoformat(text.replace("Z", "+00:00"))


def seconds_between(earlier, later):
    """Of two of the server's own timestamps."""
    return (moment(later) - moment(earlier)).total_seconds()
