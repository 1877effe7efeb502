"""A colour's route in a node of the tree: its cheapest network at the search's prices, and the turns that it takes."""

from __future__ import annotations

from typing import Any

import numpy as np

from analysis.engine.lookahead.arena import COVERED, NEW, NONE, Arena, roll
from analysis.engine.lookahead.table import FAR, SIDES, fill
from analysis.engine.lookahead.walls import MOST_SLACK, find_walls
from analysis.steiner.capped.lanes import LANES, below, first_lane, load, same
from analysis.toolbox.compiled import compiled_in_place

SHUT = 24 * NEW  # an ant that cannot be crossed may yet move away, so a side that is shut in still has a plan
NEVER = 99  # turns
_KEPT_WHEN_RICH, _KEPT_WHEN_POOR = 2, 9
_CROSSING = 13 * NEW // 2  # it takes a turn, so it is dearer than the longest detour that one turn builds
_SEALING = 8 * NEW  # what a wall counts for that leaves no way


@compiled_in_place
def survey(arena: Arena, node: int, seat: int) -> None:
    """Find the seat's route afresh."""
    grid, table, tree = arena.grid, arena.table, arena.tree
    side = tree.sides[node, seat]
    crossings = min(side.crossings_left, side.ants_left)
    # An ant that stays in the network is not free while it could be moved to fill a gap.
    kept = _KEPT_WHEN_RICH if 2 * side.spare >= side.new_ants else _KEPT_WHEN_POOR
    kept = kept if arena.rules[0].moves else 1
    # The table cannot count crossings, so their price rises if the network needs more than are left.
    crossing = _CROSSING if crossings else SHUT
    side.stale, is_thrifty = 0, False
    while True:
        _set_prices(arena, node, seat, kept, crossing, 2 if is_thrifty else NEW)
        fill(grid, table)
        arena.scratch.surveys[0] += 1
        paths = _trace(arena, node, seat)
        _count_turns(arena.rules[0], side, tree.nodes[node].round + (seat < tree.nodes[node].mover), seat, paths > 0)
        if side.crossings > crossings and crossing != SHUT:
            crossing = SHUT
        elif side.lacking and not is_thrifty:  # the network with the fewest ants may yet fit the supply
            is_thrifty, kept, crossing = True, NEW if arena.rules[0].moves else 1, NEW + 1 if crossings else SHUT
        else:
            break
    cost = side.cost
    side.cost -= min(side.crossings, crossings) * (crossing - _CROSSING)
    if paths:
        most_harm = crossing - NEW if side.crossings < crossings else _SEALING
        find_walls(arena, node, seat, paths, cost, most_harm)
    else:
        tree.slack[node, seat, :] = MOST_SLACK


@compiled_in_place
def _set_prices(arena: Arena, node: int, seat: int, kept: int, crossing: int, new_hill: int) -> None:
    grid, price, cells, own = arena.grid, arena.table.price, arena.tree.cells[node], 1 << seat
    side, barred, moves = arena.tree.sides[node, seat], arena.barred[seat], arena.rules[0].moves
    loose = 0
    for cell in range(grid.cells):
        here = cells[cell]
        foreign = FAR if here >> COVERED else crossing
        price[cell] = NEW if not here else (1 if here >> COVERED + seat & 1 else kept) if here & own else foreign
        loose += (here & (own | own << COVERED)) == own
    side.spare = loose - (arena.rules[0].anthills - side.hills_left)
    for site in grid.sites:
        settled = side.hill[grid.territory[site]] != NONE
        if cells[site] & own:
            price[site] = 1
        elif cells[site] or barred[site] or (settled and not moves):
            price[site] = FAR
        else:
            price[site] = new_hill


