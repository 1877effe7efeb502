"""Arguments that several commands share."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from analysis.game.position import Position


def read_position(text: str, board: str | None = None, players: int | None = None) -> Position:
    """POSITION: a file, a puzzle's ID, or a short text. Pass only the options that the user gave."""
    from puzzles.sources import read_source

    return read_source(text, board, players).position
