"""A row of the table: allot and a peer measured in turns, and the ratio of each turn."""

import statistics
from dataclasses import dataclass

HEADING = "| Work | allot | Beside | Its figure | Ratio (spread) | Target | |\n|---|---|---|---|---|---|---|"


def take_turns(count, *sides):
    """A list of figures for each side. The order alternates, so that none always runs on another's heels."""
    figures = {side: [] for side in sides}
    for turn in range(count):
        for side in reversed(sides) if turn % 2 else sides:
            figures[side].append(side())
    return list(figures.values())


def per_second(rate):
    return f"{float(f'{rate:.3g}'):,.0f}/s"


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


def mebibytes(size):
    return f"{size:.0f} MiB"


@dataclass
class Row:
    """Without a peer, the target is for allot's own figure."""

    work: str
    ours: list
    beside: str
    theirs: list
    unit: callable
    at_least: float = None
    at_most: float = None

    def __str__(self):
        judged = [ours / theirs for ours, theirs in zip(self.ours, self.theirs)] or self.ours
        median = statistics.median(judged)
        met = median >= self.at_least if self.at_least else median <= self.at_most
        target = f"≥ {self.at_least}" if self.at_least else f"≤ {self.at_most}"
        cells = [self.work, self.unit(statistics.median(self.ours)), self.beside]
        if self.theirs:
            ratio = f"{median:.2f} ({min(judged):.2f} to {max(judged):.2f})"
            cells += [self.unit(statistics.median(self.theirs)), ratio, target]
        else:
            cells += ["", "", f"≤ {self.unit(self.at_most)}"]
        return f"| {' | '.join(cells)} | {'met' if met else 'MISSED'} |"
