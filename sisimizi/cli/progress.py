"""A progress bar on standard error, for a terminal only."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class Advance(Protocol):
    def __call__(self, done: int | None = None, total: int | None = None) -> None:
        """Count one more step; or say how many are `done`, and of what `total`."""


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Advance]:
    """Show a bar for as long as the block runs; it leaves nothing on the screen."""
    if not sys.stderr.isatty():
        yield lambda done=None, total=None: None
        return

    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
    )
    console = Console(stderr=True, soft_wrap=True)
    with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=5) as bar:
        task = bar.add_task(description, total=total)

        def advance(done: int | None = None, total: int | None = None) -> None:
            bar.update(task, advance=1 if done is None else None, completed=done, total=total)

        yield advance
