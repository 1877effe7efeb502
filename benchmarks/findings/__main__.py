"""`python -m benchmarks.findings`: write the findings of docs/openings.md, on request from new games."""

from __future__ import annotations

import argparse
import math
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from analysis.errors import LimitReached, SisimiziError
from analysis.toolbox.executor import executor
from benchmarks.findings import advice, checks, estimated, notebooks, proven
from benchmarks.findings.books import BUDGETS, MAIN, remake_books, shipped_books, shipped_tree
from benchmarks.findings.gallery import Gallery
from benchmarks.markdown import write_between

ROOT = Path(__file__).parents[2]
PAGE, GALLERY, NOTEBOOKS = ROOT / "docs" / "openings.md", ROOT / "figures" / "gallery", ROOT / "notebooks"
FIRST_TIPS = 5


def write(page: Path, pictures: Path, notebook_folder: Path) -> None:
    books, gallery = shipped_books(), Gallery(pictures)
    tips = list(map(str, [*advice.tips(books[MAIN], shipped_tree(MAIN), gallery), *proven.tips(gallery)]))
    first = ["## Five things to do", *tips[:FIRST_TIPS]]
    more = ["## More advice", *tips[FIRST_TIPS:]] if tips[FIRST_TIPS:] else []
    parts = (*first, *more, *estimated.section(books, gallery), *checks.section(), *proven.section(gallery))
    write_between("findings", "\n\n".join(parts), page)
    gallery.remove_the_rest()
    endings = advice.not_told_apart(books[MAIN]), f"## The answer in short\n\n{estimated.seats_table(books)}"
    for name, ending in zip(notebooks.NAMES, endings, strict=True):
        notebooks.write_summary(notebook_folder / name, "\n\n".join([*first, ending]).strip())


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.findings", description="Update docs/openings.md.")
    add = parser.add_argument
    add("--books", nargs="*", metavar="NAME", help="first remake these books and trees, such as pocket-2, or all")
    add("--check", action="store_true", help="first check the trees against fresh games, and against a proof")
    add("--notebooks", action="store_true", help="afterwards run the two opening notebooks again")
    add("--minutes", type=float, default=math.inf, help="stop playing after so long; the same command goes on")
    add("--jobs", type=int, help="processes for the games; by default, one a core")
    add("--scheduler", metavar="ADDRESS", help="play the games on this Dask cluster")
    options = parser.parse_args(arguments)
    if unknown := set(options.books or ()) - BUDGETS.keys():
        parser.error(f"there is no book {min(unknown)}; choose from {', '.join(BUDGETS)}")
    deadline = time.monotonic() + 60 * options.minutes

    def keep_time() -> None:
        if time.monotonic() > deadline:
            raise LimitReached("The time is up. The games so far are kept, and the same command goes on from there.")

    try:
        with executor(options.jobs, options.scheduler) as pool:
            if options.books is not None:
                remake_books(options.books or BUDGETS, pool, keep_time)
            if options.check:
                checks.run_checks(pool, keep_time)
        write(PAGE, GALLERY, NOTEBOOKS)
        for name in notebooks.NAMES if options.notebooks else ():
            notebooks.run_again(NOTEBOOKS / name)
    except SisimiziError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    print(f"Wrote {PAGE.relative_to(ROOT)}.", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
