"""From what the search has found below a node to the score that each seat can expect there."""

from __future__ import annotations

import numpy as np

from analysis.engine.lookahead.arena import UNDECIDED, Arena
from analysis.engine.lookahead.routes import NEVER

_LEAST = 0.002  # no estimate is a certainty
_LEAST_SPREAD = 1.05


def scores_of(outcomes: np.ndarray, players: int) -> np.ndarray:
    """[node, seat]; an undecided game is shared."""
    return (outcomes[:, :players] + outcomes[:, UNDECIDED, None] / players) * (1 - players * _LEAST) + _LEAST


def chances_of(arena: Arena, nodes: np.ndarray, sharpness: float) -> np.ndarray:
    """[node, seat] for some children of one node.

    The best-looking of many turns looks better than it is, so the odds of the colour that chose it are cut. They are
    cut the more the sharper the position is, the less the turn has been searched, and the further it seems to beat the
    first look at the position.
    """
    records, players = arena.tree.nodes[nodes], len(arena.habits)
    above = arena.tree.nodes[records["parent"][:1]]
    chances, seat = scores_of(records["outcomes"], players), above["mover"][0]
    found, expected = chances[:, seat], scores_of(above["first_look"], players)[0, seat]
    surprise = np.maximum(1, found * (1 - expected) / (expected * (1 - found)))
    doubt = 1 + arena.habits["doubt"][seat] / np.sqrt(records["visits"])
    chances[:, seat] /= flattery(arena.habits[seat], sharpness) * doubt * np.sqrt(np.sqrt(surprise))
    chances /= chances.cumsum(axis=1)[:, -1:]  # unlike `sum`, this adds in one order on every machine
    if players == 2:  # the rival of a colour that is shut in could pass for ever
        chances[(shut_in(arena, nodes) & (chances > 0.5)).any(axis=1)] = 0.5
    return chances


def flattery(habits: np.ndarray, sharpness: float | np.ndarray) -> np.ndarray:
    return np.asarray(habits["calm_flattery"] + habits["flattery"] * sharpness)


def emboldened(habits: np.ndarray, chance: float | np.ndarray) -> np.ndarray:
    """One of two chances, moved away from 50%: the search keeps a small lead better than the network's games did."""
    push = habits["boldness"] * (2 * chance - 1)
    return np.asarray(chance * (1 + push) / (1 + push * (2 * chance - 1)))


def spread(habits: np.ndarray, sharpness: float | np.ndarray) -> np.ndarray:
    """The factor within which the odds of a turn stay, nine times in ten, when the next position is searched."""
    return np.asarray(_LEAST_SPREAD + habits["spread"] * sharpness)


def shut_in(arena: Arena, nodes: np.ndarray | int) -> np.ndarray:
    """For each seat, as `routes.is_shut_in` has it."""
    sides = arena.tree.sides[nodes]
    crossings = np.minimum(sides["crossings_left"], sides["ants_left"])
    return np.asarray((sides["crossings"] > crossings) | (sides["turns"] == NEVER))
