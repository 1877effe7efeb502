"""The network that sees the board. It gives each outcome its odds, and each cell what `drafting.py` rates steps by.

A cell learns only of its neighbours in each layer, so the same weights serve a board of any size and shape. What lies
further off reaches it through the routes, which the marks describe.
"""

from __future__ import annotations

import math

import numpy as np

from analysis.engine.lookahead.arena import Arena, Look
from analysis.engine.lookahead.marks import mark_cells
from analysis.engine.lookahead.measures import measure
from analysis.engine.lookahead.prospects import add_prospects
from analysis.engine.lookahead.table import SIDES
from analysis.engine.lookahead.vectors import (
    UNITS,
    add_product,
    all_of,
    greater,
    plus,
    positive,
    put,
    row,
    times,
    transform,
)
from analysis.engine.lookahead.weights import GRADES, LAYERS, MARKS, WIDE, Network
from analysis.toolbox.compiled import compiled_in_place


@compiled_in_place
def look_at(arena: Arena, node: int, viewer: int) -> None:
    measure(arena, node, viewer)
    for rank in range(arena.rules[0].players):
        mark_cells(arena, node, rank)
    compute(arena.network, arena.look, arena.grid.near)


@compiled_in_place
def compute(network: Network, look: Look, near: np.ndarray) -> None:
    """All of the look that follows from its seats, marks and measures. The rows after the board's cells stay 0."""
    cells, sums, marks = len(near), look.sums, look.marks
    transform(look.summary, look.measures, network.gist, 0.0)
    transform(look.shifts, look.summary, network.shifts, -np.inf)
    for cell in range(cells):
        units = row(look.shifts, 0)
        for rank in range(marks.shape[1]):
            for mark in range(MARKS):
                units = plus(units, row(network.marks, (rank * MARKS + mark) * GRADES + marks[cell, rank, mark]))
        put(look.layers, cell, positive(units))
    for layer in range(LAYERS):
        before, after = look.layers[layer], look.layers[layer + 1]
        mean_around(look.around, before, near)
        for cell in range(cells):
            put(sums, cell, row(look.shifts, layer + 1))
        add_product(sums, cells, before, UNITS, 1, network.own[layer], UNITS)
        add_product(sums, cells, look.around, UNITS, 1, network.around[layer], UNITS)
        for cell in range(cells):
            put(after, cell, plus(row(before, cell), positive(row(sums, cell))))
    whole = peak = all_of(0)
    for cell in range(cells):
        whole, peak = plus(whole, positive(row(sums, cell))), greater(peak, row(sums, cell))
    put(look.summary, WIDE // UNITS, times(whole, all_of(share_of_a_cell(cells))))
    put(look.summary, WIDE // UNITS + 1, peak)
    transform(look.hidden, look.summary, network.hidden, 0.0)
    transform(look.outputs, look.hidden, network.outputs, -np.inf)
    if len(look.seats) > 2:
        add_prospects(network, look)


@compiled_in_place
def share_of_a_cell(cells: int) -> float:
    """The cells that matter lie along the routes, whose length grows with the board's width."""
    return 0.3 / math.sqrt(cells)


@compiled_in_place
def mean_around(target: np.ndarray, source: np.ndarray, near: np.ndarray) -> None:
    for cell in range(len(near)):
        units = row(source, near[cell, 0])
        for way in range(1, SIDES):
            units = plus(units, row(source, near[cell, way]))
        put(target, cell, times(units, all_of(1 / SIDES)))


@compiled_in_place
def exponential(power: float) -> float:
    """Close to e to this power. The library's function may differ in its last digit from machine to machine."""
    value = 1 + max(-30.0, min(30.0, power)) / 256
    for _ in range(8):
        value *= value
    return value
