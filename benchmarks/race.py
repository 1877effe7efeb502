"""Running contenders on the same cases, and checking that the exact ones agree."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.worker import BenchmarkError, Contender, Worker

_WARM_UP_CAP = 600.0


@dataclass
class Timing:
    """One contender's run. A capped case has the cap as its time, and no answer."""

    name: str
    seconds: dict[str, float] = field(default_factory=dict)  # for each case, the median of its repeats
    answers: dict[str, Any] = field(default_factory=dict)
    peak_bytes: int = 0
    compile_seconds: float | None = None

    @property
    def capped(self) -> list[str]:
        return [case for case in self.seconds if case not in self.answers]


def race(
    contenders: Sequence[Contender],
    cases: Mapping[str, Any],
    *,
    repeats: int = 7,
    cap: float = 20,
    warm_up: Sequence[Any] | None = None,
    known: Mapping[str, Any] | None = None,
) -> list[Timing]:
    """Time each contender on each case, one at a time and case by case, so that a machine's drift falls on all alike.

    `warm_up` holds cases that are run untimed first; by default the first case. They should reach every kernel.
    Exact contenders must agree with one another, and with `known` answers.
    """
    warm_up = list(cases.values())[:1] if warm_up is None else warm_up
    timings = [Timing(contender.name) for contender in contenders]
    with TemporaryDirectory() as cache, ExitStack() as stack:
        workers: dict[str, Worker] = {}
        for contender, timing in zip(contenders, timings, strict=True):
            if contender.compiles:
                # A process of its own fills the empty cache, so that the compiler's memory is not counted.
                with TemporaryDirectory() as empty:
                    first = all(other.compile_seconds is None for other in timings)
                    with closing(Worker(contender, cache if first else empty, count_compiling=True)) as cold:
                        timing.compile_seconds = _warm(cold, warm_up)
        for number, (name, case) in enumerate(cases.items(), 1):
            if sys.stderr.isatty():
                print(f"\r{number}/{len(cases)}", end="\r", file=sys.stderr)
            for contender, timing in zip(contenders, timings, strict=True):
                if contender.name not in workers:
                    workers[contender.name] = stack.enter_context(closing(Worker(contender, cache)))
                    _warm(workers[contender.name], warm_up)
                if reply := workers[contender.name].ask(case, repeats, cap):
                    timing.seconds[name], timing.answers[name] = median(reply.seconds), reply.answer
                    timing.peak_bytes = max(timing.peak_bytes, reply.peak_bytes)
                else:
                    timing.seconds[name] = cap
                    del workers[contender.name]
            exact = [timing for contender, timing in zip(contenders, timings, strict=True) if contender.exact]
            _check_agreement(name, exact, known or {})
    return timings


def _warm(worker: Worker, cases: Sequence[Any]) -> float:
    compile_seconds = 0.0
    for case in cases:
        if not (reply := worker.ask(case, 1, _WARM_UP_CAP)):
            raise BenchmarkError(f"{worker.name} did not finish its warm-up.")
        compile_seconds = reply.compile_seconds
    return compile_seconds


def _check_agreement(case: str, timings: Sequence[Timing], known: Mapping[str, Any]) -> None:
    answers = {timing.name: timing.answers[case] for timing in timings if case in timing.answers}
    if case in known:
        answers["the known answer"] = known[case]
    values = list(answers.values())
    if any(value != values[0] for value in values):
        raise BenchmarkError(f"Exact contenders disagree on {case}: {answers}")


def fastest(name: str, timings: Sequence[Timing]) -> Timing:
    """A peer with the best of its settings chosen afresh for each case, which is more than a user could do."""
    best = Timing(name)
    for case in timings[0].seconds:
        winner = min(timings, key=lambda timing: (case not in timing.answers, timing.seconds[case]))
        best.seconds[case], best.peak_bytes = winner.seconds[case], max(best.peak_bytes, winner.peak_bytes)
        if case in winner.answers:
            best.answers[case] = winner.answers[case]
    return best
