"""Which numbers of turns are worth a search. Those that are left out are proven to hold no win."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from analysis.game.allowances import PLACEMENTS
from analysis.game.position import Position
from analysis.ground import Ground, territory_bits
from analysis.steiner.budget import Budget, BudgetTrees, TableFull
from analysis.turns.handicap import Handicap
from analysis.turns.quota import ENOUGH_TURNS, first_round_extra
from analysis.turns.search import Search

_PATIENCE = 2  # searches above the floor before asking whether there is a win at all


def turns_to_try(position: Position, handicap: Handicap, at_least: int) -> Iterator[int]:
    """In rising order, for as long as the caller finds no win."""
    first = max(at_least, position.mover.hills_left)
    yield first
    floor: int | None = 0
    with suppress(TableFull):
        floor = _floor(position, handicap.extra_ants)
    if floor is None:
        return
    for tried, turns in enumerate(range(max(first + 1, floor), ENOUGH_TURNS + 1), 1):
        yield turns
        with suppress(TableFull):
            if tried == _PATIENCE and not Search(position, ENOUGH_TURNS, handicap).exists():
                return


def _floor(position: Position, extra_ants: int) -> int | None:
    """The turns that it takes to place what the smallest network lacks, were moves free. None: it has no room."""
    ground, mover = Ground(position), position.mover
    crossing, crossings = ground.crossing.astype(np.int64), position.crossings_left(position.to_move)
    pieces = Budget(ground.new_ant + ground.loose_ant + PLACEMENTS * crossing, 2 * PLACEMENTS * ENOUGH_TURNS)
    goals = tuple(map(territory_bits, position.board.goals(position.players)))
    usable = ground.own | ground.new_ant | ground.new_hill | ground.crossing
    smallest = BudgetTrees(ground.graph, usable, goals, [pieces, Budget(crossing, crossings, bounded=False)]).cheapest()
    if smallest is None:
        return None
    lacking = smallest[0] - int(ground.loose_ant.sum()) + mover.hills_left - extra_ants
    return -(-(lacking - first_round_extra(position)) // PLACEMENTS)
