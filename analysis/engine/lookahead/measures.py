"""What the network is shown of a whole position. Work is measured in turns, so that it serves all boards and rules."""

from __future__ import annotations

from typing import Any

import numpy as np

from analysis.engine.lookahead.arena import NEW, Arena
from analysis.engine.lookahead.routes import NEVER, is_shut_in, wins_next
from analysis.engine.lookahead.table import FAR
from analysis.engine.lookahead.weights import OF_A_COLOUR, OF_THE_GAME
from analysis.toolbox.compiled import compiled_in_place


@compiled_in_place
def measure(arena: Arena, node: int, viewer: int) -> None:
    """It also ranks the seats: the viewer, and then its rivals by how near they are to a win."""
    rules, here, turn, sides = arena.rules[0], arena.tree.nodes[node], arena.draft.turn[0], arena.tree.sides[node]
    seats, measures, pace = arena.look.seats, arena.look.measures, 1.0 * (rules.placements + rules.moves)
    for wait in range(rules.players):
        seat, rank = (viewer + wait) % rules.players, wait
        while rank > 1 and _distance(sides[seat]) < _distance(sides[seats[rank - 1]]):
            seats[rank], rank = seats[rank - 1], rank - 1
        seats[rank] = seat
    game = (
        1.0,
        1.0 * (rules.players > 2),
        1.0 * (rules.players > 3),
        2 * rules.moves / pace - 1,
        _soft(pace - 6, 4.0),
        (rules.anthills - 7) / 4,
        _soft(arena.grid.cells, 250.0) - 1,
        1.0 * (here.round == 1),
        1.0 * (turn.filled > 0),
        2 * turn.filled / pace,
        1.0 * turn.hills_placed,
        1.0 * turn.hills_moved,
    )
    for number in range(OF_THE_GAME):
        measures[number] = game[number]
    for rank in range(rules.players):
        seat = seats[rank]
        _measure_colour(
            sides[seat], arena.tree.gaps[node, seat], rules, here, seat, measures[OF_THE_GAME + rank * OF_A_COLOUR :]
        )


@compiled_in_place
def _distance(side: Any) -> int:
    return side.cost + 2 * NEW * side.turns + FAR * (not wins_next(side))


@compiled_in_place
def _soft(number: float, half: float) -> float:
    """From 0 towards 2 as the number grows; it is 1 at `half`."""
    return 2 * number / (abs(number) + half)


@compiled_in_place
def _measure_colour(side: Any, gaps: Any, rules: Any, here: Any, seat: int, measures: np.ndarray) -> None:
    pace, crossings = rules.placements + rules.moves, min(side.crossings_left, side.ants_left)
    short = middle = long = dangers = worst = 0.0
    for number in range(side.gaps):
        gap = gaps[number]
        if number and gap.path != gaps[number - 1].path:
            dangers, worst = dangers + worst, 0.0
        worst = max(worst, gap.harm[min(gap.length, (pace + 1) // 2) - 1] / NEW)
        short = max(short, gap.harm[min(gap.length, (pace + 2) // 3) - 1] / NEW)
        middle, long = max(middle, worst), max(long, gap.harm[min(gap.length, pace) - 1] / NEW)
    open_paths = 0.0
    for path in range(len(side.path_gaps)):
        open_paths += side.path_gaps[path] > 0
    extra = (rules.first_round[seat] - rules.placements) * (here.round + (seat < here.mover) == 1)
    spare, to_fill = 1.0 * side.spare * (rules.moves > 0), 1.0 * (side.new_ants + side.new_hills - extra)
    to_place = (side.new_ants + side.hills_left - spare - extra) / rules.placements
    wait = (seat - here.mover + rules.players) % rules.players
    values = (
        _soft(1.0 * side.turns, 4.0) - 1,
        1.0 * wins_next(side),
        1.0 * (side.turns == 2),
        1.0 * (side.turns == 3),
        1.0 * (side.turns == NEVER),
        1.0 * is_shut_in(side),
        _soft(side.cost / NEW / pace, 3.0) - 1,
        _soft(to_fill / pace, 2.0) - 1,
        min(10.0, to_fill / pace) / 2 - 1,
        _soft(to_fill - rules.placements - min(rules.moves, spare), 3.0) - 1,
        _soft(to_place, 4.0) - 1,
        max(-2.0, min(20.0, to_place)) / 4 - 1,
        side.hills_left / 3 - 1,
        1.0 * (side.hills_left == 0),
        1.0 * (side.hills_left == 1),
        min(3, side.new_hills - side.hills_left) / 2,
        1.0 * min(2, side.crossings),
        1.0 * min(2, max(0, crossings - side.crossings)),
        1.0 * min(2, max(0, side.crossings - crossings)),
        _soft(short, pace / 2) - 0.5,
        _soft(middle, pace / 2) - 1,
        _soft(long, pace / 2) - 1,
        _soft(dangers + worst, 2.0 * pace) - 1,
        _soft(open_paths, 4.0) - 1,
        _soft(side.other_goal / NEW, 3.0) - 1,
        _soft(spare, 1.0 * pace) - 0.5,
        _soft(1.0 * side.kept, 3.0 * pace) - 0.5,
        max(-3.0, min(3.0, (side.ants_left + spare - side.new_ants) / (2 * pace))) / 2 - 1.5,
        _soft(1.0 * pace, 1.0 * side.ants_left + 1e-9) / 2,
        1.0 * (wait > 1),
        1.0 * (wait > 2),
        1.0 * (rules.players > 2) * (wait == 0),
    )
    for number in range(OF_A_COLOUR):
        measures[number] = values[number]
