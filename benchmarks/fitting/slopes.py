"""How each weight of the network should change, given how its outputs should: `network.py`, run backwards."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from analysis.engine.lookahead.arena import Look
from analysis.engine.lookahead.network import mean_around, share_of_a_cell
from analysis.engine.lookahead.prospects import place_in_circle
from analysis.engine.lookahead.vectors import UNITS, add_product, all_of, plus, put, row, times, total, where_above
from analysis.engine.lookahead.weights import GRADES, LAYERS, MARKS, WIDE, Network
from analysis.toolbox.compiled import compiled_in_place


class Wishes(NamedTuple):
    """How each number of a look should change, and room to work in."""

    look: Look  # of its layers, the first holds the wishes for the layer in hand
    cells: np.ndarray  # for what `rate_cells` gives
    turned: np.ndarray  # [unit, unit]


@compiled_in_place
def add_slopes(
    slopes: Network, network: Network, look: Look, wishes: Wishes, near: np.ndarray, has_steps: bool
) -> None:
    """The look has just been computed. The wishes are for its outcomes, or with `has_steps` for its steps and cells."""
    wish, cells, zero = wishes.look, len(near), all_of(0)
    units, sums, spare = wish.layers[0], wish.sums, wish.layers[1]
    if len(look.seats) > 2 and not has_steps:
        _back_through_prospects(slopes, network, look, wish)
    _back(slopes.outputs, network.outputs, look.hidden, wish.hidden, wish.outputs, True)
    _back(slopes.hidden, network.hidden, look.summary, wish.summary, wish.hidden, True)
    for cell in range(cells):
        put(units, cell, zero)
    if has_steps:
        _back_through_cells(slopes.cells, network.cells, look.layers[-1], units, wishes.cells, cells, wishes.turned)
    for layer in range(LAYERS - 1, -1, -1):
        before, shift = look.layers[layer], zero
        whole = times(row(wish.summary, WIDE // UNITS), all_of(share_of_a_cell(cells)))
        peak, for_peak = row(look.summary, WIDE // UNITS + 1), row(wish.summary, WIDE // UNITS + 1)
        for cell in range(cells):
            wanted = row(units, cell)
            if layer == LAYERS - 1:
                elsewhere = where_above(peak, row(look.sums, cell), times(for_peak, all_of(-1)))
                wanted = plus(plus(wanted, whole), plus(for_peak, elsewhere))
            wanted = where_above(row(look.layers[layer + 1], cell), row(before, cell), wanted)
            shift = plus(shift, wanted)
            put(sums, cell, wanted)
        put(wish.shifts, layer + 1, shift)
        _back_through_cells(slopes.own[layer], network.own[layer], before, units, sums, cells, wishes.turned)
        mean_around(spare, sums, near)  # being neighbours is mutual
        _back_through_cells(slopes.around[layer], network.around[layer], before, units, spare, cells, wishes.turned)
    shift = zero
    for cell in range(cells):
        wanted = where_above(row(look.layers, cell), zero, row(units, cell))
        shift = plus(shift, wanted)
        for rank in range(look.marks.shape[1]):
            for mark in range(MARKS):
                add_to(slopes.marks, (rank * MARKS + mark) * GRADES + look.marks[cell, rank, mark], wanted)
    put(wish.shifts, 0, shift)
    _back(slopes.shifts, network.shifts, look.summary, wish.summary, wish.shifts, False)
    _back(slopes.gist, network.gist, look.measures, wish.measures, wish.summary, True)


@compiled_in_place
def add_to(array: np.ndarray, number: int, vector: object) -> None:
    put(array, number, plus(row(array, number), vector))


@compiled_in_place
def _back(
    slopes: np.ndarray,
    weights: np.ndarray,
    source: np.ndarray,
    for_source: np.ndarray,
    wished: np.ndarray,
    afresh: bool,
) -> None:
    """Through a `transform`. A source at 0 was cut off there, and is left alone."""
    parts = weights.shape[1] // UNITS
    for number in range(len(weights)):
        sums = all_of(0)
        for part in range(parts if source[number] else 0):
            add_to(slopes, number * parts + part, times(row(wished, part), all_of(source[number])))
            sums = plus(sums, times(row(wished, part), row(weights, number * parts + part)))
        for_source[number] = total(sums) + (0 if afresh else for_source[number])


@compiled_in_place
def _back_through_prospects(slopes: Network, network: Network, look: Look, wish: Look) -> None:
    players = len(look.seats)
    wish.standings[:] = 0
    for rank, seat in enumerate(look.seats):
        wished, units = all_of(wish.outputs[UNITS + rank]), row(look.prospects, seat)
        add_to(slopes.prospects, 0, times(wished, units))
        put(wish.prospects, seat, where_above(units, all_of(0), times(wished, row(network.prospects, 0))))
        _back(slopes.circle, network.circle, look.circles[seat], wish.circles[seat], wish.prospects[seat], True)
        for wait in range(players):
            add_to(wish.standings, (seat + wait) % players, row(wish.circles[seat], place_in_circle(wait, players)))
    for seat in range(players):
        _back(slopes.standings, network.standings, look.colours[seat], wish.colours[seat], wish.standings[seat], True)


@compiled_in_place
def _back_through_cells(
    slopes: np.ndarray,
    weights: np.ndarray,
    source: np.ndarray,
    for_source: np.ndarray,
    wished: np.ndarray,
    cells: int,
    turned: np.ndarray,
) -> None:
    add_product(slopes, UNITS, source, 1, UNITS, wished, cells)
    for one in range(UNITS):
        for other in range(UNITS):
            turned[one, other] = weights[other, one]
    add_product(for_source, cells, wished, UNITS, 1, turned, UNITS)
