"""Making a `stop` puzzle: widen the attacker's way until just one defence is left."""

from __future__ import annotations

import random
from collections.abc import Iterator

from analysis.defence.effort import Effort
from analysis.defence.stopping import Stops
from analysis.game.allowances import COLOURS
from analysis.game.board import Board
from analysis.game.position import Position
from puzzles.aims import Aim
from puzzles.duels.duel import Duel, close_gaps
from puzzles.propose.sketch import sketches

_STEPS = 10
_GROWING = 0.6


def stop_positions(board: Board, players: int, colour: str, rng: random.Random, effort: Effort) -> Iterator[Position]:
    attacker = COLOURS[(COLOURS.index(colour) + 1) % players]
    aim = Aim(1, rng.choice(("easy", "easy", "medium", "hard")), (), attacker)
    for draft in sketches(board, players, aim, rng):
        close_gaps(draft, leave=rng.choice((1, 2, 2, 3)))
        duel = Duel(draft, crossed=len(draft.network - draft.own) == 1 or rng.random() < 0.5)
        if not duel.position(colour).winner and (position := _down_to_one_defence(duel, effort)):
            yield position


def _down_to_one_defence(duel: Duel, effort: Effort) -> Position | None:
    duels: Iterator[Duel] = iter([duel])
    for _ in range(_STEPS):
        for duel in duels:
            stops = Stops(duel.position(duel.defender), effort)
            if stop := stops.smallest():
                break
        else:
            return None
        if (rival := stops.rival(stop.filled)) is None:
            return stops.position if duel.is_fair else None
        duels = duel.wider(rival.filled, _GROWING)
    return None
