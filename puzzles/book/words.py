"""The book's wording in one language."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from analysis.game.cells import CELL_PATTERN
from puzzles.texts import texts

NO_BREAK = "\u00a0"
_AFTER_NUMBER = re.compile(r"(?:(?<=\b\d)|(?<=\b\d\d)) ")  # a number stays with what it counts
_ACTION = rf"\^?\b{CELL_PATTERN}(?:-\^?{CELL_PATTERN})?\b"
_TURN = re.compile(f"{_ACTION}(?: {_ACTION})+")
_LONGEST_UNBROKEN_TURN = 24  # characters; a longer one would leave half a line empty


def _unbroken(turn: re.Match[str]) -> str:
    return turn[0].replace(" ", NO_BREAK) if len(turn[0]) <= _LONGEST_UNBROKEN_TURN else turn[0]


class Words:
    """`words("part.key", name=value)` fills in a text of book.toml; with `n`, its singular or plural form."""

    def __init__(self, language: str) -> None:
        self.language, self._book, self._terms = language, texts(language, "book"), texts(language, "terms")

    def entry(self, key: str) -> Any:
        found: Any = self._book
        for name in key.split("."):
            found = found[name]
        return found

    def __call__(self, key: str, **values: object) -> str:
        text = self.entry(key)
        if isinstance(text, dict):
            text = text["one" if values["n"] in self._book["grammar"]["singular"] else "other"]
        return self.polish(text).format(**values)

    def polish(self, text: str) -> str:
        """Translators type plain spaces, and `~` for one that must not break; the language's own rules do the rest."""
        for typed, printed in self._book["grammar"]["spacing"].items():
            text = text.replace(typed, printed)
        return _AFTER_NUMBER.sub(NO_BREAK, _TURN.sub(_unbroken, text)).replace("~", NO_BREAK)

    def term(self, table: str, name: str) -> str:
        return str(self._terms[table][name])

    def series(self, items: Iterable[object], conjunction: str = "and") -> str:
        *most, last = map(str, items)
        return f"{', '.join(most)} {self('grammar.' + conjunction)} {last}" if most else last
