"""What a scheduler does to the large fleet. Each method is one turn, and leaves the fleet as it found it."""

import json
import statistics
import uuid
from collections import Counter

from bench_programs import http_load, step
from large_fleet import SCHEDULER_TOKEN

SECONDS = 2
BURST = 2500
BURSTS = 4
ALIVE_IN_CHURN = 500


class Workloads:
    def __init__(self, fleet):
        self.fleet = fleet
        self.questions = fleet.questions(BURST * BURSTS)
        self.outcomes = Counter(answer["outcome"] for _, answer in self.questions)
        texts = (json.dumps(answer, separators=(",", ":")) for _, answer in self.questions)
        self.answer_bytes = round(statistics.mean(map(len, texts)))

    @property
    def port(self):
        return self.fleet.server.port

    def evaluation_steps(self, expected=None):
        """Each expects the reason that was given before, unless it is told some other text."""
        return [
            step("POST", "/v1/evaluate", SCHEDULER_TOKEN, request, 200, expected or answer["reason"])
            for request, answer in self.questions
        ]

    def evaluate(self):
        return http_load(self.port, self.evaluation_steps(), seconds=SECONDS)

    def jobs(self, questions):
        """For each, the step that asks for it and the one that releases it, unless it is rejected."""
        for request, answer in questions:
            name = f"job-{uuid.uuid4().hex[:12]}"
            body = request | {"name": name, "labels": {"app": "training"}}
            if answer["outcome"] == "REJECT":
                yield step("POST", "/v1/allocations", SCHEDULER_TOKEN, body, 409, "REJECT"), ""
            else:
                creation = step("POST", "/v1/allocations", SCHEDULER_TOKEN, body, 201, name)
                yield creation, step("DELETE", f"/v1/allocations/{name}", SCHEDULER_TOKEN, status=204)

    def book(self, questions, clients):
        """How many allocations were stored, and in how many seconds. Releasing them is not timed."""
        creations, releases = zip(*self.jobs(questions))
        seconds = http_load(self.port, creations, clients).seconds
        self.fleet.check_stored(count := sum(map(bool, releases)))
        http_load(self.port, releases)
        self.fleet.check_stored(0)
        return count, seconds

    def allocations_per_second(self):
        """Rejections take time, but do not count."""
        bursts = [self.book(self.questions[first:][:BURST], 64) for first in range(0, BURST * BURSTS, BURST)]
        counts, seconds = zip(*bursts)
        return sum(counts) / sum(seconds)

    def allocation_latency(self):
        stored = [(request, answer) for request, answer in self.questions if answer["outcome"] != "REJECT"]
        count, seconds = self.book(stored[:BURST], 1)
        return seconds / count

    def churn_steps(self, count):
        """About that many writes: each allocation is released after 500 later ones have been asked for."""
        questions = (self.questions * (count // len(self.questions) + 1))[: count // 2]
        creations, releases = zip(*self.jobs(questions))
        gap = ("",) * ALIVE_IN_CHURN
        return [each for pair in zip(creations + gap, gap + releases) for each in pair if each]
