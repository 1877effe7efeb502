"""From a position and a task to a proven, graded puzzle."""

from __future__ import annotations

from analysis.game.position import Position
from analysis.turns.proof import prove_win
from puzzles.grades import grade_of, near_misses
from puzzles.puzzle import Puzzle
from puzzles.themes import themes_of
from puzzles.tries import tempting_try


def prove(kind: str, position: Position, turns: int) -> Puzzle:
    """The puzzle with all its computed facts. Raises InputError, with the reason, if the task is no sound puzzle."""
    if kind != "connect":
        from puzzles.duels.prove import prove_duel

        return prove_duel(kind, position)
    win = prove_win(position, turns)
    themes = themes_of(position, win)
    return Puzzle(
        kind,
        position,
        turns,
        win.line,
        win.answer,
        grade=grade_of(position, turns),
        themes=themes,
        near_misses=near_misses(position, turns),
        tries=(tempting_try(position, win, themes),),
    )
