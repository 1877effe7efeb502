"""Fitting the chances that level 3 gives: to what the next search says, and to the results."""

from __future__ import annotations

from itertools import pairwise, product
from random import Random
from typing import NamedTuple

import numpy as np

from analysis.engine.efforts import EFFORTS
from analysis.engine.lookahead.chances import emboldened, flattery, spread
from analysis.engine.lookahead.weights import Weights
from analysis.engine.thinking import Thinking
from analysis.game.position import Position
from analysis.solvers.defence.stopping import win_in_one

_BOARDS, _ROUNDS = ("pocket", "pocket", "pocket", "standard"), 25
_HELD = 0.9
_CALM_FLATTERIES, _FLATTERIES, _SPREADS = np.arange(0.8, 1.2, 0.005), np.arange(0, 8, 0.05), np.arange(0, 60, 0.5)
_BOLDNESSES = np.linspace(0, 0.6, 61)  # more hardly lowers the error, and makes chances unsteady


class Promise(NamedTuple):
    chance: float  # of the mover, after its best turn, and not yet emboldened
    sharpness: float
    score: float = 0.5  # the mover's, in the end


def promises(seed: int, game: int) -> list[Promise]:
    """One for each turn of a game, with the shipped weights."""
    rng, position = Random(f"chances/{seed}/{game}"), Position.start(_BOARDS[game % len(_BOARDS)])
    made: list[Promise] = []
    while position.round <= _ROUNDS:
        if win_in_one(position):
            made.append(Promise(1.0, 0))
            return [one._replace(score=(len(made) - number) % 2) for number, one in enumerate(made)]
        thinking = Thinking(position, EFFORTS[3], rng.getrandbits(30))
        (best,) = thinking.recommended(1)
        chances = (thinking if thinking.verdict(best) else thinking.tree).chances(best)
        made.append(Promise(chances[thinking.tree.seat], thinking.tree.sharpness))
        position = thinking.after(best)
    return made


def calibrated(weights: Weights, games: list[list[Promise]]) -> Weights:
    """The flattery with which a turn's chance and its reply's add up to 1, in calm positions and in sharp ones, the
    boldness with the least squared error, and the spread that holds nine in ten."""
    chance, sharpness, score = np.array([pair for game in games for pair in pairwise(game)]).T  # [turn or reply, pair]
    habits, is_calm = np.copy(weights.habits), sharpness[0] <= np.median(sharpness[0])

    def corrected(tried: tuple[float, float]) -> np.ndarray:
        habits["calm_flattery"], habits["flattery"] = tried
        factor = flattery(habits, sharpness) / flattery(weights.habits, sharpness)
        return np.asarray(chance / (chance + (1 - chance) * factor))

    def bias(tried: tuple[float, float]) -> float:
        excess = corrected(tried).sum(axis=0) - 1
        return float(excess[is_calm].sum() ** 2 + excess.sum() ** 2)

    is_estimate = (chance[0] > 0) & (chance[0] < 1)
    turn, reply = corrected(min(product(_CALM_FLATTERIES, _FLATTERIES), key=bias))[:, is_estimate]

    def error(tried: float) -> float:
        habits["boldness"] = tried
        return float(np.square(emboldened(habits, turn) - score[0, is_estimate]).sum())

    habits["boldness"] = min(_BOLDNESSES, key=error)
    one, other = turn * reply, (1 - turn) * (1 - reply)  # their ratio is that of the two searches' odds

    def held(tried: float) -> float:
        habits["spread"] = tried
        factors = spread(habits, sharpness[0, is_estimate])
        return float(np.mean(np.maximum(one, other) <= factors * np.minimum(one, other)))

    habits["spread"] = min(_SPREADS, key=lambda tried: abs(held(tried) - _HELD))
    return weights._replace(habits=habits)
