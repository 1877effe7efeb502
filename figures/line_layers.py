"""What a line adds to its last position: where pieces were lifted, and the earlier uses of a cell."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import NamedTuple

from analysis.errors import InputError
from analysis.game.board import Board
from analysis.game.cells import Cell
from figures.look import Look
from figures.palette import WHITE
from figures.picture import Layer, Stamp, Words
from figures.piece_layers import number_size
from figures.shapes import HILL, TOKENS, Point, polar
from figures.story import Story, Visit

_BADGE_ANGLES = (150, 330, 210, 30, 90, 270)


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
        yield Words("earlier number", text, [at], number_size(text, scale, look), ink, bold=True)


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
