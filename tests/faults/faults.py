"""The faults, and the order in which they come. Each returns once its cause is gone."""

import signal
import time

from harness.waiting import PATIENCE_SECONDS

LONGER_THAN_THE_LEASE = 6.5


def kill(_, replica):
    replica.kill()
    time.sleep(0.3)
    replica.start()


def terminate(_, replica):
    replica.stop()
    replica.start()


def freeze(seconds):
    def fault(_, replica):
        replica.server.process.send_signal(signal.SIGSTOP)
        try:
            time.sleep(seconds)
        finally:
            replica.server.process.send_signal(signal.SIGCONT)

    return fault


def crash_database(deployment, _):
    deployment.database.primary.crash()
    time.sleep(0.5)
    deployment.database.primary.start()


def promote_standby(deployment, _):
    deployment.database.fail_over()


def break_commit(after_commit, silently):
    def fault(_, replica):
        trap = replica.relay.trap_commit(after_commit, silently)
        assert trap.sprung.wait(PATIENCE_SECONDS), f"{replica.name} never tried to commit"
        assert trap.given_up.wait(PATIENCE_SECONDS), f"{replica.name} never gave up a silent connection"

    return fault


def slow_network(_, replica):
    replica.relay.delay_seconds = 0.05
    time.sleep(1)
    replica.relay.delay_seconds = 0


def refuse_webhooks(deployment, _):
    for status in (503, 204):
        for mailbox in deployment.mailboxes.values():
            mailbox.status = status
        time.sleep(0.5)


def step_clock(of_database, seconds):
    """The clock stays wrong, so later restarts and takeovers are between machines that disagree."""

    def fault(deployment, replica):
        (deployment.database if of_database else replica).clock.step(seconds)
        time.sleep(1.5)

    return fault


OF_PROCESSES = {
    "kill": kill,
    "terminate": terminate,
    "freeze briefly": freeze(1.5),
    "freeze past the lease": freeze(LONGER_THAN_THE_LEASE),
    "refuse webhooks": refuse_webhooks,
}
OF_THE_DATABASE = {
    "crash the database": crash_database,
    "promote the standby": promote_standby,
    "cut before a commit": break_commit(after_commit=False, silently=False),
    "cut after a commit": break_commit(after_commit=True, silently=False),
    "silence before a commit": break_commit(after_commit=False, silently=True),
    "silence after a commit": break_commit(after_commit=True, silently=True),
    "slow the network": slow_network,
}
# These strike alone: a server that starts just as both clocks go wrong has nothing to go by. No two steps are
# alike, since allot would rightly drift towards a time on which two machines agree.
OF_CLOCKS = {
    "step a replica's clock forwards": step_clock(of_database=False, seconds=3607),
    "step a replica's clock back": step_clock(of_database=False, seconds=-5011),
    "step the database's clock forwards": step_clock(of_database=True, seconds=7213),
    "step the database's clock back": step_clock(of_database=True, seconds=-9001),
}
FAULTS = OF_PROCESSES | OF_THE_DATABASE | OF_CLOCKS


def rounds(rng):
    """Lists of faults that strike together, for ever. Every kind comes once before any comes again."""
    while True:
        of_processes = rng.sample(list(OF_PROCESSES), len(OF_PROCESSES))
        of_the_database = rng.sample(list(OF_THE_DATABASE), len(OF_THE_DATABASE))
        pairs = [[of_processes.pop(), of_the_database.pop()] for _ in range(4)]
        deck = pairs + [[name] for name in [*of_processes, *of_the_database, *OF_CLOCKS]]
        yield from rng.sample(deck, len(deck))
