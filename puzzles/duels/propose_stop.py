"""Making a `stop` puzzle: widen the attacker's way until just one defence is left."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import islice

from analysis.defence.effort import Effort
from analysis.defence.means import Cells
from analysis.defence.replies import Reply
from analysis.defence.stopping import Stops, win_in_one
from analysis.game.allowances import COLOURS
from analysis.game.board import Board
from analysis.game.position import Position
from puzzles.aims import Aim
from puzzles.duels.duel import Duel, close_gaps
from puzzles.propose.sketch import sketches

_DRAFTS = 3
_STEPS = 10
_GROWING = 0.6
_FEWEST_CELLS = 2  # to fill the one cell that the opponent lacks is no puzzle


def stop_positions(board: Board, players: int, colour: str, rng: random.Random, effort: Effort) -> Iterator[Position]:
    attacker = COLOURS[(COLOURS.index(colour) + 1) % players]
    aim = Aim(1, rng.choice(("easy", "easy", "medium", "hard")), (), attacker)
    for draft in islice(sketches(board, players, aim, rng), _DRAFTS):
        close_gaps(draft, leave=rng.choice((1, 2, 2, 3)))
        duel = Duel(draft, crossed=len(draft.network - draft.own) == 1 or rng.random() < 0.5)
        start = duel.position(colour)
        if not start.winner and not win_in_one(start) and (position := _down_to_one_defence(duel, effort)):
            yield position


def _down_to_one_defence(duel: Duel, effort: Effort) -> Position | None:
    duels: Iterator[Duel] = iter([duel])
    wins: list[Reply] = []
    for _ in range(_STEPS):
        for duel in duels:
            # A wider way keeps the old wins. This only steers: the proof starts afresh.
            stops = Stops(duel.position(duel.defender), effort)
            stops.wins += [win._replace(cells=win.cells - duel.draft.own) for win in wins]
            if stop := stops.smallest():
                break
        else:
            return None
        wins = stops.wins
        if (rival := stops.rival(stop.filled)) is None:
            if _is_worth_finding(stops.position, stop.filled):
                return stops.position if duel.is_fair else None
            rival = stop
        duels = duel.wider(rival.filled, _GROWING)
    return None


def _is_worth_finding(position: Position, answer: Cells) -> bool:
    return len(answer) >= _FEWEST_CELLS or not answer.isdisjoint(position.occupied)
