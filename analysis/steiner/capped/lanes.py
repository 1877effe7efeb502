"""Vectors of 16-bit numbers for compiled code, which the processor adds or compares in one step.

numba turns plain loops into such steps too, but on rows as short as a board's its checks cost more than the work.
A place counts numbers from the start of a whole array, and is not checked: a vector must fit there.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, models, register_model

LANES, MOST = 32, 2**15 - 1
_NUMBER = ir.IntType(16)
_VECTOR = ir.VectorType(_NUMBER, LANES)


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__(name="lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Any) -> None:
        super().__init__(manager, lanes, _VECTOR)


_LANES, _ARRAY = _Lanes(), types.int16[::1]


def operation(signature: Any, build: Callable[..., Any]) -> Any:
    """A function for compiled code. `build` is given numba's context, LLVM's builder and the arguments."""

    def typed(*given: Any) -> Any:
        kinds = [
            fixed.copy(ndim=kind.ndim) if isinstance(fixed, types.Array) else fixed
            for kind, fixed in zip(given, signature.args, strict=True)
        ]

        def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            values = (
                context.make_array(kind)(context, builder, value).data if isinstance(kind, types.Array) else value
                for kind, value in zip(kinds, arguments, strict=True)
            )
            return build(context, builder, *values)

        return signature.return_type(*kinds), emit

    # numba counts the arguments of the function that gives the types.
    by_count = {
        1: lambda _, a: typed(a),
        2: lambda _, a, b: typed(a, b),
        3: lambda _, a, b, c: typed(a, b, c),
        6: lambda _, a, b, c, d, e, f: typed(a, b, c, d, e, f),
    }
    return intrinsic(by_count[len(signature.args)])


def _address(builder: Any, array: Any, place: Any) -> Any:
    return builder.bitcast(builder.gep(array, [place]), _VECTOR.as_pointer())


def _load(context: Any, builder: Any, array: Any, place: Any) -> Any:
    return builder.load(_address(builder, array, place), align=2)


def _store(context: Any, builder: Any, array: Any, place: Any, vector: Any) -> Any:
    builder.store(vector, _address(builder, array, place), align=2)
    return context.get_dummy_value()


def _same(context: Any, builder: Any, number: Any) -> Any:
    nothing, lane = ir.Constant(_VECTOR, None), ir.IntType(32)
    first = builder.insert_element(nothing, builder.trunc(number, _NUMBER), lane(0))
    return builder.shuffle_vector(first, nothing, ir.Constant(ir.VectorType(lane, LANES), None))


def _differ(context: Any, builder: Any, one: Any, other: Any) -> Any:
    bits = ir.IntType(LANES)
    return builder.icmp_unsigned("!=", builder.bitcast(builder.icmp_signed("!=", one, other), bits), bits(0))


def _below(context: Any, builder: Any, one: Any, other: Any) -> Any:
    return builder.zext(builder.bitcast(builder.icmp_signed("<", one, other), ir.IntType(LANES)), ir.IntType(64))


def _capped_plus(builder: Any, one: Any, other: Any) -> Any:
    kind = ir.FunctionType(_VECTOR, [_VECTOR, _VECTOR])
    return builder.call(get_or_insert_function(builder.module, kind, f"llvm.sadd.sat.v{LANES}i16"), [one, other])


def _transpose(context: Any, builder: Any, *arguments: Any) -> Any:
    """Five perfect shuffles of 32 vectors turn their lanes into vectors."""

    def places(first: Any, step: Any) -> list[Any]:
        return [builder.add(first, builder.mul(step, step.type(number))) for number in range(LANES)]

    source, target, half, order = arguments[0], arguments[3], LANES // 2, ir.VectorType(ir.IntType(32), LANES)
    zips = [order([first + lane // 2 + LANES * (lane % 2) for lane in range(LANES)]) for first in (0, half)]
    square = [_load(context, builder, source, place) for place in places(*arguments[1:3])]
    for _ in range(5):
        square = [builder.shuffle_vector(square[n], square[n + half], lanes) for n in range(half) for lanes in zips]
    for vector, place in zip(square, places(*arguments[4:]), strict=True):
        _store(context, builder, target, place, vector)
    return context.get_dummy_value()


def _lane_by_lane(build: Callable[[Any, Any, Any], Any]) -> Any:
    return operation(_LANES(_LANES, _LANES), lambda _, builder, one, other: build(builder, one, other))


load = operation(_LANES(_ARRAY, types.int64), _load)  # load(array, place)
store = operation(types.none(_ARRAY, types.int64, _LANES), _store)  # store(array, place, vector)
same = operation(_LANES(types.int64), _same)  # a number in every lane
differ = operation(types.boolean(_LANES, _LANES), _differ)  # in any lane
plus = _lane_by_lane(lambda builder, a, b: builder.add(a, b))
minus = _lane_by_lane(lambda builder, a, b: builder.sub(a, b))
lesser = _lane_by_lane(lambda builder, a, b: builder.select(builder.icmp_signed("<", a, b), a, b))
greater = _lane_by_lane(lambda builder, a, b: builder.select(builder.icmp_signed(">", a, b), a, b))
capped_plus = _lane_by_lane(_capped_plus)  # a sum stops at MOST
below = operation(types.int64(_LANES, _LANES), _below)  # a bit for each lane in which the first is less
first_lane = operation(types.int64(types.int64), lambda _, builder, bits: builder.cttz(bits, ir.IntType(1)(0)))
_SQUARE = _ARRAY, types.int64, types.int64  # an array, the place of the first vector, and the step to the next
transpose = operation(types.none(*_SQUARE, *_SQUARE), _transpose)  # from the first square to the second
