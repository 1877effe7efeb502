"""Where a route is weak: the few cells that make it dearer, as far as its table can tell."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from analysis.game.cells import Cell
from analysis.player.route import NEW, SHUT, Route

LONGEST_WALL = 6


class Wall(NamedTuple):
    """Ants on these cells, or an anthill on this one site, add about `harm` to a route's cost."""

    cells: tuple[Cell, ...]
    harm: int


def walls(route: Route) -> list[Wall]:
    """The walls across each gap of the route. The first cell of a wall lies on the route."""
    found: list[Wall] = []
    for node, subset in route.gaps.items():
        if route.ground.new_ant[node]:
            found += _across(route, node, subset)
        elif route.ground.new_hill[node]:
            found.append(_on_site(route, node))
    return found


def _across(route: Route, node: int, subset: int) -> Iterator[Wall]:
    """Any other way from the same territories passes a cell just as far from them, so close the best of those."""
    bit, everywhere = route.graph.bit, np.arange(len(route.price))
    behind = subset & ~bit
    before, level = route.least[behind, everywhere], route.least[subset, node] + 1
    ways = np.flatnonzero((before < level) & (level <= before + route.price) & (bit & ~subset == 0))
    detours = route.through(behind[ways], ways) - route.cost
    others = sorted((d, way) for d, way in zip(detours.tolist(), ways.tolist(), strict=True) if way != node)
    cells, harm, most = [route.board.cells[node]], 0, route.crossing_price - NEW
    for detour, way in [*others[:LONGEST_WALL], (most, node)]:
        if min(detour, most) > harm:
            harm = min(detour, most)
            yield Wall(tuple(cells), harm)
        if len(cells) == LONGEST_WALL or not route.ground.new_ant[way]:
            return
        cells.append(route.board.cells[way])


def _on_site(route: Route, node: int) -> Wall:
    bit = route.graph.bit
    others = np.flatnonzero((bit == bit[node]) & (np.arange(len(bit)) != node))
    detours = route.through(0, others) - route.cost
    return Wall((route.board.cells[node],), int(detours.min(initial=SHUT)))
