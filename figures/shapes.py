"""The outlines of cells and pieces, centred on the origin. The unit is the distance between two cells' centres."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from analysis.game.board import Board
from analysis.game.cells import Cell

Point = tuple[float, float]
CORNER = 1 / math.sqrt(3)  # from a cell's centre to its corners
SITE_RADIUS = 0.17


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def polygon(corners: Sequence[Point]) -> Path:
    return Path([*corners, corners[0]], closed=True)


def strokes(lines: Iterable[Sequence[Point]]) -> Path:
    """Several open lines as one path."""
    steps = [(point, Path.LINETO if i else Path.MOVETO) for line in lines for i, point in enumerate(line)]
    return Path([point for point, _ in steps], [code for _, code in steps]) if steps else Path.make_compound_path()


def rounded(corners: Sequence[Point], share: float) -> Path:
    """A polygon that gives this share of each side to the curve at either end."""
    points: list[Point] = []
    for i, corner in enumerate(corners):
        before, after = corners[i - 1], corners[(i + 1) % len(corners)]
        points += [between(corner, before, share), corner, between(corner, after, share)]
    codes = [Path.LINETO, Path.CURVE3, Path.CURVE3] * len(corners)
    return Path([*points, points[0]], [Path.MOVETO, *codes[1:], Path.CLOSEPOLY])


def oval(x: float, y: float, half_width: float, half_height: float) -> Path:
    return Path.unit_circle().transformed(Affine2D().scale(half_width, half_height).translate(x, y))


def _regular(sides: int, radius: float, first: float) -> list[Point]:
    return [polar(radius, first + 360 * i / sides) for i in range(sides)]


HEXAGON = polygon(_regular(6, CORNER, 30))
DISC = oval(0, 0, 1, 1)
TOKENS = {
    "red": oval(0, 0, 0.41, 0.41),
    "blue": rounded(_regular(4, 0.51, 45), 0.2),
    "yellow": rounded(_regular(6, 0.46, 30), 0.06),
    "purple": rounded(_regular(4, 0.54, 0), 0.14),
}

# An ant seen from above, heading up: gaster, waist, thorax and head; then three legs and a feeler on each side.
ANT_BODY = Path.make_compound_path(
    oval(0, -0.205, 0.098, 0.138),
    oval(0, -0.05, 0.026, 0.05),
    oval(0, 0.025, 0.052, 0.078),
    oval(0, 0.18, 0.078, 0.076),
)
_LIMBS = (
    ((0.02, 0.05), (0.14, 0.085), (0.205, 0.16)),
    ((0.02, 0.02), (0.15, 0.0), (0.245, -0.045)),
    ((0.02, -0.01), (0.15, -0.1), (0.195, -0.215)),
    ((0.025, 0.23), (0.05, 0.295), (0.11, 0.315)),
)
ANT_LEGS = strokes([(side * x, y) for x, y in limb] for limb in _LIMBS for side in (1, -1))

# A heap of earth seen from the side, with a lumpy outline and a foot that spreads.
_GROUND = -0.33
_SLOPE = (
    (0.6, _GROUND),
    (0.5, -0.16),
    (0.43, -0.12),
    (0.39, 0.07),
    (0.31, 0.12),
    (0.26, 0.3),
    (0.19, 0.33),
    (0.12, 0.5),
)
HILL = rounded([(-0.45, _GROUND), (0.45, _GROUND), *_SLOPE, *((-x, y) for x, y in reversed(_SLOPE))], 0.42)
# Layers of earth, to be stroked.
HILL_GRAINS = strokes(
    [
        [(-0.08, 0.33), (0.0, 0.31), (0.08, 0.32)],
        [(-0.22, 0.15), (-0.14, 0.13), (-0.07, 0.13)],
        [(0.1, 0.15), (0.16, 0.14), (0.22, 0.15)],
        [(-0.34, -0.08), (-0.25, -0.1)],
        [(0.25, -0.06), (0.33, -0.05)],
        [(0.29, -0.22), (0.41, -0.21)],
        [(-0.42, -0.23), (-0.31, -0.24)],
    ]
)
_SILL = _GROUND + 0.035
_DOORS = {
    "red": [polar(0.165, degrees) for degrees in range(0, 181, 12)],
    "blue": [(0.155, 0.14), (-0.155, 0.14)],
    "yellow": [(0.16, 0.07), (0, 0.18), (-0.16, 0.07)],
    "purple": [(0.2, _SILL + 0.15), (0, 0.19), (-0.2, _SILL + 0.15)],
}


def hill_door(colour: str) -> Path:
    """An anthill's entrance echoes its colour's token: a round arch, a square, a gable or a point."""
    top = [(x, y - 0.15) for x, y in _DOORS[colour]]
    return polygon([(top[0][0], _SILL), *top, (top[-1][0], _SILL)])


def border_lines(board: Board, cells: Iterable[Cell] | None = None) -> list[tuple[Point, Point]]:
    """The sides of these cells that face another territory, a hole or the outside; each side once."""
    sides: dict[tuple[int, int], tuple[Point, Point]] = {}
    for cell in board.cells if cells is None else cells:
        x, y = board.xy(cell)
        kin = (board.xy(c) for c in board.neighbours[cell] if board.territory[c] == board.territory[cell])
        inner = {round(math.degrees(math.atan2(v - y, u - x))) % 360 for u, v in kin}
        for angle in range(0, 360, 60):
            if angle not in inner:
                (ax, ay), (bx, by) = polar(CORNER, angle - 30), polar(CORNER, angle + 30)
                middle = round(50 * (2 * x + ax + bx)), round((2 * y + ay + by) / CORNER * 2)
                sides[middle] = (x + ax, y + ay), (x + bx, y + by)
    return list(sides.values())


def borders(board: Board) -> Path:
    """The territories' borders and the board's edge, in the coordinates of `board.xy`."""
    return strokes(border_lines(board))


def svg_path(path: Path) -> str:
    """The path as SVG's `d` attribute, where y runs down."""
    letters = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
    words = []
    for points, code in path.iter_segments(Affine2D().scale(1, -1), simplify=False):
        numbers = " ".join(f"{round(float(number), 3) + 0:g}" for number in points)
        words.append("Z" if code == Path.CLOSEPOLY else letters[code] + numbers)
    return "".join(words)
