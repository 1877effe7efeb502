"""Turns as text: `a1 b2 d4-e5`, `^f7`, `pass`; a line is turns separated by `;` or line ends."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from analysis.errors import InputError
from analysis.game.cells import CELL_PATTERN, Cell

PASS = "pass"
_ACTION = re.compile(rf"(?:(?P<cross>\^)|(?P<origin>{CELL_PATTERN})-)?(?P<cell>{CELL_PATTERN})")
_DASH = re.compile(r" ?(?:[-‐‑‒–—―−]>?|→) ?")


class Action(NamedTuple):
    kind: Literal["place", "move", "cross"]
    cell: Cell  # where the piece ends up
    origin: Cell | None = None

    def __str__(self) -> str:
        return {"place": "", "move": f"{self.origin}-", "cross": "^"}[self.kind] + self.cell


Turn = tuple[Action, ...]  # no action is a pass
LineText = str | Iterable[str]


def parse_turn(text: str) -> Turn:
    plain = " ".join(text.lower().replace(",", " ").split())
    words = _DASH.sub("-", plain).replace("^ ", "^").split()
    if words == [PASS]:
        return ()
    if not words:
        raise InputError("A turn is empty. Write `pass` to pass.")
    return tuple(_parse_action(word) for word in words)


def _parse_action(word: str) -> Action:
    if word == PASS:
        raise InputError("`pass` is a whole turn. Separate turns with `;`.")
    match = _ACTION.fullmatch(word)
    if match is None:
        raise InputError(
            f"{word[:40]!r} is not an action. Write `d4` to place, `d4-e5` to move, `^f7` to cross, or `pass`."
        )
    if match["origin"]:
        return Action("move", match["cell"], match["origin"])
    return Action("cross" if match["cross"] else "place", match["cell"])


def parse_line(line: LineText) -> tuple[Turn, ...]:
    """Read a line given as one text, or as a text for each turn."""
    texts = [line] if isinstance(line, str) else list(line)
    if not all(isinstance(text, str) for text in texts):
        raise InputError('A line is text such as "a1 b2; d4-e5", or a list of turns as text.')
    turns = (turn for text in texts for row in text.splitlines() for turn in row.split(";"))
    return tuple(parse_turn(turn) for turn in turns if turn.strip())


def format_turn(turn: Iterable[Action]) -> str:
    return " ".join(map(str, turn)) or PASS


def format_line(line: Iterable[str]) -> str:
    return "; ".join(line)