@compiled_in_place
def _trace(arena: Arena, node: int, seat: int) -> int:
    """Follow the table back from the best centre, drawing lots among equal ways. Gives the number of paths.

    A path is a stretch of the network without a fork. It joins the territories of its `subset` to the others, and
    `rest` is the price of all that is neither on it nor behind it.
    """
    grid, tree, scratch = arena.grid, arena.tree, arena.scratch
    rows, price, parts, under = arena.table.rows, arena.table.price, scratch.parts, scratch.under
    side, cells, on_route = tree.sides[node, seat], tree.cells[node], tree.on_route[node, seat]
    side.gaps = side.new_ants = side.new_hills = side.crossings = side.kept = 0
    on_route[:], under[:], side.path_gaps[:] = 0, 0, 0
    goal, centre = _best_centre(arena, side, seat)
    if goal == NONE:
        return 0

    side.goal, paths, waiting = grid.goals[goal], 0, 0
    subset, cell, path, row = side.goal, centre, 0, len(grid.subsets) + goal
    cost, is_new = side.cost - price[centre], True
    while True:
        if is_new and not on_route[cell]:
            on_route[cell], under[cell] = 1, subset
            is_site = grid.territory[cell] >= 0
            if cells[cell] >> seat & 1:
                side.kept += not is_site and not cells[cell] >> COVERED + seat & 1
            elif cells[cell]:
                side.crossings += 1
            else:
                side.new_hills += is_site
                side.new_ants += not is_site
                side.path_gaps[path] += 1
                if is_site or side.gaps < tree.gaps.shape[2] - len(side.hill):
                    gap = tree.gaps[node, seat, side.gaps]
                    gap.wall[0], gap.path = cell, path
                    side.gaps += 1
        split = grid.first_split[row]
        while split < grid.first_split[row + 1]:
            if np.int64(rows[grid.splits[split, 0], cell]) + rows[grid.splits[split, 1], cell] == cost:
                break
            split += 1
        if split < grid.first_split[row + 1]:
            for part in (grid.splits[split, 1], grid.splits[split, 0]):
                parts[waiting].subset, parts[waiting].cell = grid.subsets[part], cell
                parts[waiting].path = paths if part < grid.spreading else 0
                waiting += 1
                if part < grid.spreading:
                    scratch.paths[paths].subset = grid.subsets[part]
                    scratch.paths[paths].rest = side.cost - np.int64(rows[part, cell])
                    paths += 1
        elif cost:
            first = int(roll(scratch.dice) * SIDES)
            for turn in range(SIDES):
                near = grid.near[cell, (first + turn) % SIDES]
                fits = near < grid.cells and np.int64(rows[row, near]) + price[near] == cost
                if fits and (grid.territory[near] < 0 or subset >> grid.territory[near] & 1):
                    cell = near
                    break
            cost, is_new = np.int64(rows[row, cell]), True
            continue
        if not waiting:
            side.spare -= side.kept
            return paths
        waiting -= 1
        subset, cell, path = parts[waiting].subset, parts[waiting].cell, parts[waiting].path
        row = grid.row_of[subset]
        cost, is_new = np.int64(rows[row, cell]), False


@compiled_in_place
def _best_centre(arena: Arena, side: Any, seat: int) -> tuple[int, int]:
    """The goal's number and the cell; it also sets `side.cost`. Without moves, a goal holds every anthill placed."""
    grid, rows, width = arena.grid, arena.table.rows, len(arena.table.price)
    settled = 0
    for territory in range(len(side.hill)):
        settled |= (side.hill[territory] != NONE and not arena.rules[0].moves) << territory
    best, centre, ties, side.cost = NONE, NONE, 0, FAR - 1
    for goal in range(len(grid.goals)):
        is_open = arena.wanted[seat, goal] and not settled & ~grid.goals[goal]
        arena.scratch.goal_costs[goal] = 0 if is_open else FAR
        if is_open:
            row = len(grid.subsets) + goal
            for first in range(0, width, LANES):
                lanes = below(load(rows, row * width + first), same(side.cost + 1))
                while lanes:
                    cell, lanes = first + first_lane(lanes), lanes & lanes - 1
                    if rows[row, cell] <= side.cost:
                        ties = ties + 1 if rows[row, cell] == side.cost else 1
                        side.cost = rows[row, cell]
                        if ties == 1 or roll(arena.scratch.dice) * ties < 1:
                            best, centre = goal, cell
    return best, centre


@compiled_in_place
def _count_turns(rules: Any, side: Any, round: int, seat: int, has_route: bool) -> None:
    """The turns that the route takes if every crossing on it is allowed, and the ants that it lacks for that."""
    hill_moves, supply = side.new_hills - side.hills_left, max(0, side.ants_left - side.crossings)
    side.lacking = max(0, side.new_ants + side.crossings - side.ants_left - (side.spare if rules.moves else 0))
    side.turns = NEVER
    for work in range(side.hills_left, NEVER if has_route and not side.lacking else 0):
        early = round == 1 and work > 0
        placed = min(supply, rules.placements * (work - early) + rules.first_round[seat] * early - side.hills_left)
        moving = work - early
        if hill_moves <= moving and side.new_ants - placed <= min(side.spare, rules.moves * moving - hill_moves):
            side.turns = work + side.crossings
            return


@compiled_in_place
def is_shut_in(side: Any) -> bool:
    return side.crossings > min(side.crossings_left, side.ants_left) or side.turns == NEVER


@compiled_in_place
def wins_next(side: Any) -> bool:
    """Whether this route can be finished in one turn."""
    return side.turns <= 1 and not is_shut_in(side)
