"""`sisimizi book` as a user runs it, from the start of Python to the finished PDF."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.race import Timing, race
from benchmarks.report import duration
from benchmarks.row import Row, Summary, growth_row, memory_row, speed_row
from benchmarks.worker import Contender

ORDER = 60
_WARM_UP = 0  # a seed


def _book(count: int, jobs: int, seed: int) -> list[str]:
    with TemporaryDirectory() as folder:
        options = ["--count", 4 if seed == _WARM_UP else count, "--jobs", jobs, "--seed", seed, "--save", "a.jsonl"]
        command = [sys.executable, "-m", "sisimizi", "book", *map(str, options)]
        subprocess.run(
            command, cwd=folder, env=os.environ | {"SISIMIZI_CACHE": folder}, check=True, capture_output=True
        )
        return [json.loads(line)["id"] for line in Path(folder, "a.jsonl").read_text("utf-8").splitlines()]


def _prepare(count: int, jobs: int, seed: int) -> Callable[[], list[str]]:
    return partial(_book, count, jobs, seed)


def _race(seeds: range, *runs: tuple[int, int]) -> list[Timing]:
    """Runs of the largest count must give the same puzzles."""
    most = max(count for count, _ in runs)
    contenders = [
        Contender(f"{count} puzzles, `--jobs {jobs}`", partial(_prepare, count, jobs), exact=count == most)
        for count, jobs in runs
    ]
    return race(contenders, {f"seed {seed}": seed for seed in seeds}, repeats=1, cap=900, warm_up=[_WARM_UP])


def _time_row(work: str, timing: Timing, seconds: float) -> Row:
    summary = Summary.of(timing)
    result = f"median {duration(summary.median)}, slowest {duration(summary.most)}"
    return Row(work, "a time limit", f"about {seconds:g} s", result, summary.median <= seconds, [summary])


def run() -> list[Row]:
    two, one, hundred, tenth = _race(range(1, 2), (300, 2), (300, 1), (100, 2), (30, 1))
    (default,) = _race(range(1, 6), (12, 2))
    cores = speed_row("`book --count 300` on two cores", two, one, 1.7, ["Both runs gave the same puzzles."])
    memory = memory_row("Memory for 10× the puzzles, their book included", one, tenth)
    return [
        cores,
        growth_row("10× the puzzles", one, tenth),
        memory,
        _time_row("The default book, five seeds", default, 10).in_manual("The default book, on two cores"),
        _time_row("A book of 100 pocket puzzles", hundred, 60),
    ]
