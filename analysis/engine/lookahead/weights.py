"""The numbers that the search plays by: its habits and its networks. `python -m benchmarks.fitting` remakes them."""

from __future__ import annotations

import json
import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from analysis.engine.lookahead.table import aligned
from analysis.engine.lookahead.vectors import UNITS
from analysis.formats.output import replacing
from analysis.game.rules import COLOURS

SHIPPED = Path(__file__).with_name("data")
_NETWORKS = ("network.npz", "crowd.npz")  # for two seats, and for more
LAYERS, WIDE = 4, 2 * UNITS
MARKS, GRADES = 6, 96  # of a cell, for each colour
OF_A_COLOUR, OF_THE_GAME = 32, 12
MEASURES = OF_THE_GAME + len(COLOURS) * OF_A_COLOUR
KINDS, STAGES, TOUCHES = 6, 64, 64  # of a step


class Network(NamedTuple):
    """Each cell has a vector of units. In each layer it adds what it makes of its own and of its neighbours'."""

    marks: np.ndarray
    gist: np.ndarray
    shifts: np.ndarray
    own: np.ndarray
    around: np.ndarray
    hidden: np.ndarray
    outputs: np.ndarray
    standings: np.ndarray  # these three are for `prospects.py`
    circle: np.ndarray
    prospects: np.ndarray
    cells: np.ndarray  # this and the rest rate the steps of a turn
    stages: np.ndarray
    touches: np.ndarray
    kinds: np.ndarray

    @classmethod
    def of(cls, numbers: np.ndarray) -> Network:
        """Its parts are views of these numbers."""
        parts = np.split(numbers, np.cumsum(list(map(math.prod, SHAPES)))[:-1])
        return cls(*(part.reshape(shape) for part, shape in zip(parts, SHAPES, strict=True)))


SHAPES = (
    (len(COLOURS), MARKS, GRADES, UNITS),
    (MEASURES, WIDE),
    (WIDE, (LAYERS + 1) * UNITS),
    (LAYERS, UNITS, UNITS),
    (LAYERS, UNITS, UNITS),
    (WIDE + 2 * UNITS, WIDE),
    (WIDE, 2 * UNITS),
    (OF_THE_GAME + OF_A_COLOUR, UNITS),
    (len(COLOURS) * UNITS, UNITS),
    (1, UNITS),
    (UNITS, UNITS),
    (STAGES, UNITS),
    (TOUCHES, UNITS),
    (KINDS, UNITS),
)


def blank_numbers() -> np.ndarray:
    return aligned((sum(map(math.prod, SHAPES)),), np.float32)


class Weights(NamedTuple):
    habits: np.ndarray  # one record, whose fields steer the search
    network: Network

    @classmethod
    def load(cls, folder: Path, is_crowd: bool = False) -> Weights:
        table, numbers = json.loads((folder / "habits.json").read_text("utf-8")), blank_numbers()
        with np.load(folder / _NETWORKS[is_crowd]) as saved:
            numbers[:] = np.concatenate([saved[name].ravel() for name in Network._fields])
        return cls(np.array([tuple(table.values())], [(name, np.float64) for name in table]), Network.of(numbers))

    def save(self, folder: Path, is_crowd: bool = False) -> None:
        habits = {name: round(float(self.habits[name][0]), 3) for name in self.habits.dtype.names or ()}
        with replacing(folder / "habits.json") as draft:
            draft.write_text(json.dumps(habits, indent=1) + "\n", "utf-8")
        with replacing(folder / _NETWORKS[is_crowd]) as draft, draft.open("wb") as file:
            np.savez_compressed(
                file, **{name: part.astype(np.float16) for name, part in self.network._asdict().items()}
            )


@cache
def shipped_weights(is_crowd: bool = False) -> Weights:
    return Weights.load(SHIPPED, is_crowd)
