"""A first look at a node: the chance of each outcome, before any search below it."""

from __future__ import annotations

from typing import Any

import numpy as np

from analysis.engine.lookahead.arena import NONE, UNDECIDED, Arena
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
        look_for_chances(arena, node)
        read_outcomes(arena.look.outputs, arena.look.seats, here.first_look)
        respect_lock_outs(sides, here.first_look)
    for outcome in range(UNDECIDED + 1):
        here.outcomes[outcome] = here.first_look[outcome]


@compiled_in_place
def look_for_chances(arena: Arena, node: int) -> None:
    """A crowd is seen by the seat that has just played. Among the rivals, its rank would change from draft to draft."""
    mover, players = arena.tree.nodes[node].mover, arena.rules[0].players
    look_at(arena, node, mover if players == 2 else (mover + players - 1) % players)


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
