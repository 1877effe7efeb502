"""Tuning the habits of the search, by changing all of them at random, in opposite ways for two searches of a position.

Whole games would say too little for their cost. So a fresh search from the rival's side judges the two chosen turns,
and the change that did better is partly kept. A search loses marks, too, for a chance that the judge does not bear out.
"""

from __future__ import annotations

from random import Random

import numpy as np

from analysis.engine.efforts import EFFORTS
from analysis.engine.lookahead.tree import SearchTree
from analysis.engine.lookahead.weights import Weights
from analysis.game.position import Position

_FACTORS = {  # by which each is changed
    "curiosity": 1.6,
    "root_width": 1.5,
    "width": 1.6,
    "first_look": 2.0,
    "tolerance": 1.8,
    "doubt": 1.8,
    "first_heat": 1.5,
    "last_heat": 1.25,
    "warming": 2.0,
    "refining": 1.5,
    "model": 1.4,
    "model_share": 1.2,
    "forestalling": 1.6,
    "answer": 1.6,
    "borrowing": 1.6,
    "borrowed": 1.4,
    "stride": 1.25,
    "stride_in_danger": 1.3,
}
_RATE, _HONESTY = 0.05, 1.0
_BOARDS = ("pocket", "pocket", "pocket", "standard")
_OPEN, _NEAR, _ROUNDS = (0.1, 0.9), 4, 16  # a position counts if its chance is open, and a route takes so few turns


def tuned(weights: Weights, seed: int, game: int) -> Weights:
    """The weights after one more game."""
    rng, position = Random(f"habits/{seed}/{game}"), Position.start(_BOARDS[game % len(_BOARDS)])
    while position.round <= _ROUNDS:
        tree, best = _search(position, weights, rng.getrandbits(30), level=2)
        if tree.is_over(best) or tree.is_deadlock(best):
            break
        is_near = min(tree.turns_needed(best, colour) for colour in position.colours) <= _NEAR
        if is_near and _OPEN[0] < tree.chances(best)[tree.seat] < _OPEN[1]:
            signs, lot = rng.choices((-1, 1), k=len(_FACTORS)), rng.getrandbits(30)
            one, other = (_marks(position, _changed(weights, signs, way), weights, lot) for way in (1, -1))
            weights = _changed(weights, signs, _RATE * (one - other))
        position = position.play(tree.turn(best, position))
    return weights


def _changed(weights: Weights, signs: list[int], share: float) -> Weights:
    habits = np.copy(weights.habits)
    for (name, factor), sign in zip(_FACTORS.items(), signs, strict=True):
        habits[name] *= factor ** (sign * share)
    return weights._replace(habits=habits)


def _marks(position: Position, weights: Weights, judge: Weights, seed: int) -> float:
    tree, best = _search(position, weights, seed)
    claimed = found = _undoubted(tree, best, tree.seat)
    if not tree.is_over(best):
        found = _undoubted(*_search(position.play(tree.turn(best, position)), judge, seed), tree.seat)
    return found - _HONESTY * (claimed - found) ** 2


def _undoubted(tree: SearchTree, node: int, seat: int) -> float:
    outcomes = tree.arena.tree.nodes["outcomes"][node]
    return float(1 + outcomes[seat] - outcomes[1 - seat]) / 2


def _search(position: Position, weights: Weights, seed: int, level: int = 3) -> tuple[SearchTree, int]:
    tree = SearchTree(position, EFFORTS[level].search, seed, weights=weights)
    tree.grow(EFFORTS[level].search)
    return tree, tree.ranked()[0]
