"""The time, memory and file size of a long book, beside a short one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.race import race
from benchmarks.row import Row, Summary, memory_row
from benchmarks.worker import Contender

ORDER = 90
SHORT, LONG = 12, 300
SECONDS_A_PUZZLE, MOST_BYTES = 0.1, 10e6
_SAVED = Path(__file__).parents[2] / "tests" / "cases" / "puzzles.jsonl"


def _printing(case: tuple[str, int]) -> Callable[[], tuple[int, int]]:
    from puzzles.book import write_book
    from puzzles.puzzle import GRADES
    from puzzles.storage.records import read_puzzles

    board, count = case
    saved = cycle([puzzle for puzzle in read_puzzles(_SAVED) if puzzle.position.board.name == board])
    # Sorted as they are, copies of a puzzle would share a page, and compress better than a real book.
    puzzles = [replace(next(saved), grade=GRADES[n * len(GRADES) // count], near_misses=n) for n in range(count)]

    def write() -> tuple[int, int]:
        with TemporaryDirectory() as folder:
            path = Path(folder, "book.pdf")
            return write_book(puzzles, path), path.stat().st_size

    return write


def _rows(board: str) -> list[Row]:
    long, short = (
        race([Contender(f"{n} puzzles", _printing)], {"book": (board, n)}, repeats=1, cap=600, warm_up=[(board, 1)])[0]
        for n in (LONG, SHORT)
    )
    (pages, size), seconds = long.answers["book"], long.seconds["book"] / LONG
    speed = Row(
        f"An A4 book of {LONG} saved puzzles on the {board} board",
        "a time limit",
        f"{SECONDS_A_PUZZLE} s a puzzle, under {MOST_BYTES / 1e6:g} MB",
        f"{seconds:.3f} s a puzzle; {pages} pages in {size / 1e6:.1f} MB",
        seconds <= SECONDS_A_PUZZLE and size < MOST_BYTES,
        [Summary.of(long), Summary.of(short)],
        ["The book goes round the tests' saved puzzles; each is replayed, explained and drawn afresh."],
    )
    # The file is put together in memory, so each run is allowed its own file's bytes once.
    long, short = (replace(run, peak_bytes=run.peak_bytes - run.answers["book"][1]) for run in (long, short))
    return [speed, memory_row("Memory for the same book, less the PDF's own bytes", long, short)]


def run() -> list[Row]:
    return [*_rows("pocket"), *_rows("standard")]
