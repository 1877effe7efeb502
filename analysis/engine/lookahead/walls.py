"""Where a route is weak: for each of its gaps, the few cells that make it dearer, as far as the table can tell."""

from __future__ import annotations

from typing import Any

import numpy as np

from analysis.engine.lookahead.arena import LONGEST_WALL, MOST_PATHS, NEW, NONE, Arena
from analysis.engine.lookahead.table import FAR, Grid, spread
from analysis.steiner.capped.lanes import LANES, below, capped_plus, first_lane, lesser, load, same, store
from analysis.toolbox.compiled import compiled_in_place

MOST_SLACK = 16 * NEW


@compiled_in_place
def find_walls(arena: Arena, node: int, seat: int, paths: int, cost: int, most_harm: int) -> None:
    """Spread the far side of each path too. The two sides of a path then price the network through any cell."""
    grid, table, tree, scratch = arena.grid, arena.table, arena.tree, arena.scratch
    rows, width, side = table.rows, len(table.price), tree.sides[node, seat]
    slack, far_row = tree.slack[node, seat], len(rows) - LANES
    _seed_far_sides(arena, side.goal, paths)
    spread(grid, table, far_row, scratch.beyond[:paths])

    through = far_row + MOST_PATHS
    for first in range(0, width, LANES):
        best = same(FAR)
        for path in range(paths):
            near_side = load(rows, grid.row_of[scratch.paths[path].subset] * width + first)
            best = lesser(best, capped_plus(near_side, load(rows, (far_row + path) * width + first)))
        store(rows, through * width + first, best)
    for cell in range(grid.cells):
        slack[cell] = max(-MOST_SLACK, min(MOST_SLACK, np.int64(rows[through, cell]) + NEW - cost))
    side.other_goal = MOST_SLACK
    for site in grid.sites:
        slack[site] = slack[site] if side.goal >> grid.territory[site] & 1 else MOST_SLACK
    for goal in range(len(grid.goals)):
        if grid.goals[goal] != side.goal and scratch.goal_costs[goal] < FAR:
            more = scratch.goal_costs[goal] = _least(rows[len(grid.subsets) + goal]) - cost
            side.other_goal = min(side.other_goal, more)
            for site in grid.sites:
                if (grid.goals[goal] & ~side.goal) >> grid.territory[site] & 1:
                    slack[site] = min(slack[site], more)

    for path in range(paths):
        subset = scratch.paths[path].subset
        cap = most_harm
        for goal in range(len(grid.goals)):  # no wall does more harm than a change to a goal without this branch
            cap = cap if grid.goals[goal] & subset else max(0, min(cap, scratch.goal_costs[goal]))
        for number in range(side.gaps if side.path_gaps[path] else 0):
            gap = tree.gaps[node, seat, number]
            if gap.path != path:
                continue
            cell, gap.length = gap.wall[0], 0
            if grid.territory[cell] >= 0:
                gap.length, gap.harm[0] = 1, cap
                for site in grid.sites:
                    if site != cell and grid.territory[site] == grid.territory[cell] and table.price[site] < FAR:
                        gap.harm[0] = max(0, min(gap.harm[0], slack[site]))
                continue
            one, other = grid.row_of[subset], far_row + path
            for _ in range(2):
                _ring(grid, rows, table.price, scratch.ring, side.goal, cell, one, other, cost + cap)
                _keep_if_better(grid, tree.cells[node], scratch.ring, gap, cost)
                one, other = other, one


@compiled_in_place
def _seed_far_sides(arena: Arena, goal: int, paths: int) -> None:
    """Each is the rest of the route as it lies, or any two rows of the table that make up its territories."""
    grid, rows, price, scratch = arena.grid, arena.table.rows, arena.table.price, arena.scratch
    width, far_row = len(price), len(rows) - LANES
    for path in range(paths):
        beyond = scratch.beyond[path] = goal ^ scratch.paths[path].subset
        here, known = (far_row + path) * width, grid.row_of[beyond]
        for first in range(0, width, LANES):
            store(rows, here + first, same(FAR) if known == NONE else load(rows, known * width + first))
        part = beyond if known == NONE else 0
        while part:
            one, other = grid.row_of[part], grid.row_of[beyond ^ part]
            for first in range(0, width if 0 <= one < other < grid.spreading else 0, LANES):
                both = capped_plus(load(rows, one * width + first), load(rows, other * width + first))
                store(rows, here + first, lesser(load(rows, here + first), both))
            part = (part - 1) & beyond
    for cell in range(grid.cells):
        for path in range(paths if scratch.under[cell] else 0):
            if scratch.under[cell] & scratch.beyond[path] and grid.row_of[scratch.beyond[path]] == NONE:
                rows[far_row + path, cell] = min(rows[far_row + path, cell], scratch.paths[path].rest - price[cell])


@compiled_in_place
def _least(row: np.ndarray) -> int:
    least = np.int16(FAR)
    for cell in range(len(row)):
        least = min(least, row[cell])
    return int(least)


@compiled_in_place
def _ring(
    grid: Grid, rows: Any, price: Any, ring: Any, goal: int, cell: int, one: int, other: int, dearest: int
) -> None:
    """Any way round `cell` passes a cell that is as far from the side `one`. List those, the cheapest way first."""
    width, level = len(price), same(np.int64(rows[one, cell]) + 1)
    for place in range(LONGEST_WALL):
        ring[0, place], ring[1, place] = NONE, min(FAR, dearest)
    for first in range(0, width, LANES):
        before = load(rows, one * width + first)
        after = capped_plus(before, load(price, first))
        cheap = below(capped_plus(after, load(rows, other * width + first)), same(ring[1, LONGEST_WALL - 1]))
        lanes = below(before, level) & ~below(after, level) & cheap
        while lanes:
            way, lanes = first + first_lane(lanes), lanes & lanes - 1
            if way != cell and (grid.territory[way] < 0 or goal >> grid.territory[way] & 1):
                cost, place = np.int64(rows[one, way]) + price[way] + rows[other, way], LONGEST_WALL
                while place and cost < ring[1, place - 1]:
                    ring[0, place], ring[1, place] = ring[0, place - 1], ring[1, place - 1]
                    place -= 1
                ring[0, place], ring[1, place] = way, cost


@compiled_in_place
def _keep_if_better(grid: Grid, cells: np.ndarray, ring: np.ndarray, gap: Any, cost: int) -> None:
    """A wall closes the ring's cells in order, up to the first on which no ant can go."""
    length = 1
    while length < LONGEST_WALL and ring[0, length - 1] != NONE:
        if cells[ring[0, length - 1]] or grid.territory[ring[0, length - 1]] >= 0:
            break
        length += 1
    lead = 0
    for place in range(LONGEST_WALL if gap.length else 0):
        lead += ring[1, min(place, length - 1)] - cost - gap.harm[min(place, gap.length - 1)]
    if lead >= 0:
        gap.length = length
        for place in range(length):
            gap.harm[place] = max(0, ring[1, place] - cost)
            if place:
                gap.wall[place] = ring[0, place - 1]
