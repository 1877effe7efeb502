"""Ants, anthills, stacks, and the links that show a colour's columns."""

from __future__ import annotations

import math
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from analysis.game.cells import Cell, in_order
from analysis.game.position import Position
from figures.board_layers import gathered
from figures.look import Look
from figures.palette import WHITE, mix
from figures.picture import Layer, Stamp, Words
from figures.shapes import ANT_BODY, ANT_LEGS, HILL, HILL_GRAINS, TOKENS, Point, between, hill_door, strokes

Kind = Literal["under", "ant", "hill", "over"]
_FROM_THE_BOTTOM_UP: tuple[Kind, ...] = ("under", "ant", "hill", "over")
_SIZE = {"under": 0.8, "ant": 1.0, "hill": 1.0, "over": 0.8}
_SHIFT = {"under": (-0.17, -0.17), "ant": (0.0, 0.0), "hill": (0.0, 0.0), "over": (0.15, 0.15)}


class Piece(NamedTuple):
    """A piece to draw. A `text` takes the place of the ant or the entrance."""

    kind: Kind
    colour: str
    at: Point  # its cell's centre
    heading: int = 0
    text: str | None = None


def pieces_of(position: Position, shown: Container[Cell], look: Look, texts: Mapping[Cell, str]) -> Iterator[Piece]:
    """The position's pieces; a cell's text goes on its top piece."""
    for colour in position.colours:
        side = position[colour]
        own = side.cells
        for cell in in_order(cell for cell in own if cell in shown):
            kind: Kind = "hill" if cell in side.hills else "over" if cell in side.over else "ant"
            if kind == "ant" and cell in position.stacks:
                kind = "under"
            text = None if kind == "under" else texts.get(cell)
            yield Piece(kind, colour, look.at(position.board, cell), _heading(position, cell, own), text)


def _heading(position: Position, cell: Cell, own: Container[Cell]) -> int:
    """Ants march along their column: degrees from straight up."""
    board = position.board
    points = [board.xy(other) for other in board.neighbours[cell] if other in own]
    if not points:
        return 0
    (x, y), (u, v) = points[0], points[-1] if len(points) > 1 else board.xy(cell)
    return round(math.degrees(math.atan2(y - v, x - u)) / 30) * 30 % 180 - 90


def links(position: Position, shown: Container[Cell], look: Look, bold: Container[str]) -> Iterator[Layer]:
    """A bar between neighbours of one colour, broad for the `bold` colours. It stops halfway at a crop's edge."""
    board = position.board
    for colour in sorted(position.colours, key=lambda colour: colour in bold):
        own, paint = position[colour].cells, look.palette.pieces[colour]
        bars = [
            (board.xy(cell), between(board.xy(cell), board.xy(other), 1 if other in shown else 0.45))
            for cell in in_order(cell for cell in own if cell in shown)
            for other in board.neighbours[cell]
            if other in own and (other not in shown or board.index[cell] < board.index[other])
        ]
        if not bars:
            continue
        path, role = strokes(bars), f"{colour} link"
        if colour in bold:
            core = look.line(0.3)
            yield Stamp(role, path, scale=look.cell, edge=paint.edge, width=core + 2 * look.line(0.04))
            yield Stamp(role, path, scale=look.cell, edge=mix(paint.fill, WHITE, 0.45), width=core)
        else:
            yield Stamp(role, path, scale=look.cell, edge=paint.edge, width=look.line(0.09))


def piece_layers(pieces: Iterable[Piece], look: Look) -> Iterator[Layer]:
    groups: dict[tuple[Kind, str], list[Piece]] = {}
    for piece in sorted(pieces, key=lambda piece: _FROM_THE_BOTTOM_UP.index(piece.kind)):
        dx, dy = _SHIFT[piece.kind]
        at = piece.at[0] + dx * look.cell, piece.at[1] + dy * look.cell
        groups.setdefault((piece.kind, piece.colour), []).append(piece._replace(at=at))
    for (kind, colour), alike in groups.items():
        yield from _bodies(kind, colour, alike, look)
        yield from _faces(kind, colour, [piece for piece in alike if piece.text is None], look)
        yield from _texts(kind, colour, alike, look)


def _bodies(kind: Kind, colour: str, pieces: Sequence[Piece], look: Look) -> Iterator[Layer]:
    paint, scale, points = look.palette.pieces[colour], look.cell * _SIZE[kind], [piece.at for piece in pieces]
    path, width = HILL if kind == "hill" else TOKENS[colour], look.line(0.04)
    if kind == "over":
        yield Stamp("halo", path, points, scale, WHITE, WHITE, width + 2 * look.line(0.04))
    yield Stamp(f"{colour} {kind}", path, points, scale, paint.fill, paint.edge, width)


def _faces(kind: Kind, colour: str, pieces: Sequence[Piece], look: Look) -> Iterator[Layer]:
    ink, scale = look.palette.pieces[colour].ink, look.cell * _SIZE[kind]
    if kind == "hill" and pieces:
        points = [piece.at for piece in pieces]
        yield Stamp("entrance", hill_door(colour), points, scale, ink)
        if look.detailed:
            yield Stamp("grains", HILL_GRAINS, points, scale, None, ink, look.line(0.03))
    elif look.detailed:
        for heading, points in gathered((piece.heading, piece.at) for piece in pieces):
            yield Stamp("legs", ANT_LEGS, points, scale, None, ink, look.line(0.03), heading)
            yield Stamp("body", ANT_BODY, points, scale, ink, degrees=heading)


def _texts(kind: Kind, colour: str, pieces: Sequence[Piece], look: Look) -> Iterator[Layer]:
    drop = 0.02 * look.cell if kind == "hill" else 0
    for text, points in gathered((p.text, (p.at[0], p.at[1] - drop)) for p in pieces if p.text):
        size = look.text(_SIZE[kind] * min(0.56, 0.88 / len(text)))
        yield Words("number", text, points, size, look.palette.pieces[colour].ink, bold=True)
