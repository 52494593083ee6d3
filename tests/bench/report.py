"""A month's report over a million ended allocations, beside a plain sum over the same rows."""

import statistics
import subprocess
import time

from loaded_server import running

ROWS = 1_000_000
JANUARY, MONTH = 1_767_225_600_000, 31 * 86_400_000
FILL = f"""
INSERT INTO usage_stretches
SELECT 1, ended - (random() * random() * 4e7)::bigint, ended, (1 + n % 8) * 1e9,
       (random() * 1e6)::bigint, NULL, 'team-' || team, 'pool-' || (team + n % 2) % 20,
       'user-' || team || '-' || n % 5, '{{"project": "maps"}}'
FROM (SELECT n, {JANUARY} + n * {MONTH // ROWS}::bigint AS ended, (random() * 999)::int AS team
      FROM generate_series(1, {ROWS}) n) AS made;
INSERT INTO usage_terms SELECT DISTINCT 1, {JANUARY}, node_pool, team, 8e9 FROM usage_stretches;
INSERT INTO usage_terms SELECT DISTINCT 1, {JANUARY}, node_pool, NULL, 2e6 FROM usage_stretches
"""
PLAIN_SUM = f"""
SELECT team, sum((ended - greatest(started, {JANUARY})) * (gpus / 1000000000)) FROM usage_stretches
WHERE ended >= {JANUARY} AND started < {JANUARY + MONTH} GROUP BY team
"""


def timed(call):
    start = time.perf_counter()
    result = call()
    return time.perf_counter() - start, result


def main():
    with running("--usage-days", "100000") as server:

        def sql(text):
            command = ["psql", "-XAtq", "-h", server.socket_folder, "-U", "allot", "postgres", "-c", text]
            return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

        sql(FILL)
        while not sql(f"SELECT 1 FROM usage_days_summed WHERE until >= {JANUARY + MONTH}"):
            time.sleep(1)
        # The months since then are empty, and adding them up would only be noise.
        sql(f"UPDATE usage_days_summed SET until = {JANUARY * 2}")
        sql("VACUUM ANALYZE")
        for query in (
            "groupBy=team",
            "groupBy=team&step=1d",
            f"from={JANUARY + 1}",
            "groupBy=user,label:project",
        ):
            turns = []
            for _ in range(5):
                plain, sums = timed(lambda: sql(PLAIN_SUM))
                ours, report = timed(
                    lambda: server.call(
                        "GET",
                        f"/v1/usage/history?to=2026-02&{query}"
                        + ("" if "from" in query else "&from=2026-01"),
                    )
                )
                expected = sum(int(line.split("|")[1]) for line in sums.splitlines()) / 3.6e6
                assert abs(sum(row["gpuHours"] for row in report["items"]) / expected - 1) < 1e-6
                turns.append((ours, plain, ours / plain))
            ours, plain, ratio = map(statistics.median, zip(*turns))
            print(f"{query}: {ours:.2f} s beside {plain:.2f} s, {ratio:.1f} times")


if __name__ == "__main__":
    main()
