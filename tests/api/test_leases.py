"""Allocations that end by time."""

import time
from datetime import datetime, timezone

import pytest
from harness.fleets import two_teams
from harness.jobs import await_state, history, moment, path, seconds_between, status, submit

RENEW = path("job") + "/renew"


@pytest.fixture
def api(api):
    api.apply(*two_teams())
    return api


def now():
    return datetime.now(timezone.utc)


def sleep_past(timestamp):
    time.sleep(max(0, (moment(timestamp) - now()).total_seconds()) + 0.1)


def test_a_lease_that_is_not_renewed_makes_room_for_a_waiter(api):
    job = submit(api, "job", "speech", 8, leaseSeconds=1)
    submit(api, "waiter", "speech", 8, leaseSeconds=600)
    assert seconds_between(job["admittedAt"], job["leaseExpiresAt"]) == 1

    expired = await_state(api, "job", "EXPIRED")
    assert expired["reasonCode"] == "LEASE_EXPIRED"
    assert seconds_between(job["leaseExpiresAt"], expired["since"]) >= 0
    waiter = status(api, "waiter")
    assert seconds_between(expired["since"], waiter["admittedAt"]) >= 0
    assert seconds_between(waiter["admittedAt"], waiter["leaseExpiresAt"]) == 600
    assert "EXPIRED" in api.post(RENEW).expect(409)["detail"]
    api.delete(path("job")).expect(204)
    assert history(api, "job") == ["admitted", "expired"]


def test_renewing_restarts_a_lease_and_does_not_add_up(api):
    job = submit(api, "job", "speech", 1, leaseSeconds=600)
    sleep_past(job["since"])
    for _ in range(2):
        renewed = api.post(RENEW).expect(200)
        assert seconds_between(renewed["updatedAt"], renewed["status"]["leaseExpiresAt"]) == 600
    assert renewed["status"]["leaseExpiresAt"] > job["leaseExpiresAt"]
    assert history(api, "job")[:2] == ["admitted", "renewed"]


def test_max_run_seconds_end_an_allocation_whatever_its_lease(api):
    job = submit(api, "job", "speech", 1, leaseSeconds=600, maxRunSeconds=1, requeue=True)
    assert seconds_between(job["admittedAt"], job["runEndsAt"]) == 1
    expired = await_state(api, "job", "EXPIRED")
    assert expired["reasonCode"] == "MAX_RUN_REACHED"
    assert seconds_between(job["runEndsAt"], expired["since"]) >= 0


def assert_it_gets_a_whole_lease_after(api, back):
    expired = await_state(api, "job", "EXPIRED")
    assert expired["reasonCode"] == "LEASE_EXPIRED"
    assert (moment(expired["since"]) - back).total_seconds() >= 1.99


def test_a_holder_gets_time_to_renew_after_the_server_was_down(server, api):
    job = submit(api, "job", "speech", 1, leaseSeconds=2)
    submit(api, "timed", "speech", 1, maxRunSeconds=2)
    server.kill()
    sleep_past(job["leaseExpiresAt"])

    back = now()
    api = server.start()
    assert_it_gets_a_whole_lease_after(api, back)
    assert status(api, "timed")["reasonCode"] == "MAX_RUN_REACHED"


def test_a_holder_gets_time_to_renew_after_the_database_was_down(api, postgres):
    job = submit(api, "job", "speech", 1, leaseSeconds=2)
    postgres.stop()
    try:
        assert api.post(RENEW).status == 503
        sleep_past(job["leaseExpiresAt"])
        assert status(api, "job")["state"] == "ADMITTED"
        back = now()
    finally:
        postgres.start()
    assert_it_gets_a_whole_lease_after(api, back)
