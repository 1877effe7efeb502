"""The empty board: cells, borders, sites and coordinates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from matplotlib.path import Path

from analysis.game.board import Board
from analysis.game.cells import Cell, column_letters, row_and_column
from figures.lettering import text_width
from figures.look import Look
from figures.palette import WHITE
from figures.picture import Box, Layer, Stamp, Words
from figures.shapes import CORNER, DISC, HEXAGON, SITE_RADIUS, Point, border_lines, strokes

Key = TypeVar("Key")
COORDINATES = 0.4  # their size, as a share of the cell


def gathered(pairs: Iterable[tuple[Key, Point]]) -> Iterable[tuple[Key, list[Point]]]:
    """The points of each key, so that what looks the same is one layer."""
    points = defaultdict(list)
    for key, point in pairs:
        points[key].append(point)
    return points.items()


def ground(board: Board, cells: Sequence[Cell], look: Look, fills: Mapping[Cell, str]) -> Iterator[Layer]:
    """The cells in their territories' tints, or in `fills`, and the borders."""
    inks = look.palette
    tints = ((fills.get(cell) or inks.territories[board.territory[cell]], look.at(board, cell)) for cell in cells)
    for tint, points in gathered(tints):
        yield Stamp("cell", HEXAGON, points, look.cell, tint, inks.grid, look.line(0.025))
    yield Stamp("border", _borders(board, tuple(cells)), scale=look.cell, edge=inks.border, width=look.line(0.075))


@lru_cache(maxsize=8)
def _borders(board: Board, cells: tuple[Cell, ...]) -> Path:
    return strokes(border_lines(board, cells))


def site_dots(board: Board, sites: Sequence[Cell], look: Look, *, numbered: bool) -> Iterator[Layer]:
    """A site's dot bears its territory's number, since sites are where territories matter."""
    size = look.text(0.27)
    radius = 0.62 * size if numbered else SITE_RADIUS * look.cell
    yield Stamp("site", DISC, [look.at(board, site) for site in sites], radius, look.palette.site)
    if numbered:
        for territory, points in gathered((board.territory[site], look.at(board, site)) for site in sites):
            yield Words("territory", str(territory), points, size, WHITE, bold=True)


def cell_letters(board: Board, cells: Iterable[Cell], look: Look) -> Iterator[Layer]:
    """A pale letter in each cell: a column zigzags, so the letters at the edge alone invite slips."""
    for column, points in gathered((row_and_column(cell)[1], look.at(board, cell)) for cell in cells):
        yield Words("letter", column_letters(column), points, look.text(0.26), look.palette.faint)


def _span(board: Board, cells: Sequence[Cell], look: Look) -> Box:
    xs, ys = zip(*(look.at(board, cell) for cell in cells), strict=True)
    half, tip = look.cell / 2, look.cell * CORNER
    return Box(min(xs) - half, min(ys) - tip, max(xs) + half, max(ys) + tip)


def frame(board: Board, cells: Sequence[Cell], look: Look, *, coordinates: bool) -> Box:
    """The box round these cells and their coordinates."""
    span = _span(board, cells, look)
    if not coordinates:
        return span.padded(0.12 * look.cell)
    size = look.text(COORDINATES)
    side = (0.45 + text_width("0" * len(str(row_and_column(cells[-1])[0])), 1)) * size
    return Box(span.left - side, span.bottom - 1.4 * size, span.right + side, span.top + 1.4 * size)


def edge_coordinates(board: Board, cells: Sequence[Cell], look: Look) -> Iterator[Layer]:
    """Numbers at both ends of each row; letters over the first row's cells and under the last row's."""
    span, size, ink = _span(board, cells, look), look.text(COORDINATES), look.palette.quiet
    places = [(*row_and_column(cell), look.at(board, cell)) for cell in cells]
    for row, points in gathered((row, point) for row, _, point in places):
        y = points[0][1]
        yield Words("row", str(row), [(span.left - 0.35 * size, y)], size, ink, anchor=1)
        yield Words("row", str(row), [(span.right + 0.35 * size, y)], size, ink, anchor=0)
    for column, points in gathered((column, point) for _, column, point in places):
        ends = [(points[0][0], span.top + 0.8 * size), (points[-1][0], span.bottom - 0.65 * size)]
        yield Words("column", column_letters(column), ends, size, ink)
