"""What a line adds to its last position: where pieces were lifted, arrows, and the earlier uses of a cell."""

from __future__ import annotations

import math
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from analysis.errors import InputError
from analysis.game.board import Board
from analysis.game.cells import Cell
from figures.look import Look
from figures.palette import WHITE
from figures.picture import Box, Layer, Stamp, Words
from figures.shapes import HILL, TOKENS, Point, polar, polygon, strokes
from figures.story import Story, Visit

_BADGE_ANGLES = (150, 330, 210, 30, 90, 270)
_BENDS = (0.12, -0.12, 0.22, -0.22, 0.34, -0.34)
_HEAD = polygon([(0, 0), (-1, 0.42), (-0.78, 0), (-1, -0.42)])


class Uses(NamedTuple):
    """How each cell shows its visits: on its top piece, as an outline where it ends empty, or as badges."""

    numbers: dict[Cell, str]
    ghosts: dict[Cell, Visit]
    badges: dict[Cell, list[Visit]]


def uses_of(story: Story, shown: Container[Cell]) -> Uses:
    uses, end = Uses({}, {}, {}), story.end
    for cell, visits in story.visits().items():
        if cell not in shown:
            continue
        on_top = [v for v in visits if not v.left and (cell not in end.stacks or cell in end[v.colour].over)]
        if on_top:
            uses.numbers[cell] = str(on_top[0].turn)
            visits.remove(on_top[0])
        elif cell not in end.occupied:
            uses.ghosts[cell] = visits.pop()
        if len(visits) > len(_BADGE_ANGLES):
            raise InputError(f"The line uses {cell} too often for one diagram. Draw it as a strip or a GIF.")
        if visits:
            uses.badges[cell] = visits
    return uses


def visit_layers(visit: Visit, hill: bool, at: Point, scale: float, look: Look) -> Iterator[Layer]:
    """A piece that has moved on is a broken outline."""
    paint, width = look.palette.pieces[visit.colour], look.line(0.045)
    path = HILL if hill else TOKENS[visit.colour]
    if visit.left:
        yield Stamp(f"{visit.colour} lifted", path, [at], scale, WHITE, paint.edge, width, dashes=(width, 2.1 * width))
    else:
        yield Stamp(f"{visit.colour} earlier", path, [at], scale, paint.fill, paint.edge, width)
    if visit.turn is not None:
        text, ink = str(visit.turn), paint.edge if visit.left else paint.ink
        yield Words("earlier number", text, [at], look.text(scale / look.cell * min(0.56, 0.88 / len(text))), ink, True)


def ghosts(board: Board, uses: Uses, look: Look) -> Iterator[Layer]:
    for cell, visit in uses.ghosts.items():
        yield from visit_layers(visit, cell in board.sites, look.at(board, cell), 0.9 * look.cell, look)


def badges(board: Board, uses: Uses, look: Look) -> Iterator[Layer]:
    for cell, visits in uses.badges.items():
        x, y = look.at(board, cell)
        for visit, angle in zip(visits, _BADGE_ANGLES, strict=False):
            scale = 0.5 * look.cell if visit.turn is None else max(0.55 * look.cell, 1.35 * look.text(0))
            dx, dy = polar(0.3 * look.cell + 0.36 * scale, angle)
            yield from visit_layers(visit, cell in board.sites, (x + dx, y + dy), scale, look)


def _arc(start: Point, end: Point, bend: float) -> np.ndarray:
    a, b = np.array(start), np.array(end)
    control = (a + b) / 2 + 2 * bend * np.array([a[1] - b[1], b[0] - a[0]])
    t = np.linspace(0, 1, 121)[:, None]
    return (1 - t) ** 2 * a + 2 * t * (1 - t) * control + t**2 * b


def _outside(arc: np.ndarray, box: Box) -> np.ndarray:
    return (arc < (box.left, box.bottom)).any(axis=1) | (arc > (box.right, box.top)).any(axis=1)


def _route(start: Point, end: Point, avoid: np.ndarray, box: Box, look: Look) -> np.ndarray:
    """The gentlest arc that stays on the board and clear of the points to avoid."""

    def cost(bend: float) -> float:
        arc = _arc(start, end, bend)
        gaps = np.linalg.norm(arc[::2, None] - avoid, axis=2).min(axis=0) / look.cell
        return round(float(np.clip(0.7 - gaps, 0, None).sum() + abs(bend) + _outside(arc, box).sum()), 6)

    arc = _arc(start, end, min(_BENDS, key=cost))
    # Between neighbours the arrow starts at the centre, or nothing would be left of it.
    tail = 0.3 if math.dist(start, end) > 1.1 * look.cell else 0
    clear = np.linalg.norm(arc - start, axis=1) >= tail * look.cell
    return arc[clear & (np.linalg.norm(arc - end, axis=1) >= 0.4 * look.cell) & ~_outside(arc, box)]


def arrows(moves: Sequence[tuple[Point, Point]], busy: Iterable[Point], box: Box, look: Look) -> Iterator[Layer]:
    """An arrow for each move, steered round the `busy` points and cut off at the box."""
    avoid = [*busy, *(point for move in moves for point in move)]
    for start, end in moves:
        arc = _route(start, end, np.array(avoid), box, look)
        if len(arc) > 1:
            points = [(x, y) for x, y in arc.tolist()]
            avoid.append(points[len(points) // 2])
            yield from arrow(points, look, head=math.dist(points[-1], end) < look.cell)


def arrow(points: Sequence[Point], look: Look, *, head: bool = True) -> Iterator[Layer]:
    """A dark line in a white casing, which keeps it clear over any piece."""
    width, size, tip, ink = look.line(0.055), max(0.36 * look.cell, 5 * look.line(0)), points[-1], look.palette.ink
    shaft = [point for point in points if not head or math.dist(point, tip) > 0.6 * size] or [points[0]]
    degrees = math.degrees(math.atan2(tip[1] - shaft[-1][1], tip[0] - shaft[-1][0]))
    path, casing = strokes([[*shaft[:-1:4], shaft[-1]]]), look.line(0.04)
    yield Stamp("casing", path, edge=WHITE, width=width + 1.4 * casing)
    if head:
        yield Stamp("casing", _HEAD, [tip], size, WHITE, WHITE, 1.6 * casing, degrees)
        yield Stamp("arrowhead", _HEAD, [tip], size, ink, degrees=degrees)
    yield Stamp("arrow", path, edge=ink, width=width)
