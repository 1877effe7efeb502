"""An author's additions to a board: a crop, marks, labels and a highlighted network."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from analysis.errors import InputError
from analysis.game.board import Board
from analysis.game.cells import Cell, in_order, row_and_column
from figures.lettering import printable, text_width
from figures.look import Look
from figures.palette import WHITE
from figures.picture import Layer, Stamp, Words
from figures.shapes import Point, oval, polar, polygon, strokes

Cells = str | Iterable[Cell]
LONGEST_LABEL = 12
MARKS = {
    "cross": strokes([[(-0.2, -0.2), (0.2, 0.2)], [(-0.2, 0.2), (0.2, -0.2)]]),
    "circle": oval(0, 0, 0.25, 0.25),
    "square": polygon([polar(0.29, 45 + 90 * i) for i in range(4)]),
    "triangle": polygon([polar(0.29, 90 + 120 * i) for i in range(3)]),
}


def read_cells(board: Board, cells: Cells, option: str) -> tuple[Cell, ...]:
    """Cells given as one text or one by one, checked against the board."""
    words = re.findall(r"[^\s,;]+", cells) if isinstance(cells, str) else map(str, cells)
    names = [word.strip().lower() for word in words]
    if strangers := [name[:20] for name in names if name not in board.territory]:
        span = f"its cells run from {board.cells[0]} to {board.cells[-1]}"
        raise InputError(f"{option}: the board {board.name!r} has no cell {' '.join(strangers[:10])}; {span}.")
    return in_order(set(names))


def read_table(board: Board, table: Mapping[Cell, object], option: str) -> dict[Cell, object]:
    """A value for each of some cells; a key may name several."""
    if not hasattr(table, "items"):
        raise InputError(f"{option}: give a mapping from cells to values.")
    return {cell: value for key, value in table.items() for cell in read_cells(board, str(key), option)}


def region(board: Board, crop: Cells | None) -> Sequence[Cell]:
    """The cells in the rows and columns that the cells of `crop` span."""
    if crop is None:
        return board.cells
    corners = read_cells(board, re.sub("[-–:]", " ", crop) if isinstance(crop, str) else crop, "crop")
    if not corners:
        raise InputError("crop: name two opposite corners, such as `c3:h9`.")
    rows, columns = zip(*map(row_and_column, corners), strict=True)
    down, across = range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)
    return [cell for cell in board.cells if row_and_column(cell)[0] in down and row_and_column(cell)[1] in across]


def read_marks(board: Board, marks: Cells | Mapping[Cell, str]) -> dict[Cell, str]:
    if not isinstance(marks, Mapping):
        return dict.fromkeys(read_cells(board, marks, "marks"), "circle")
    shapes = {cell: str(shape).strip().lower() for cell, shape in read_table(board, marks, "marks").items()}
    for cell, shape in shapes.items():
        if shape not in MARKS:
            raise InputError(f"marks: {shape[:20]!r} on {cell} is no mark. Choose from {', '.join(MARKS)}.")
    return shapes


def read_labels(board: Board, labels: Mapping[Cell, object]) -> dict[Cell, str]:
    texts = {cell: " ".join(str(text).split()) for cell, text in read_table(board, labels, "labels").items()}
    for cell, text in texts.items():
        if len(text) > LONGEST_LABEL:
            raise InputError(f"labels: the one on {cell} is over {LONGEST_LABEL} characters. Put it in the caption.")
    return {cell: printable(text, bold=True) for cell, text in texts.items() if text}


def network_layers(board: Board, network: Sequence[Cell], shown: Container[Cell], look: Look) -> Iterator[Layer]:
    """A broad band under the pieces, outlined so that it shows in a photocopy."""
    inside, cells = set(network), [cell for cell in network if cell in shown]
    bars = [
        (board.xy(cell), board.xy(other))
        for cell in cells
        for other in board.neighbours[cell]
        if other in inside and other in shown and board.index[cell] < board.index[other]
    ]
    points, rim = [look.at(board, cell) for cell in cells], look.line(0.035)
    for ink, extra in ((look.palette.border, 2 * rim), (look.palette.highlight, 0)):
        if bars:
            yield Stamp("network link", strokes(bars), scale=look.cell, edge=ink, width=0.94 * look.cell + extra)
        yield Stamp("network", oval(0, 0, 1, 1), points, 0.47 * look.cell + extra / 2, ink)


def mark_layers(shape: str, at: Point, look: Look, *, aside: bool) -> Iterator[Layer]:
    """A mark in a white casing; `aside` leaves the cell's middle to a number or a label."""
    scale = look.cell * (0.6 if aside else 1)
    at = (at[0] + 0.33 * look.cell, at[1] + 0.3 * look.cell) if aside else at
    width = look.line(0.075 * scale / look.cell)
    yield Stamp("casing", MARKS[shape], [at], scale, None, WHITE, width + 2 * look.line(0.045))
    yield Stamp(f"{shape} mark", MARKS[shape], [at], scale, None, look.palette.ink, width)


def label_layers(text: str, at: Point, look: Look, *, aside: bool) -> Iterator[Layer]:
    """A label in the cell; if the cell holds something else or is too narrow, on a white tag at its foot."""
    size = look.text(min(0.66, 0.82 / text_width(text, 1, bold=True) if text_width(text, 1, bold=True) else 1))
    if aside or text_width(text, size, bold=True) > 0.9 * look.cell:
        size = look.text(0.4)
        at = at[0], at[1] - (0.36 * look.cell if aside else 0)
        x, y = text_width(text, size, bold=True) / 2 + 0.25 * size, 0.55 * size
        tag = polygon([(-x, -y), (x, -y), (x, y), (-x, y)])
        yield Stamp("tag", tag, [at], 1, WHITE, look.palette.ink, look.line(0.025))
    yield Words("label", text, [at], size, look.palette.ink, bold=True)
