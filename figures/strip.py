"""A line as one panel a turn."""

from __future__ import annotations

from typing import Any

from analysis.game.notation import LineText, format_turn
from analysis.game.position import Position
from figures.compose import View, story_picture, view_of
from figures.lettering import text_picture
from figures.picture import Picture, side_by_side, stacked
from figures.story import Story, replay


def turn_pictures(
    position: Position, line: LineText, *, cell: float, alternate: bool = False, **options: Any
) -> list[Picture]:
    """The position after each turn, with that turn's actions shown. `options` are those of `view_of`."""
    view = view_of(position.board, cell=cell, **options)
    return [story_picture(turn, view) for turn in replay(position, line, alternate=alternate).each_turn()]


def heading(turn: Story) -> str:
    """A one-turn story in words: `2. Red: d4 e4 h6-h8`."""
    won = " (wins)" if turn.end.winner else ""
    return f"{turn.first_turn}. {turn.positions[0].to_move.capitalize()}: {format_turn(turn.turns[0])}{won}"


def panel(story: Story, view: View, words: str) -> Picture:
    picture, size = story_picture(story, view), view.look.text(0.62)
    return stacked([picture, text_picture("turn", words, size, view.look.palette.ink, width=picture.width)], size / 4)


def strip_picture(story: Story, view: View, columns: int) -> Picture:
    panels, gap = [panel(turn, view, heading(turn)) for turn in story.each_turn()], 0.8 * view.look.cell
    rows = [side_by_side(panels[i : i + columns], gap, centred=False) for i in range(0, len(panels), columns)]
    return stacked(rows, gap, centred=False)
