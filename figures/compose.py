"""A board with all that lies on it, as one picture."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from analysis.errors import InputError
from analysis.game.board import Board
from analysis.game.cells import Cell
from analysis.game.notation import LineText
from analysis.game.position import Position
from figures import board_layers, line_layers, notes
from figures.arrows import arrows, clear_of
from figures.heat import Heat, read_heat, scale_picture, value_layers
from figures.lettering import text_width
from figures.look import Look
from figures.notes import Cells
from figures.palette import palette
from figures.picture import Box, Layer, Picture, Stamp, Words, stacked
from figures.piece_layers import links, piece_layers, pieces_of
from figures.story import Story, replay


@dataclass(frozen=True)
class View:
    """The part of a board that is shown, how it looks, and the author's additions, all checked."""

    board: Board
    look: Look
    cells: Sequence[Cell]
    coordinates: bool = True
    marks: Mapping[Cell, str] = field(default_factory=dict)
    labels: Mapping[Cell, str] = field(default_factory=dict)
    network: Sequence[Cell] = ()
    heat: Heat | None = None

    @property
    def box(self) -> Box:
        return board_layers.frame(self.board, self.cells, self.look, coordinates=self.coordinates)


def view_of(
    board: Board,
    *,
    cell: float,
    black_and_white: bool = False,
    coordinates: bool = True,
    marks: Cells | Mapping[Cell, str] = (),
    labels: Mapping[Cell, object] | None = None,
    network: Cells = (),
    heat: Mapping[Cell, float | None] | None = None,
    crop: Cells | None = None,
) -> View:
    look = Look(cell, palette(black_and_white))
    return View(
        board,
        look,
        notes.region(board, crop),
        coordinates,
        notes.read_marks(board, marks),
        notes.read_labels(board, labels or {}),
        notes.read_cells(board, network, "network"),
        None if heat is None else read_heat(board, heat, look),
    )


def board_picture(
    subject: Position | Board,
    *,
    cell: float,
    line: LineText | None = None,
    alternate: bool = False,
    first_turn: int = 1,
    **options: Any,
) -> Picture:
    """A position, or where a line leads from it. `options` are those of `view_of`."""
    position = subject if isinstance(subject, Position) else Position.start(subject)
    view = view_of(position.board, cell=cell, **options)
    return with_scale(story_picture(replay(position, line, alternate=alternate, first_turn=first_turn), view), view)


def with_scale(picture: Picture, view: View) -> Picture:
    if view.heat is None:
        return picture
    width = 0.6 * (view.box.right - view.box.left)
    return stacked([picture, scale_picture(view.heat, width, view.look)], view.look.text(0.3))


def story_picture(story: Story, view: View) -> Picture:
    layers = [layer for layer in _layers(story, view) if layer.at]
    # A long label or a badge at the edge may need more room than the coordinates.
    boxes = [view.box, *(_room(layer) for layer in layers if isinstance(layer, Words) and layer.role in _WIDE)]
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return Picture(tuple(layers), Box(min(lefts), min(bottoms), max(rights), max(tops)))


_WIDE = ("label", "earlier number")


def _room(words: Words) -> Box:
    (x, y), half = words.at[0], text_width(words.text, words.size, words.bold) / 2
    return Box(x - half, y - 0.3 * words.size, x + half, y + 0.3 * words.size).padded(0.4 * words.size)


def _layers(story: Story, view: View) -> Iterator[Layer]:
    board, look, end, shown = view.board, view.look, story.end, frozenset(view.cells)
    uses = line_layers.uses_of(story, shown)
    taken = end.occupied | uses.ghosts.keys()
    moves = _arrows(story, view, [*uses.numbers, *view.labels, *view.marks])
    yield from _background(view, [cell for cell in view.cells if cell not in taken], moves, bool(story.turns))
    yield from links(end, shown, look, story.movers)
    yield from line_layers.ghosts(board, uses, look)
    blank = {cell: "" for cell in view.marks}
    yield from piece_layers(pieces_of(end, shown, look, blank | uses.numbers), look, quiet=bool(uses.numbers))
    yield from moves
    yield from line_layers.badges(board, uses, look)
    for cell, shape in view.marks.items():
        if cell in shown:
            aside = cell in uses.numbers or cell in view.labels
            yield from notes.mark_layers(shape, look.at(board, cell), look, aside=aside)
    for cell, text in view.labels.items():
        if cell in shown:
            aside = cell in taken or cell in board.sites or view.heat is not None
            yield from notes.label_layers(text, look.at(board, cell), look, aside=aside)


def _arrows(story: Story, view: View, busy: Sequence[Cell]) -> list[Stamp]:
    at, box = (
        partial(view.look.at, view.board),
        board_layers.frame(view.board, view.cells, view.look, coordinates=False),
    )
    moves = [(at(a), at(b)) for a, b in story.moves() if a in view.cells or b in view.cells]
    pieces = (at(cell) for cell in view.cells if cell in story.end.occupied)
    return list(arrows(moves, map(at, busy), pieces, box, view.look))


def _background(view: View, free: Sequence[Cell], moves: Sequence[Stamp], has_turns: bool) -> Iterator[Layer]:
    """All that lies under the pieces."""
    board, look, heat = view.board, view.look, view.heat
    sites = [cell for cell in free if cell in board.sites]
    bare = [cell for cell in free if cell not in board.sites and cell not in view.marks and cell not in view.labels]
    clear = [] if heat else [cell for cell in bare if cell not in view.network]
    # Beside numbered turns or values, a site's number would be taken for one of them.
    telling = look.detailed and not (has_turns or heat)
    numbered = [site for site in sites if telling and site not in view.marks and site not in view.labels]
    named = {board.territory[site] for site in numbered}
    unnamed = [cell for cell in view.cells if board.territory[cell] not in named]
    numerals = board_layers.numeral_cells(board, unnamed, clear_of(moves, {c: look.at(board, c) for c in clear}, look))

    yield from board_layers.ground(board, view.cells, look, {c: heat.fill(c) for c in view.cells} if heat else {})
    yield from board_layers.numerals(board, numerals, look)
    if view.coordinates:
        yield from board_layers.edge_coordinates(board, view.cells, look)
        if look.detailed:
            yield from board_layers.cell_letters(board, (cell for cell in clear if cell not in numerals), look)
    yield from notes.network_layers(board, view.network, frozenset(view.cells), look)
    if heat:
        yield from value_layers(board, heat, bare, look)
    yield from board_layers.site_dots(board, numbered, look, numbered=True)
    yield from board_layers.site_dots(board, [site for site in sites if site not in numbered], look, numbered=False)


def board_size(
    board: Board, cell: float, *, coordinates: bool = True, crop: Cells | None = None
) -> tuple[float, float]:
    """The width and height of a board's picture, in points."""
    box = View(board, Look(cell, palette()), notes.region(board, crop), coordinates).box
    return box.right - box.left, box.top - box.bottom


def cell_to_fit(
    board: Board, width: float, height: float, *, coordinates: bool = True, crop: Cells | None = None
) -> float:
    """The largest cell size, to a hundredth of a point, at which the board fits this room."""
    if not (width > 0 and height > 0):
        raise InputError("There is no room for the board. Make the picture larger.")
    fits, too_large = 1, int(100 * width) + 2
    while too_large - fits > 1:
        middle = (fits + too_large) // 2
        across, down = board_size(board, middle / 100, coordinates=coordinates, crop=crop)
        fits, too_large = (middle, too_large) if across <= width and down <= height else (fits, middle)
    return fits / 100
