"""A position from another colour's seat."""

from __future__ import annotations

from dataclasses import replace

from analysis.game.position import Position


def seen_by(position: Position, colour: str) -> Position:
    """The position at that colour's next turn, if those before it passed."""
    if colour == position.to_move:
        return position
    has_played = position.colours.index(colour) < position.colours.index(position.to_move)
    return replace(position, to_move=colour, round=position.round + has_played)
