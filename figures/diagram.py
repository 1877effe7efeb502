"""Diagrams for users: on a matplotlib axes, or straight to a file."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes

from analysis.errors import InputError
from analysis.game.board import Board
from analysis.game.cells import Cell
from analysis.game.game import Game
from analysis.game.notation import LineText
from analysis.game.position import Position
from analysis.output import check_output, replacing
from figures.animation import gif
from figures.artists import fill_axes
from figures.compose import View, cell_to_fit, story_picture, view_of, with_scale
from figures.legend import legend_picture
from figures.lettering import printable, text_picture
from figures.look import SMALLEST_ANSWER_CELL, SMALLEST_CELL, Look
from figures.notes import Cells
from figures.picture import Picture, stacked
from figures.saving import MARGIN, check_size, encoded
from figures.story import Story, replay
from figures.strip import strip_picture

Subject = Position | Game | Board | str | os.PathLike[str]
ENDINGS = ("svg", "pdf", "png", "gif")
LONGEST_CAPTION, MOST_PANELS = 2000, 120
_ROOM = 460.0  # points: the text width of an article
_LARGEST_USUAL_CELL = 28.0


@dataclass(frozen=True)
class Diagram:
    """A refereed line, the view of it, and what is printed below."""

    story: Story
    view: View
    caption: str = ""
    legend: bool = False
    columns: int | None = None  # of a strip

    def at_size(self, cell: float) -> Diagram:
        return replace(self, view=replace(self.view, look=Look(cell, self.view.look.palette)))

    def picture(self) -> Picture:
        story, view = self.story, self.view
        return self.finished(strip_picture(story, view, self.columns) if self.columns else story_picture(story, view))

    def finished(self, boards: Picture) -> Picture:
        look, parts = self.view.look, [with_scale(boards, self.view)]
        size = max(look.text(0), min(look.text(0.55), boards.width / 34))
        width = max(boards.width, 16 * size)
        if self.legend:
            parts.append(legend_picture(self.story, look, size, width))
        if self.caption:
            parts.append(text_picture("caption", self.caption, 1.1 * size, look.palette.ink, width=width))
        return stacked(parts, 0.6 * size)


def diagram_of(
    subject: Subject,
    *,
    line: LineText | None = None,
    alternate: bool = False,
    caption: str | None = None,
    legend: bool = False,
    strip: bool = False,
    cell: float | None = None,
    **options: Any,
) -> Diagram:
    """Check all that a user asked for. `options` are those of `view_of`."""
    story = _story(subject, line, alternate)
    board, columns = story.end.board, _strip_columns(story) if strip else None
    if cell is None:
        fitting = cell_to_fit(board, _ROOM * (1.6 / columns if columns else 1), 1.4 * _ROOM, crop=options.get("crop"))
        cell = min(max(fitting, SMALLEST_CELL), _LARGEST_USUAL_CELL)
    elif not _is_positive(cell) or not SMALLEST_ANSWER_CELL <= cell <= 720:
        sizes = f"{SMALLEST_ANSWER_CELL} to 720 points ({SMALLEST_ANSWER_CELL / 72 * 25.4:.1f} to 254 mm)"
        raise InputError(f"A cell cannot be printed at that size. Choose from {sizes}.")
    caption = "" if caption is None else str(caption)
    if len(caption) > LONGEST_CAPTION:
        raise InputError(f"The caption has {len(caption)} characters; the limit is {LONGEST_CAPTION}. Shorten it.")
    return Diagram(story, view_of(board, cell=cell, **options), printable(caption), legend, columns)


def _is_positive(number: Any) -> bool:
    return isinstance(number, Real) and 0 < float(number) < math.inf


def _story(subject: Subject, line: LineText | None, alternate: bool) -> Story:
    if isinstance(subject, Game):
        if line is not None:
            raise InputError("A game has its own turns. Give a line with a position, such as `game.positions[-1]`.")
        return replay(subject.start, subject.turns, alternate=True)
    if isinstance(subject, Board | str | os.PathLike):
        subject = Position.start(subject)
    if not isinstance(subject, Position):
        raise InputError(f"A {type(subject).__name__} cannot be drawn. Give a position, a game or a board.")
    return replay(subject, line, alternate=alternate)


def _strip_columns(story: Story) -> int:
    panels = len(story.turns)
    if not panels:
        raise InputError("A strip shows one panel a turn. Give a line or a game.")
    if panels > MOST_PANELS:
        raise InputError(f"A strip holds {MOST_PANELS} turns at most, and this has {panels}. Draw a GIF or a part.")
    return panels if panels <= 3 else 2 if panels == 4 else 3 if panels <= 9 else 4


def draw(
    subject: Subject,
    *,
    line: LineText | None = None,
    ax: Axes | None = None,
    alternate: bool = False,
    marks: Cells | Mapping[Cell, str] = (),
    labels: Mapping[Cell, object] | None = None,
    network: Cells = (),
    heat: Mapping[Cell, float | None] | None = None,
    crop: Cells | None = None,
    caption: str | None = None,
    legend: bool = False,
    strip: bool = False,
    coordinates: bool = True,
    black_and_white: bool = False,
) -> Axes:
    """Draw a position, a game or a board on `ax`, or on a new figure. Data coordinates are those of `board.xy`.

    line: the mover's turns, shown with numbers and arrows; with `alternate`, the colours take turns in seat order.
    marks: cells to circle, or for each cell `circle`, `cross`, `square` or `triangle`.
    labels: a short text for each cell.
    network: cells to highlight.
    heat: a number for each cell, shown as a tint with a scale.
    crop: two opposite corners, as in `"c3:h9"`.
    strip: one panel a turn.
    """
    diagram = diagram_of(
        subject,
        line=line,
        alternate=alternate,
        marks=marks,
        labels=labels,
        network=network,
        heat=heat,
        crop=crop,
        caption=caption,
        legend=legend,
        strip=strip,
        coordinates=coordinates,
        black_and_white=black_and_white,
    )
    picture = diagram.picture()
    if ax is None:
        ax = _new_axes(picture)
    else:
        room = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
        zoom = min(room.width / picture.width, room.height / picture.height) * 72 / ax.figure.dpi
        diagram = diagram.at_size(max(1.0, zoom * diagram.view.look.cell))
        picture = diagram.picture()
    fill_axes(picture, ax, diagram.view.look.cell)
    return ax


def _new_axes(picture: Picture) -> Axes:
    # Through pyplot, so that `plt.show()` and notebooks find the figure.
    import matplotlib.pyplot as plt

    width, height = picture.width + 2 * MARGIN, picture.height + 2 * MARGIN
    check_size(width, height)
    figure = plt.figure(figsize=(width / 72, height / 72), facecolor="white", layout="none")
    return figure.add_axes((MARGIN / width, MARGIN / height, picture.width / width, picture.height / height))


def save_diagram(
    subject: Subject,
    path: str | os.PathLike[str],
    *,
    cell: float | None = None,
    dpi: float | None = None,
    seconds: float = 1.2,
    **options: Any,
) -> None:
    """Write a diagram as SVG, PDF, PNG or animated GIF, by the path's ending. `options` are those of `draw`.

    cell: the width of a cell in points (72 an inch); the picture's size follows from it.
    dpi: for a PNG (200) or a GIF (110).
    seconds: how long a GIF shows each turn.
    """
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending not in ENDINGS:
        raise InputError(f"{path}: the ending names the format. Use .svg, .pdf, .png or .gif.")
    if dpi is not None and not (_is_positive(dpi) and 20 <= dpi <= 2400):
        raise InputError(f"The dpi must be from 20 to 2400, not {dpi!r}.")
    if not (_is_positive(seconds) and 0.05 <= seconds <= 60):
        raise InputError(f"A GIF shows a turn for 0.05 to 60 seconds, not {seconds!r}.")
    check_output(path)
    diagram = diagram_of(subject, cell=cell, **options)
    if ending != "gif":
        content = encoded(diagram.picture(), ending, dpi=dpi or 200)
    elif diagram.columns:
        raise InputError(
            f"{path}: a GIF shows one turn after another, so it cannot be a strip. Use .svg, .pdf or .png."
        )
    else:
        content = gif(diagram.story, diagram.view, diagram.finished, dpi=dpi or 110, seconds=seconds)
    with replacing(path) as draft:
        draft.write_bytes(content)
