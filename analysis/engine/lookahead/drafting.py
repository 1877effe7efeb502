"""One plausible turn, drawn step by step and by lot, with the odds that the network gives.

A wall is often good only together with one across the way that the rival would take instead. So after a few steps
that have hit a rival's route, that route is found afresh and the network looks again.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from analysis.engine.lookahead.arena import Arena, roll
from analysis.engine.lookahead.network import exponential, look_at
from analysis.engine.lookahead.routes import survey, wins_next
from analysis.engine.lookahead.steps import (
    LIFT,
    MOVED_HILL,
    ants_left,
    ants_to_place,
    forestalls,
    lifts_owed,
    list_steps,
    may_move_hill,
    may_place_hill,
    take_step,
)
from analysis.engine.lookahead.vectors import UNITS, add_product, all_of, plus, positive, put, row, times, total
from analysis.toolbox.compiled import compiled_in_place

# A cell's touch counts its newly filled neighbours up to 3, and adds these flags.
_NEIGHBOURS, _BESIDE_THE_LAST, _BESIDE_A_LIFT, _NEAR_A_FILL, _ON_THE_SAME_WALL = 3, 4, 8, 16, 32
_FORESTALLING = _BESIDE_A_LIFT  # a crossing comes before any lift, so the flag is free
_NEGLIGIBLE = -9.0  # a step whose log odds are this far below the best is never drawn


@compiled_in_place
def begin(arena: Arena, node: int, may_cross: bool) -> None:
    """Start a turn of the mover in `node`, which is a copy of its parent."""
    draft, rules, here = arena.draft, arena.rules[0], arena.tree.nodes[node]
    turn, side = draft.turn[0], arena.tree.sides[node, here.mover]
    turn.placements = rules.first_round[here.mover] if here.round == 1 else rules.placements
    turn.moves, turn.loose = 0 if here.round == 1 else rules.moves, side.spare + side.kept
    turn.may_cross = may_cross and here.round > 1 and min(side.crossings_left, side.ants_left) > 0
    # An ant stays in the supply for each crossing, unless this turn may finish the route without one.
    kept_back = side.crossings_left if side.crossings or side.new_ants <= side.spare + side.ants_left - 1 else 0
    turn.supply = max(0, side.ants_left - min(kept_back, max(1, side.crossings)))
    turn.slot, turn.unseen, turn.hits, turn.is_lifting = here.parent % (len(draft.owners) - 1), 0, 0, False
    draft.touches[:], draft.leaning[:] = 0, 0
    for cell in range(arena.grid.cells if turn.may_cross and rules.players > 2 else 0):
        if forestalls(arena, node, cell):
            draft.touches[cell] = _FORESTALLING
    if draft.owners[turn.slot] != here.parent:
        draft.owners[turn.slot] = here.parent
        _rate_cells(arena, node)


@compiled_in_place
def step(arena: Arena, node: int, heat: float) -> bool:
    """Take one more step, or else end the turn and give False. The less `heat`, the more surely it is the best."""
    draft, tree, turn = arena.draft, arena.tree, arena.draft.turn[0]
    here, sides, habits = tree.nodes[node], tree.sides[node], arena.habits[tree.nodes[node].mover]
    turn.options = list_steps(arena, node)
    if not turn.options and not turn.is_lifting:
        turn.is_lifting = True
        turn.options = list_steps(arena, node)
    if not turn.options:
        sides[here.mover].ants_left -= turn.filled - turn.lifted
        sides[here.mover].stale = 1
        turn.filled = turn.lifted = turn.hills_placed = turn.hills_moved = 0
        here.mover = (here.mover + 1) % len(sides)
        here.round += here.mover == 0
        return False
    stride = habits.stride_in_danger if wins_next(sides[(here.mover + 1) % len(sides)]) else habits.stride
    if turn.hits and turn.unseen >= stride and not turn.is_lifting and ants_left(turn):
        for rival in range(len(sides)):
            if rival != here.mover and sides[rival].stale:
                survey(arena, node, rival)
        turn.slot, turn.unseen, turn.hits = len(draft.owners) - 1, 0, 0
        _rate_cells(arena, node)
    _describe_stage(turn, sides[here.mover])
    _choose(arena, heat)
    kind, cell = draft.options[turn.chosen].kind, draft.options[turn.chosen].cell
    take_step(arena, node, kind, cell)
    if kind <= MOVED_HILL or kind == LIFT:
        _touch(arena, node, cell, kind == LIFT)
    return True


@compiled_in_place
def _rate_cells(arena: Arena, node: int) -> None:
    slot = arena.draft.turn[0].slot
    look_at(arena, node, arena.tree.nodes[node].mover)
    arena.scratch.surveys[0] += 1  # it costs about as much as one
    rate_cells(arena.draft.cells[slot], arena.look.layers[-1], arena.network.cells, arena.grid.cells)
    put(arena.draft.contexts, slot, row(arena.look.outputs, 0))


@compiled_in_place
def rate_cells(target: np.ndarray, last_layer: np.ndarray, weights: np.ndarray, cells: int) -> None:
    for cell in range(cells):
        put(target, cell, all_of(0))
    add_product(target, cells, last_layer, UNITS, 1, weights, UNITS)


@compiled_in_place
def _describe_stage(turn: Any, side: Any) -> None:
    """Each of these numbers picks a row of weights that all steps share."""
    turn.stage[0] = 8 + min(7, lifts_owed(turn)) if turn.is_lifting else min(7, ants_left(turn))
    is_placing, is_first = turn.filled < ants_to_place(turn), turn.filled + turn.hills_placed + turn.hills_moved == 0
    turn.stage[1] = 16 + is_placing + 2 * may_place_hill(turn, side) + 4 * may_move_hill(turn) + 8 * is_first
    turn.stage[2] = 32 + min(3, turn.unseen) + 4 * min(3, turn.hits)
    turn.stage[3] = 48 + max(0, min(15, side.new_ants + side.new_hills))


@compiled_in_place
def _choose(arena: Arena, heat: float) -> None:
    """The options' odds end up as their chances."""
    draft, network, turn, options = arena.draft, arena.network, arena.draft.turn[0], arena.draft.options
    cells, shared, best = draft.cells[turn.slot], row(draft.contexts, turn.slot), np.float32(-np.inf)
    for number in range(len(turn.stage)):
        shared = plus(shared, row(network.stages, turn.stage[number]))
    for number in range(turn.options):
        option = options[number]
        cell = np.uint32(option.cell)
        option.touch = draft.touches[cell]
        units = positive(plus(plus(shared, row(cells, cell)), row(network.touches, option.touch)))
        option.odds = total(times(units, row(network.kinds, option.kind))) + draft.leaning[cell]
        best = max(best, option.odds)
    whole, chill = 0.0, 1 / heat
    for number in range(turn.options):
        behind = (options[number].odds - best) * chill
        options[number].odds = exponential(behind) if behind > _NEGLIGIBLE else 0.0
        whole += options[number].odds
    lot = roll(arena.scratch.dice)
    for number in range(turn.options):
        if options[number].odds:
            options[number].odds /= whole
            turn.chosen = number if lot >= 0 else turn.chosen
            lot -= options[number].odds


@compiled_in_place
def _touch(arena: Arena, node: int, cell: int, is_lifted: bool) -> None:
    grid, tree, touches = arena.grid, arena.tree, arena.draft.touches
    for other in range(grid.cells):
        touches[other] &= 255 - _BESIDE_THE_LAST
    for near in grid.near[cell]:
        if near < grid.cells:
            touches[near] |= _BESIDE_THE_LAST | _BESIDE_A_LIFT * is_lifted
            touches[near] += not is_lifted and touches[near] & _NEIGHBOURS < _NEIGHBOURS
            for way in range(0 if is_lifted else grid.near.shape[1]):
                touches[grid.near[near, way]] |= _NEAR_A_FILL
    for rival in range(0 if is_lifted else arena.rules[0].players):
        for number in range(0 if rival == tree.nodes[node].mover else tree.sides[node, rival].gaps):
            gap, is_on_it = tree.gaps[node, rival, number], False
            for place in range(gap.length):
                is_on_it |= gap.wall[place] == cell
            for place in range(gap.length if is_on_it else 0):
                touches[gap.wall[place]] |= _ON_THE_SAME_WALL
    touches[grid.cells] = 0
