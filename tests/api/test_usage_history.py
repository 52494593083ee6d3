"""GET /v1/usage/history, and `allot usage`."""

import csv
import io
import subprocess
import time
from datetime import datetime, timedelta

import pytest
from harness.fleets import ask, pool, spec, team, two_teams
from harness.paths import BINARY
from harness.server import environment
from harness.waiting import eventually

HISTORY = "/v1/usage/history"
HOUR = 3_600_000
JANUARY = 1_767_225_600_000


@pytest.fixture
def server(serve):
    return serve("--usage-days", "100000")


@pytest.fixture
def january(api, postgres, database):
    """On 1 January 2026 speech has 4 GPUs guaranteed, and the price goes from 2 to 3 at 02:00."""
    api.apply(*two_teams())
    stretches = [
        (-1, 3, 2, "NULL", "NULL", "alpha", '{"project": "=SUM(A1)"}'),
        (1, 4, 6, 90_000, 18 * HOUR, 'be"ta', "{}"),
    ]
    for started, ended, gpus, waited, lost, user, labels in stretches:
        values = f"{JANUARY + started * HOUR}, {JANUARY + ended * HOUR}, {gpus}e9, {waited}, {lost}"
        postgres.execute(
            database,
            f"INSERT INTO usage_stretches VALUES (1, {values}, 'speech', 'h100', '{user}', '{labels}')",
        )
    terms = "(1, 1, 'h100', 'speech', 4e9), (1, 1, 'h100', NULL, 2e6)"
    terms += f", (2, {JANUARY + 2 * HOUR}, 'h100', NULL, 3e6)"
    postgres.execute(database, f"INSERT INTO usage_terms VALUES {terms}")
    return lambda **query: api.get(HISTORY, **{"from": "2026-01-01", "to": "2026-01-02"} | query)


def columns(answer, *names):
    return [tuple(row.get(name) for name in names) for row in answer.expect(200)["items"]]


def test_a_day_adds_up(january):
    (row,) = january().expect(200)["items"]
    assert row == {
        "from": "2026-01-01T00:00:00.000Z",
        "to": "2026-01-02T00:00:00.000Z",
        "team": "speech",
        "gpuHours": 24,
        "ownGpuHours": 14,
        "borrowedGpuHours": 10,
        "guaranteedGpuHours": 96,
        "cost": 62,
        "admissions": 1,
        "meanWaitSeconds": 90,
        "maxWaitSeconds": 90,
        "preemptions": 1,
        "lostGpuHours": 18,
    }


def test_steps_groups_and_filters(january):
    assert columns(january(step="2h", to="2026-01-01T05:00:00+00:00"), "gpuHours", "guaranteedGpuHours") == [
        (10, 8),
        (14, 8),
        (0, 4),
    ]
    shares = ("user", "borrowedGpuHours", "guaranteedGpuHours")
    assert columns(january(groupBy="user"), *shares) == [("alpha", 2, None), ('be"ta', 8, None)]
    assert columns(january(user="alpha"), "team", "borrowedGpuHours") == [("speech", 2)]
    assert columns(january(groupBy="Pool, label:project"), "nodePool", "label", "gpuHours") == [
        ("h100", "", 18),
        ("h100", "=SUM(A1)", 6),
    ]
    assert columns(january(team="vision"), "team") == columns(january(cluster="europe"), "team") == []
    months = january(**{"from": JANUARY - 24 * HOUR, "to": "2026-02", "step": "month"})
    assert columns(months, "to", "gpuHours") == [
        ("2026-01-01T00:00:00.000Z", 2),
        ("2026-02-01T00:00:00.000Z", 24),
    ]


def test_a_group_has_the_guarantees_of_its_teams_and_not_its_own(api, january):
    api.apply(pool(gpus=16), team("research", 12), team("speech", 4, parent="research"))
    api.put("/v1/clusters/later", {}).expect(201)
    query = {"groupBy": "nodePool", "to": api.read("/v1/clusters/later")["createdAt"]}
    (of_group,) = columns(january(team="research", **query), "guaranteedGpuHours")
    assert [of_group] == columns(january(team="speech", **query), "guaranteedGpuHours")


def test_users_text_stays_text_in_csv(january):
    rows = list(csv.DictReader(io.StringIO(january(groupBy="user,label:project", format="csv").text)))
    assert [(row["user"], row["label"], row["gpuHours"]) for row in rows] == [
        ("alpha", "'=SUM(A1)", "6"),
        ('be"ta', "", "18"),
    ]


def test_an_edit_a_move_and_a_preemption_are_counted_from_their_own_times(api):
    api.apply(*two_teams())
    api.apply(
        pool(gpus=8, pricePerGpuHour=3600),
        {"kind": "Cluster", "name": "default", "preemptionGraceSeconds": 0},
    )
    api.allocate(ask("vision", 6, name="job", count=2, adopted=True, nodePools=["h100"]))
    api.patch("/v1/allocations/job", {"team": "speech", "count": 1}).expect(200)
    api.post("/v1/allocations", ask("vision", 4, name="lender", queue=True)).expect(201)
    api.put("/v1/clusters/later", {}).expect(201)
    times = {
        (event["name"], event["type"]): datetime.fromisoformat(event["time"])
        for event in api.read("/v1/events")["items"]
    }
    admitted, moved, preempted = (
        times["job", f"allocation.{verb}"] for verb in ("admitted", "updated", "preempted")
    )
    end = times["later", "cluster.created"] + timedelta(milliseconds=1)

    speech, vision = api.read(HISTORY, to=end.isoformat())["items"]
    assert speech["cost"] == pytest.approx(6 * (preempted - moved).total_seconds())
    assert vision["cost"] == pytest.approx(
        12 * (moved - admitted).total_seconds() + 4 * (end - preempted).total_seconds()
    )
    assert speech["lostGpuHours"] == pytest.approx(
        (12 * (moved - admitted) + 6 * (preempted - moved)).total_seconds() / 3600, abs=1e-6
    )
    assert [(row["admissions"], row["preemptions"]) for row in (speech, vision)] == [(0, 1), (1, 0)]


