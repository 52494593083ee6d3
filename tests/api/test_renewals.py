"""A renewal is stored without its allocation, and is read back whole."""

import itertools
import secrets
import time

import pytest
from harness.fleets import two_teams
from harness.jobs import path, release, submit
from harness.stream import EventStream
from harness.waiting import eventually

NOTES = {f"k{number}": secrets.token_hex(2048) for number in range(50)}


@pytest.fixture
def api(api):
    api.apply(*two_teams())
    return api


def renew(api, name="job"):
    time.sleep(0.002)
    return api.post(path(name) + "/renew").expect(200)


def test_a_renewal_takes_little_room(api, postgres, database):
    submit(api, "job", "speech", 1, leaseSeconds=600, annotations=NOTES)
    size = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
    before = int(postgres.execute(database, size))
    for _ in range(20):
        assert renew(api)["annotations"] == NOTES
    assert int(postgres.execute(database, size)) - before < 100_000


def test_every_reader_sees_it_whole(server, api, serve):
    follower = serve().api
    after = api.revision()
    for life in ("first", "second"):
        submit(api, "job", "speech", 1, leaseSeconds=600, annotations=NOTES, user=life)
        submit(api, f"other-{life}", "vision", 1, leaseSeconds=60)
        renew(api), renew(follower), renew(api, f"other-{life}")
        api.patch(path("job"), {"description": life}).expect(200)
        renew(api)
        last = renew(api)
        if life == "first":
            release(api, "job")
    remembered = api.read("/v1/events", after=after)["items"]
    assert [event["type"] for event in remembered].count("allocation.renewed") == 10
    assert follower.read(path("job")) == last

    server.stop()
    api = server.start()
    assert api.read(path("job")) == last
    for start in range(len(remembered)):
        assert api.read("/v1/events", after=after + start)["items"] == remembered[start:]
    with EventStream(api, last_id=after + 2) as stream:
        assert list(itertools.islice(stream, len(remembered) - 2)) == remembered[2:]


@pytest.mark.parametrize("ends", [False, True])
def test_it_is_whole_after_the_admission_was_trimmed(server, api, postgres, database, ends):
    submit(api, "job", "speech", 1, leaseSeconds=600, annotations=NOTES)
    admitted = api.revision()
    renew(api)
    if ends:
        release(api, "job")
    remembered = api.read("/v1/events", after=admitted)["items"]

    def trim_through(revision):
        server.stop()
        aged = "UPDATE change_log SET committed_at = now() - interval '31 days' WHERE last_revision <= %d"
        postgres.execute(database, aged % revision)
        api = server.start()
        eventually(lambda: api.get("/v1/events", after=admitted - 1).status == 410, "the trimming")
        return api

    assert trim_through(admitted).read("/v1/events", after=0)["items"] == remembered

    def is_forgotten():
        trim_through(admitted + 2)
        return postgres.execute(database, "SELECT count(*) FROM renewed_documents") == "0"

    eventually(is_forgotten, "the replaced document to be trimmed too")
