"""The boards, seats and rules that the network learns from."""

from __future__ import annotations

import math
from contextlib import suppress
from functools import cache, partial
from random import Random
from typing import NamedTuple

from analysis.errors import DefectsError
from analysis.game.board import Board
from analysis.game.cells import HOLE, cell_name
from analysis.game.position import Position
from analysis.game.rules import Rules


class Setting(NamedTuple):
    board: str | int  # a name, or the seed of an invented board
    players: int
    rules: tuple[tuple[str, int], ...] = ()


# How often each is played. The small boards are cheap, and the other rules keep the weights from fitting only one game.
SETTINGS = {
    Setting("pocket", 2): 90,
    Setting("standard", 2): 22,
    Setting("standard", 3): 8,
    Setting("standard", 4): 5,
    Setting("pocket", 3): 16,
    Setting("pocket", 4): 1,
    Setting("pocket", 4, (("anthills", 5),)): 8,
    Setting("junior", 2): 14,
    Setting("junior", 3): 8,
    Setting("starter", 2): 30,
    Setting("starter", 3): 4,
    Setting("starter", 4): 2,
    Setting("standard", 2, (("anthills", 5),)): 1,
    Setting("pocket", 2, (("moves", 0),)): 4,
    Setting("pocket", 2, (("ants", 28),)): 2,
    Setting("pocket", 2, (("anthills", 4), ("crossings", 0))): 3,
    Setting("pocket", 2, (("placements", 2), ("moves", 1), ("crossings", 2))): 3,
    Setting("junior", 2, (("placements", 1), ("anthills", 3))): 4,
    **{Setting(seed, 2 + (seed % 8 == 0)): 1 for seed in range(48)},
}
CROWDS = {
    Setting("standard", 3): 18,
    Setting("standard", 4): 30,
    Setting("pocket", 3): 16,
    Setting("pocket", 4): 1,
    Setting("pocket", 4, (("anthills", 5),)): 14,
    Setting("junior", 3): 6,
    Setting("starter", 3): 4,
    Setting("starter", 4): 2,
    **{Setting(seed, 3 + (seed % 2 == 0)): 1 for seed in range(16)},
}


@cache
def start_of(setting: Setting) -> Position:
    board = Board.load(setting.board) if isinstance(setting.board, str) else _invented(Random(setting.board))
    return Position.start(board.with_rules(**dict(setting.rules)), setting.players)


def _invented(rng: Random) -> Board:
    """As a user might draw it: of any small size, with holes, and with rules of its own."""
    while True:
        rows, holes = rng.randint(4, 11), rng.choice((0, 0, 0.1))
        columns = rows + rng.randint(0, 3)
        lines = [[(row, column) for column in range(1, columns + 1)] for row in range(1, rows + 1)]
        places = [place for line in lines for place in line]
        capitals = rng.sample(places, rng.randint(3, min(9, rows)))
        land = {place: min(capitals, key=partial(math.dist, place)) for place in places if rng.random() >= holes}
        digits = {place: str(1 + capitals.index(capital)) for place, capital in land.items()}
        grid = tuple("".join(digits.get(place, HOLE) for place in line) for line in lines)
        sites = frozenset(cell_name(*place) for place in rng.sample(list(land), len(land) // rng.randint(3, 6)))
        rules = Rules(
            anthills=rng.randint(2, min(7, len(capitals))),
            ants=rng.choice((2 * rows, 60)),
            placements=rng.randint(1, 3),
            moves=rng.randint(0, 3),
            crossings=rng.choice((0, 1, 1, 2)),
        )
        with suppress(DefectsError):
            return Board("invented", grid, sites, rules=rules)
