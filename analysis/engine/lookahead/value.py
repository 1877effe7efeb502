"""A first look at a node: the chance of each outcome, before any search below it."""

from __future__ import annotations

from typing import Any

import numpy as np

from analysis.engine.lookahead.arena import NEW, NONE, UNDECIDED, Arena
from analysis.engine.lookahead.network import exponential, look_at
from analysis.engine.lookahead.routes import is_shut_in, wins_next
from analysis.engine.lookahead.vectors import UNITS
from analysis.toolbox.compiled import compiled_in_place


@compiled_in_place
def first_look(arena: Arena, node: int) -> None:
    here, sides = arena.tree.nodes[node], arena.tree.sides[node]
    here.first_look[:] = 0
    here.winner = here.mover if wins_next(sides[here.mover]) else NONE
    for seat in range(len(sides)):
        if sides[seat].turns == 0:
            here.winner = seat
    if here.winner != NONE:
        here.first_look[here.winner] = 1
    else:
        look_at(arena, node)
        for rank in range(len(sides) if len(sides) > 2 else 0):
            arena.look.outputs[UNITS + rank] += arena.habits[0].haste * _lead(arena, node, arena.look.seats[rank])
        read_outcomes(arena.look.outputs, arena.look.seats, here.first_look)
        respect_lock_outs(sides, here.first_look)
    for outcome in range(UNDECIDED + 1):
        here.outcomes[outcome] = here.first_look[outcome]


@compiled_in_place
def _lead(arena: Arena, node: int, seat: int) -> float:
    """By how many turns' work the seat's route is cheaper than the mean.

    Among equals all turn on the leader, so the network thinks little of a lead. Against people, it counts for more.
    """
    sides, rules, lead = arena.tree.sides[node], arena.rules[0], 0.0
    for other in range(len(sides)):
        lead += (sides[other].cost - sides[seat].cost) / len(sides)
    return max(-3.0, min(3.0, lead / NEW / (rules.placements + rules.moves)))


@compiled_in_place
def read_outcomes(outputs: np.ndarray, seats: np.ndarray, outcomes: Any) -> None:
    total = outcomes[UNDECIDED] = exponential(np.float64(outputs[UNITS + UNDECIDED]))
    for rank in range(len(seats)):
        outcomes[seats[rank]] = exponential(np.float64(outputs[UNITS + rank]))
        total += outcomes[seats[rank]]
    for outcome in range(UNDECIDED + 1):
        outcomes[outcome] /= total


@compiled_in_place
def respect_lock_outs(sides: np.ndarray, outcomes: Any) -> None:
    """Of two colours, one that is shut in is never the favourite, since the other could pass for ever."""
    for seat in range(2 if len(sides) == 2 else 0):
        if is_shut_in(sides[seat]) and outcomes[seat] > outcomes[1 - seat]:
            outcomes[UNDECIDED] += outcomes[seat] - outcomes[1 - seat]
            outcomes[seat] = outcomes[1 - seat]
