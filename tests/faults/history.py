"""The record of a run, which is all that the checker sees."""

import gzip
import json
from dataclasses import dataclass, field


@dataclass
class History:
    # {do, replica, began, ended, status (None without an answer), revision, stale, detail, saw, …}
    operations: list = field(default_factory=list)
    # {faults, began, healed, writable, delivered}: times on the operations' clock
    rounds: list = field(default_factory=list)
    # {first, last, changes}: the rows of change_log in the end
    commits: list = field(default_factory=list)
    # {source, kind, revision, owed, items}: every object of a kind, from a replica or from the "database"
    inventories: list = field(default_factory=list)
    # {name, owed, revision, saw}: the policy that a receiver had once it was owed that of revision `owed`
    receipts: list = field(default_factory=list)
    # The revisions that the event webhook got, in order of arrival, and how far they had to reach
    events: list = field(default_factory=list)
    events_owed: int = 0

    def save(self, path):
        path.write_bytes(gzip.compress(json.dumps(vars(self)).encode(), compresslevel=1))

    @classmethod
    def load(cls, path):
        return cls(**json.loads(gzip.decompress(path.read_bytes())))


def gist_of_allocation(allocation):
    status = allocation["status"]
    devices = [
        [place["node"], device["index"]]
        for place in status.get("placement", [])
        for device in place["devices"]
    ]
    return {"revision": allocation["revision"], "state": status["state"], "devices": sorted(devices)}


def gist_of_policy(policy):
    return {
        "slotsPerGpu": policy["sharing"]["slotsPerGpu"],
        "allocations": {each["name"]: each["state"] for each in policy.get("allocations", [])},
    }
