"""What the network is shown of each cell: for each colour, a few small numbers that each pick a row of weights.

Nothing here says what is good. No mark has a direction, so a mirror image gets the same marks.
"""

from __future__ import annotations

from itertools import product

import numpy as np

from analysis.engine.lookahead.arena import COVERED, NEW, NONE, Arena
from analysis.engine.lookahead.table import SIDES
from analysis.engine.lookahead.walls import MOST_SLACK
from analysis.toolbox.compiled import compiled_in_place

_PIECE, _SLACK, _NEIGHBOURS, _GAP, _BEST_WALL, _WHOLE_WALL = range(6)
_FREE, _OWN, _CLOSED = range(3)


def _neighbourhoods() -> np.ndarray:
    """For six neighbours as the digits of a number, which of the 92 ways to surround a cell they are."""
    rings = product(range(3), repeat=SIDES)
    least = [min(way[n:] + way[:n] for way in (ring, ring[::-1]) for n in range(SIDES)) for ring in rings]
    return np.unique(least, axis=0, return_inverse=True)[1].ravel().astype(np.uint8)


_NEIGHBOURHOODS = _neighbourhoods()
_SLACK_STEPS = NEW * np.array(
    [-9, -6.5, -5, -4, -3, -2, -1.2, -0.6, -0.01, 0, 0.3, 0.7, 1, 1.5, 2, 3, 4, 5, 6.5, 9, 15]
)
_SLACK_GRADES = np.searchsorted(_SLACK_STEPS, np.arange(-MOST_SLACK, MOST_SLACK + 1)).astype(np.uint8)
_HARM_STEPS = NEW * np.array([0, 0.5, 1, 1.5, 2, 3, 4, 5, 6])
_HARM_GRADES = np.searchsorted(_HARM_STEPS, np.arange(MOST_SLACK + 1)).astype(np.uint8)
_HARMS = len(_HARM_STEPS) + 1


@compiled_in_place
def mark_cells(arena: Arena, node: int, rank: int) -> None:
    grid, tree, marks, seat = arena.grid, arena.tree, arena.look.marks, arena.look.seats[rank]
    cells, side, slack, on_route = (
        tree.cells[node],
        tree.sides[node, seat],
        tree.slack[node, seat],
        tree.on_route[node, seat],
    )
    kinds = rates = arena.scratch.under  # it is free between two surveys
    for cell in range(grid.cells):
        kinds[cell] = _OWN if cells[cell] >> seat & 1 else _CLOSED if cells[cell] else _FREE
    kinds[grid.cells] = _CLOSED
    for cell in range(grid.cells):
        ring, stack = 0, cells[cell] >> COVERED
        for way in range(SIDES):
            ring = 3 * ring + kinds[np.uint32(grid.near[cell, way])]
        marks[cell, rank, _PIECE] = kinds[cell] + 3 * ((stack > 0) + (stack >> seat & 1)) + 9 * on_route[cell]
        marks[cell, rank, _SLACK] = 3 * _SLACK_GRADES[np.uint32(slack[cell] + MOST_SLACK)] + kinds[cell]
        marks[cell, rank, _NEIGHBOURS] = _NEIGHBOURHOODS[np.uint32(ring)]
        marks[cell, rank, _GAP] = marks[cell, rank, _BEST_WALL] = marks[cell, rank, _WHOLE_WALL] = 0
    for site in grid.sites:
        territory = grid.territory[site]
        marks[site, rank, _PIECE] += 18 * (1 + (side.hill[territory] != NONE) + 2 * (side.goal >> territory & 1))

    rates[:] = 0
    for number in range(side.gaps):
        gap, danger = tree.gaps[node, seat, number], 0
        for last in range(gap.length):
            harm = min(MOST_SLACK, int(gap.harm[last]))
            if harm > (gap.harm[last - 1] if last else 0):
                rate, mark = 4 * harm // (last + 1), 8 * _HARM_GRADES[harm] + 7 - last
                danger = max(danger, rate // 4)
                for place in range(last + 1):
                    cell = gap.wall[place]
                    marks[cell, rank, _WHOLE_WALL] = max(marks[cell, rank, _WHOLE_WALL], mark)
                    if rate > rates[cell]:
                        rates[cell], marks[cell, rank, _BEST_WALL] = rate, mark
        marks[gap.wall[0], rank, _GAP] = _HARMS * min(8, side.path_gaps[gap.path]) + _HARM_GRADES[danger]
