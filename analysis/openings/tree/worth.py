"""What games say of a position's worth, and of the size of the step by which a turn changes it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

_SIZES = (0.01, 0.03, 0.06, 0.12, 0.25)  # that a step may have, as standard deviations
FIRST_SHARES: Sequence[float] = (0.2, 0.3, 0.25, 0.17, 0.08)  # how likely each is before any game is played
_FIRST_WEIGHT = 2  # that guess counts as much as so many positions
_PASSES = 20


class Worth(NamedTuple):
    """A normal distribution for a seat's score. Its `weight` is one over its variance, and 0 if nothing is known."""

    mean: float = 0.0
    weight: float = 0.0

    def join(self, other: Worth, sign: int = 1) -> Worth:
        """With independent evidence added, or taken out again."""
        weight = self.weight + sign * other.weight
        return Worth((self.mean * self.weight + sign * other.mean * other.weight) / (weight or 1), weight)

    def moved(self, by: float) -> Worth:
        return Worth(self.mean + by, self.weight)

    def blurred(self, variance: float) -> Worth:
        return Worth(self.mean, self.weight / (1 + self.weight * variance))

    @property
    def error(self) -> float:
        return self.weight**-0.5


FIRST_TOLL = Worth(0.0, 0.1**-2)


def step_fits(here: Worth, turns: Sequence[Worth]) -> list[float]:
    """For each size of step, how well it explains a position's own games and those after its turns: a likelihood."""
    fits = []
    for size in _SIZES:
        seen = [worth for worth in (here, *(turn.blurred(size**2) for turn in turns)) if worth.weight]
        weight = sum(worth.weight for worth in seen) or 1
        centre = sum(worth.mean * worth.weight for worth in seen) / weight
        fits.append((sum(math.log(w) - w * (mean - centre) ** 2 for mean, w in seen) - math.log(weight)) / 2)
    best = max(fits)
    return [math.exp(fit - best) for fit in fits]


def step_variance(shares: Sequence[float], fits: Sequence[float]) -> float:
    return sum(size**2 * chance for size, chance in zip(_SIZES, _chances(shares, fits), strict=True))


def learnt_shares(positions: Sequence[Sequence[float]]) -> Sequence[float]:
    """How common each size is among positions with these fits, by expectation and maximisation."""
    shares, first = FIRST_SHARES, [_FIRST_WEIGHT * share for share in FIRST_SHARES]
    for _ in range(_PASSES):
        counts = zip(first, *(_chances(shares, fits) for fits in positions), strict=True)
        shares = [sum(count) / (_FIRST_WEIGHT + len(positions)) for count in counts]
    return shares


def _chances(shares: Sequence[float], fits: Sequence[float]) -> list[float]:
    odds = [share * fit for share, fit in zip(shares, fits, strict=True)]
    total = sum(odds)
    return [each / total for each in odds]