@pytest.mark.parametrize(
    "query, cause",
    [
        ({"from": "yesterday"}, "?from="),
        ({"to": "2026-13-01"}, "?to="),
        ({"from": "2026-02-01", "to": "2026-01-01"}, "must be before"),
        ({"from": "2001-01-01T10:00"}, "kept for 1100 days"),
        ({"team": "speech,vision"}, "one name"),
        ({"step": "0h"}, "?step="),
        ({"step": "1.5h"}, "?step="),
        ({"step": "1s"}, "more than 10000 steps"),
        ({"groupBy": "colour"}, "?groupBy="),
        ({"groupBy": "label:a,label:b"}, "one label"),
        ({"format": "xml"}, "?format="),
    ],
)
def test_a_bad_query_is_refused(unchanged_api, query, cause):
    assert cause in unchanged_api.get(HISTORY, **query).faults(400)[""]


def test_a_parameter_is_given_once(unchanged_api):
    link = unchanged_api.connect()
    link.request(
        "GET",
        f"{HISTORY}?groupBy=team&groupBy=user",
        headers={"Authorization": f"Bearer {unchanged_api.token}"},
    )
    assert b"given twice" in link.getresponse().read()


def test_too_many_rows_are_refused(january, postgres, database):
    postgres.execute(
        database,
        "INSERT INTO usage_terms SELECT 1, 1, 'h100', 'team-' || n, 1e9 FROM generate_series(1, 70) n",
    )
    assert "more than 100000 rows" in january(step="1m").faults(400)[""]
    assert len(january(step="1m", team="speech").text.split('"team"')) == 1441


def test_the_command_prints_a_table(api, january):
    settings = environment(ALLOT_URL=api.url, ALLOT_TOKEN=api.token)
    command = [BINARY, "usage", "--from", "2026-01-01", "--to", "2026-01-02", "--group-by", "user"]
    heading, first, _ = subprocess.run(
        command, env=settings, capture_output=True, text=True, check=True
    ).stdout.splitlines()
    assert (heading.split()[:4], first.split()[:4]) == (
        ["USER", "GPU-HOURS", "OWN", "BORROWED"],
        ["alpha", "6.00", "4.00", "2.00"],
    )


def test_only_the_configured_origins_may_call_from_a_page(serve):
    api = serve("--cors-origin", "https://grafana.example.com:443/").api

    def preflight(origin):
        link = api.connect()
        link.request("OPTIONS", HISTORY, headers={"Origin": origin, "Access-Control-Request-Method": "GET"})
        return link.getresponse()

    allowed, refused = preflight("https://grafana.example.com"), preflight("https://other.example.com")
    assert (allowed.status, refused.status) == (204, 403)
    assert "Authorization" in allowed.headers["Access-Control-Allow-Headers"]
    for origin, answer in (("https://grafana.example.com",) * 2, ("https://other.example.com", None)):
        assert api.get(HISTORY, headers={"Origin": origin}).headers["Access-Control-Allow-Origin"] == answer


def test_days_that_the_leader_has_added_up_give_the_same_report(server, january, postgres, database):
    from_stretches = january().expect(200)["items"]
    server.stop()
    postgres.execute(database, f"UPDATE usage_days_summed SET since = {JANUARY}, until = {JANUARY}")
    api = server.start()
    eventually(lambda: postgres.execute(database, "SELECT day FROM usage_days"), "the day to be added up")
    postgres.execute(database, "DELETE FROM usage_stretches")
    assert api.read(HISTORY, **{"from": "2026-01-01", "to": "2026-01-02"})["items"] == from_stretches


def test_a_groups_limit_includes_what_its_members_keep(api):
    keeping = {"strategy": "DontLend"}
    group = team("group", 6, lending={"borrowLimit": 50})
    api.apply(spec(), pool(gpus=12), group, team("speech", 4, lending=keeping, parent="group"))
    api.allocate(ask("speech", 4))
    [row] = api.read("/v1/usage", team="group")["items"]
    assert (row["used"], row["limit"]) == (4, 9)
    assert 'allot_quota_limit_gpus{node_pool="h100",team="group",group="true"} 9' in api.get("/metrics").text
    lowered = api.patch("/v1/team-quotas/group", {"resourceSharingConfig": keeping}, dryRun="true")
    [moved] = lowered.expect(200)["impact"]["quotas"]
    assert (moved["before"]["limit"]["gpu"], moved["after"]["limit"]["gpu"]) == (9, 6)


def test_a_report_with_too_much_text_is_refused(api, postgres, database):
    now = int(time.time() * 1000)
    postgres.execute(
        database,
        f"INSERT INTO usage_stretches SELECT 1, {now - 86400000}, {now}, 1e9, 0, NULL, 'a', 'p',"
        " repeat('u', 4000) || n FROM generate_series(1, 10) n",
    )
    query = {"from": now - 86400000, "groupBy": "user"}
    assert "32 MiB" in api.get("/v1/usage/history", step="1m", **query).faults(400)[""]
    assert len(api.read("/v1/usage/history", step="1d", to=now, **query)["items"]) == 10
