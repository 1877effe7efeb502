"""The charts and the table of the shipped books. Every figure and verdict is computed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from analysis.game.rules import first_round_text
from analysis.openings.book.report import points, seat_verdict
from analysis.openings.book.results import OpeningBook
from benchmarks.findings.advice import not_told_apart
from benchmarks.findings.books import MAIN, Books
from benchmarks.findings.gallery import Gallery
from benchmarks.markdown import table, text
from figures.charts.openings import save_chart


def section(books: Books, gallery: Gallery) -> Iterator[str]:
    book = books[MAIN]
    yield "## What each choice gains (estimated)"
    yield text(
        f"These figures come from {book.games:,} games of {book.played_by} at level {book.level}. For scale, passing "
        f"the first turn costs about {points(round(book.findings['first_turn'].gain, 2))}. {not_told_apart(book)}"
    )
    yield gallery.picture("findings", "Each choice's gain, with its interval", partial(save_chart, book, "findings"))
    yield gallery.picture("map", "Each first turn's score and best reply", partial(save_chart, book, "map"))
    yield "## Whether the seats are fair (estimated)"
    yield text(
        "Later seats place more pieces in the first round, to make up for waiting. That is fair if each seat then "
        "scores an equal share. `sisimizi openings --opposed` gives the other boards with three and four players too."
    )
    yield seats_table(books)


def seats_table(books: Books) -> str:
    rows = (
        (f"`{book.board.name}`", book.players, f"{book.deadlocked.total:,}", book.seats["red"], _verdict(book))
        for book in books.values()
        if book.board == books[MAIN].board or book.players == 2
    )
    return table("Board|Players|Games|Red's score|Is the first round fair?", rows)


def _verdict(book: OpeningBook) -> str:
    if not (fairest := book.fairest):
        return seat_verdict(book)
    nearest = "The fairest is" if fairest.is_even else "The nearest to even is"
    return f"{seat_verdict(book)} {nearest} {first_round_text(fairest.first_round)}, with {fairest.red}."
