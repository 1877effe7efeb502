"""The printed book and the worksheet."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable

from puzzles.book.layout import Layout, MissingCharacterWarning
from puzzles.puzzle import Puzzle

__all__ = ["Layout", "MissingCharacterWarning", "write_book"]


def write_book(
    puzzles: Iterable[Puzzle],
    path: str | os.PathLike[str],
    *,
    title: str | None = None,
    paper: str = "a4",
    per_page: int | None = None,
    large_print: bool = False,
    colour: bool = True,
    worksheet: bool = False,
    language: str = "en",
    progress: Callable[[int, int], object] | None = None,
) -> int:
    """Print puzzles as a PDF, in rising order, with the rules, hints and answers. Returns the number of pages.

    `paper` is "a4", "letter", "a5" or "6x9", and `per_page` 1, 2, 4 or 6; by default a page takes as many puzzles
    as leave the cells comfortable. A `worksheet` is one sheet of puzzles and one of answers. A layout that cannot
    hold the puzzles raises InputError, naming one that can. `progress(done, total)` is called after each page.
    """
    layout = Layout(
        paper=paper, per_page=per_page, large_print=large_print, colour=colour, worksheet=worksheet, language=language
    )
    from puzzles.book.write import write

    return write(puzzles, path, layout, title, progress)
