"""Puts three replicas under load and through faults, saves the history, and checks it."""

import argparse
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import audit
import checker
from clients import Load
from deployment import POLICIES, Deployment
from faults import FAULTS, rounds
from harness.waiting import eventually
from history import History

CALM_SECONDS = 0.5


def choose_victims(deployment, rng, count):
    """The leader has more to lose, so it is hit more often."""
    replicas = rng.sample(deployment.replicas, len(deployment.replicas))
    if rng.random() < 0.4:
        replicas.sort(key=lambda replica: not replica.is_leader())
    return rng.sample(replicas[:count], count)


def play_round(deployment, load, names, rng, history):
    victims = choose_victims(deployment, rng, len(names))
    began = time.monotonic()
    with ThreadPoolExecutor() as executor:
        list(executor.map(lambda name, victim: FAULTS[name](deployment, victim), names, victims))
    healed = time.monotonic()

    load.policy_is_still = True
    eventually(lambda: load.errors or min(load.written_at.values()) > healed, "every replica to take a write")
    writable = time.monotonic()
    history.receipts += [audit.take_receipt(deployment, name) for name in POLICIES]
    delivered = time.monotonic()
    load.policy_is_still = False
    history.inventories += audit.take_inventories(deployment)
    history.rounds.append(
        dict(faults=names, began=began, healed=healed, writable=writable, delivered=delivered)
    )
    struck = " and ".join(f"{name} ({victim.name})" for name, victim in zip(names, victims))
    print(
        f"{len(load.operations):8} operations; {struck}: whole after {delivered - healed:.1f} s", flush=True
    )


def record(options, folder):
    history = History()
    rng = random.Random(options.seed)
    with closing(Deployment(folder)) as deployment:
        with closing(Load(deployment.replicas, options.seed)) as load:
            history.operations = load.operations
            faults = 0
            for names in rounds(rng):
                time.sleep(CALM_SECONDS)
                if load.errors or (faults >= options.faults and len(load.operations) >= options.operations):
                    break
                play_round(deployment, load, names, rng, history)
                faults += len(names)
        history.receipts += [audit.take_receipt(deployment, name) for name in POLICIES]
        history.inventories += audit.take_inventories(deployment)
        history.events, history.events_owed = audit.take_events(deployment)
        history.commits = audit.take_commits(deployment)
        history.save(folder / "history.json.gz")
    return history


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the faults' order and the clients' choices")
    parser.add_argument("--faults", type=int, default=len(FAULTS), help="at least this many")
    parser.add_argument("--operations", type=int, default=2000, help="at least this many")
    parser.add_argument(
        "--output", type=Path, required=True, help="gets a folder with the history and the logs"
    )
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=f"seed-{options.seed}-", dir=options.output))
    print(f"Seed {options.seed}; the history and the logs go to {folder}", flush=True)
    return checker.report(record(options, folder))


if __name__ == "__main__":
    sys.exit(main())
