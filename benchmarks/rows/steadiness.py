"""Whether level 3 says the same again: with another seed, and from the other side. Nothing is tuned on these cases."""

from __future__ import annotations

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from benchmarks.release import TODAY
from benchmarks.row import Row
from benchmarks.rows.engine import SELF_PLAY

if TYPE_CHECKING:
    from analysis.engine.advice import RatedTurn
    from analysis.game.position import Position
    from benchmarks.ladder import Played

ORDER = 85.4
CASES = TODAY / "tests" / "cases" / "engine-positions.jsonl"
SEEDS = (0, 1, 2)
MOST_WOBBLE, MOST_BIAS, LEAST_TAKEN, HELD = 0.15, 0.015, 0.95, (0.85, 0.95)
OPENING_ROUNDS = 3


class Rerun(NamedTuple):
    """The best turn of each seed, and the first one's chance by a fresh search of the position after it."""

    turns: list[RatedTurn]
    afterwards: float

    @classmethod
    def of(cls, position: Position, level: int, seeds: Sequence[int]) -> Rerun:
        from analysis.engine.advice import analyse, chances

        turns = [analyse(position, level, 1, seed).turns[0] for seed in seeds]
        return cls(turns, chances(position.play(turns[0].turn), level, seeds[0])[position.to_move])


def run() -> list[Row]:
    from analysis.game.position import Position
    from analysis.solvers.defence.judging import forces
    from benchmarks.ladder import games

    cases = [json.loads(line) for line in CASES.read_text("utf-8").splitlines()]
    positions = [Position.from_dict(case["position"]) for case in cases]
    reruns = [Rerun.of(position, 3, SEEDS) for position in positions]
    taken = [
        forces(position, rated.turn)
        for case, position, rerun in zip(cases, positions, reruns, strict=True)
        for rated in (rerun.turns if "key" in case else ())
    ]
    played = [game for (board, seats), n in SELF_PLAY.items() if seats == 2 for game in games(board, (3, 3), n)]
    return [*wobble(reruns), held(reruns), wins_taken(taken), bias(played)]


def wobble(reruns: Sequence[Rerun]) -> list[Row]:
    chances = np.array([[rated.chance for rated in rerun.turns] for rerun in reruns])
    estimates = np.array([rerun.turns[0].chance for rerun in reruns if not rerun.turns[0].proven])
    note = f"The estimates lie {100 * abs(estimates - 0.5).mean():.0f} points from 50% on average."
    found = {
        f"{len(SEEDS)} seeds": np.ptp(chances, axis=1),
        "the best reply": abs(chances[:, 0] - [rerun.afterwards for rerun in reruns]),
    }
    rows = []
    for beside, changes in found.items():
        half, most = np.quantile(changes, [0.5, 0.9])
        result = f"at most {100 * most:.0f} points in nine cases of ten, and {100 * half:.0f} in the median"
        work, target = f"Level 3's chance in {len(reruns)} positions", f"{100 * MOST_WOBBLE:.0f} in nine cases of ten"
        row = Row(work, beside, target, result, bool(most <= MOST_WOBBLE), notes=[note])
        rows.append(row.in_manual(f"How much level 3's chance changes with {beside}"))
    return rows


def held(reruns: Sequence[Rerun]) -> Row:
    inside = [one.turns[0].low <= one.afterwards <= one.turns[0].high for one in reruns if not one.turns[0].proven]
    share, work = sum(inside) / len(inside), f"`low` and `high` of {len(inside)} estimates of level 3"
    return Row(work, "a fresh search", "hold it in 85% to 95%", f"hold it in {share:.0%}", HELD[0] <= share <= HELD[1])


def wins_taken(taken: Sequence[bool]) -> Row:
    share, work = sum(taken) / len(taken), f"Level 3 with a forced win in two, {len(taken)} tries"
    return Row(work, "the exact search", f"takes {LEAST_TAKEN:.0%}", f"takes {share:.0%}", share >= LEAST_TAKEN)


def bias(played: Sequence[Played]) -> Row:
    """A search that favours neither side gives a turn and the reply to it chances that add up to 1."""
    excess = [[one + reply - 1 for one, reply in pairwise(game.promises)] for game in played]
    early, whole = (np.concatenate([one[:end] for one in excess]).mean() for end in (2 * OPENING_ROUNDS, None))
    work = f"The best turn's chance and the reply's, less 1, in {len(played)} games of level 3"
    result = f"{100 * early:+.1f} points in openings, and {100 * whole:+.1f} over whole games"
    return Row(work, "0", f"within {100 * MOST_BIAS:g} points", result, bool(max(abs(early), abs(whole)) <= MOST_BIAS))
