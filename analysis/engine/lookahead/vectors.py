"""Vectors of a network's units, for compiled code; as `lanes.py` has them for whole numbers.

Each sum and product is rounded by itself and in a fixed order, so every machine gets the same digits.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from analysis.steiner.capped.lanes import operation
from analysis.toolbox.compiled import compiled_in_place

UNITS = 32
_VECTOR, _ORDER = ir.VectorType(ir.FloatType(), UNITS), ir.IntType(32)


class _Units(types.Type):
    def __init__(self) -> None:
        super().__init__(name="units")


@register_model(_Units)
class _UnitsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, units: Any) -> None:
        super().__init__(manager, units, _VECTOR)


_UNITS, _ARRAY, _ROW = _Units(), types.float32[::1], types.int64


def _address(builder: Any, array: Any, row: Any) -> Any:
    return builder.gep(builder.bitcast(array, _VECTOR.as_pointer()), [row])


def _put(context: Any, builder: Any, array: Any, row: Any, vector: Any) -> Any:
    builder.store(vector, _address(builder, array, row), align=4)
    return context.get_dummy_value()


def _lanes(builder: Any, vector: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_ORDER, len(lanes))(list(lanes)))


def _all(context: Any, builder: Any, number: Any) -> Any:
    return _lanes(builder, builder.insert_element(_VECTOR(None), number, _ORDER(0)), [0] * UNITS)


def _total(context: Any, builder: Any, vector: Any) -> Any:
    while (size := vector.type.count) > 1:
        vector = builder.fadd(
            _lanes(builder, vector, range(size // 2)), _lanes(builder, vector, range(size // 2, size))
        )
    return builder.extract_element(vector, _ORDER(0))


def _above(builder: Any, one: Any, other: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", one, other), then, otherwise)


_PAIR, _ZERO = _UNITS(_UNITS, _UNITS), _VECTOR(None)
# A row counts vectors from the start of a whole array, and a place counts numbers. Neither is checked.
row = operation(_UNITS(_ARRAY, _ROW), lambda _, b, array, row: b.load(_address(b, array, row), align=4))
put = operation(types.none(_ARRAY, _ROW, _UNITS), _put)
all_of = operation(_UNITS(types.float32), _all)
all_from = operation(_UNITS(_ARRAY, _ROW), lambda c, b, array, place: _all(c, b, b.load(b.gep(array, [place]))))
total = operation(types.float32(_UNITS), _total)
plus = operation(_PAIR, lambda _, b, one, other: b.fadd(one, other))
times = operation(_PAIR, lambda _, b, one, other: b.fmul(one, other))
greater = operation(_PAIR, lambda _, b, one, other: _above(b, one, other, one, other))
positive = operation(_UNITS(_UNITS), lambda _, b, one: _above(b, one, _ZERO, one, _ZERO))
where_above = operation(_UNITS(_UNITS, _UNITS, _UNITS), lambda _, b, x, y, then: _above(b, x, y, then, _ZERO))


@compiled_in_place
def add_product(sums: Any, rows: int, left: Any, row_step: int, step: int, right: Any, steps: int) -> None:
    """Add the product of two matrices to the first rows of `sums`; `left` is read with these steps.

    It takes two rows at a time, as more would not fit into the registers of most processors.
    """
    for at in range(0, rows, 2):
        one, other = row(sums, at), row(sums, at + 1)
        for number in range(steps):
            factor, place = row(right, number), at * row_step + number * step
            one = plus(one, times(factor, all_from(left, place)))
            other = plus(other, times(factor, all_from(left, place + row_step)))
        put(sums, at, one)
        put(sums, at + 1, other)


@compiled_in_place
def transform(target: np.ndarray, source: np.ndarray, weights: np.ndarray, least: float) -> None:
    """The target's first numbers become `source @ weights`, or `least` where that is more."""
    parts = weights.shape[1] // UNITS
    for part in range(parts):
        sums = all_of(0)
        for number in range(len(weights)):
            sums = plus(sums, times(all_from(source, number), row(weights, number * parts + part)))
        put(target, part, greater(sums, all_of(least)))
