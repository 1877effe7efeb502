"""The steps that a turn is made of, and their rules. A turn crosses, or else it first fills cells and then lifts the
ants that it could not take from the supply."""

from __future__ import annotations

from typing import Any

import numpy as np

from analysis.engine.lookahead.arena import COVERED, NONE, Arena
from analysis.engine.lookahead.routes import wins_next
from analysis.toolbox.compiled import compiled_in_place

ANT, NEW_HILL, MOVED_HILL, CROSSING, LIFT, STOP = range(6)


@compiled_in_place
def ants_to_place(turn: Any) -> int:
    return min(turn.placements - turn.hills_placed, turn.supply)


@compiled_in_place
def ants_left(turn: Any) -> int:
    """How many more cells the turn can fill with ants."""
    return ants_to_place(turn) + min(turn.moves - turn.hills_moved, turn.loose) - turn.filled


@compiled_in_place
def lifts_owed(turn: Any) -> int:
    return max(0, turn.filled - ants_to_place(turn)) - turn.lifted


@compiled_in_place
def may_place_hill(turn: Any, side: Any) -> bool:
    return side.hills_left > 0 and not turn.hills_placed and (ants_left(turn) > 0 or turn.supply < turn.placements)


@compiled_in_place
def may_move_hill(turn: Any) -> bool:
    return not turn.hills_moved and lifts_owed(turn) < turn.moves


@compiled_in_place
def _hill_to_move(side: Any, territory: Any, before: np.ndarray) -> Any:
    """The territory's own anthill, or else one that stands outside the goal; none that this turn has placed."""
    origin = np.int64(side.hill[territory])
    for other in range(len(side.hill) if origin == NONE else 0):
        if side.hill[other] != NONE and not side.goal >> other & 1 and before[side.hill[other]]:
            origin = np.int64(side.hill[other])
    return origin if origin != NONE and before[origin] else NONE


@compiled_in_place
def list_steps(arena: Arena, node: int) -> int:
    """Put the steps that are open now into the draft's options. Gives their number."""
    grid, tree, turn, options = arena.grid, arena.tree, arena.draft.turn[0], arena.draft.options
    seat, cells, before = tree.nodes[node].mover, tree.cells[node], tree.cells[tree.nodes[node].parent]
    side, slack, count = tree.sides[node, seat], tree.slack[node, seat], 0
    if turn.is_lifting:
        for cell in range(grid.cells if lifts_owed(turn) else 0):
            if cells[cell] & before[cell] & (1 | 1 << COVERED) << seat == 1 << seat and grid.territory[cell] < 0:
                options[count].cell, options[count].kind, count = cell, LIFT, count + 1
        return count
    for cell in range(grid.cells if ants_left(turn) else 0):
        options[count].cell, options[count].kind = cell, ANT
        count += (cells[cell] == 0) & (grid.territory[cell] < 0)
    for cell in range(grid.cells if turn.may_cross else 0):
        if 0 < cells[cell] < 1 << COVERED and cells[cell] != 1 << seat and grid.territory[cell] < 0:
            options[count].cell, options[count].kind = cell, CROSSING
            count += slack[cell] < 0 or tree.on_route[node, seat, cell] or forestalls(arena, node, cell)
    may_place, may_move = may_place_hill(turn, side), may_move_hill(turn)
    for site in grid.sites:
        territory = np.int64(grid.territory[site])
        if not (cells[site] or before[site] or arena.barred[seat, site]):
            if may_place and side.hill[territory] == NONE:
                options[count].cell, options[count].kind, count = site, NEW_HILL, count + 1
            elif may_move and _hill_to_move(side, territory, before) != NONE:
                options[count].cell, options[count].kind, count = site, MOVED_HILL, count + 1
    options[count].cell, options[count].kind = grid.cells, STOP
    return count + 1 if count else 0


@compiled_in_place
def forestalls(arena: Arena, node: int, cell: int) -> bool:
    """Whether a rival would win by crossing a third colour's ant on this cell. Nothing goes on a stack of two."""
    tree, seat, is_wanted = arena.tree, arena.tree.nodes[node].mover, False
    for rival in range(arena.rules[0].players):
        is_third = tree.cells[node, cell] and not tree.cells[node, cell] & (1 << rival | 1 << seat)
        if rival != seat and is_third and tree.on_route[node, rival, cell]:
            is_wanted |= wins_next(tree.sides[node, rival])
    return is_wanted


@compiled_in_place
def take_step(arena: Arena, node: int, kind: int, cell: int) -> None:
    """The routes' counts stay roughly right until the next survey."""
    grid, tree, turn = arena.grid, arena.tree, arena.draft.turn[0]
    seat, cells, origin = tree.nodes[node].mover, tree.cells[node], cell if kind == LIFT else NONE
    side, is_filling = tree.sides[node, seat], kind <= MOVED_HILL
    turn.may_cross, turn.is_lifting = False, not is_filling
    turn.filled, turn.lifted = turn.filled + (kind == ANT), turn.lifted + (kind == LIFT)
    if kind == CROSSING:
        cells[cell] |= cells[cell] << COVERED | 1 << seat
        side.ants_left, side.crossings_left = side.ants_left - 1, side.crossings_left - 1
    if kind in (NEW_HILL, MOVED_HILL):
        if kind == MOVED_HILL:
            origin = _hill_to_move(side, np.int64(grid.territory[cell]), tree.cells[tree.nodes[node].parent])
            side.hill[grid.territory[origin]], turn.hills_moved = NONE, 1
        else:
            side.hills_left, turn.hills_placed = side.hills_left - 1, 1
        side.hill[grid.territory[cell]] = cell
    if is_filling:
        cells[cell], turn.unseen = 1 << seat, turn.unseen + 1
        side.new_ants -= tree.on_route[node, seat, cell] and kind == ANT
        side.new_hills -= tree.on_route[node, seat, cell] and kind != ANT
    if origin != NONE:
        cells[origin] &= (1 << COVERED) - 1 - (1 << seat)
    for rival in range(arena.rules[0].players):
        is_hit = rival != seat and kind <= CROSSING and tree.on_route[node, rival, cell] > 0
        is_freed = origin != NONE and tree.slack[node, rival, origin] <= 0
        turn.hits += is_hit
        tree.sides[node, rival].stale |= is_hit or is_freed
