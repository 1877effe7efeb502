"""A contender in a process of its own: its memory is its own, it can be capped, and its libraries clash with none."""

from __future__ import annotations

import multiprocessing
import os
import resource
import signal
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

CPU_TIME = "SISIMIZI_BENCHMARK_CPU_TIME"
_ENOUGH_SECONDS = 0.5  # a case that has taken this long is not repeated


class BenchmarkError(Exception):
    """A contender failed, or exact contenders disagree. No figure of such a run is written."""


@dataclass(frozen=True)
class Contender:
    """`prepare(case)` is not timed, and gives the call that is; that call gives an answer that can be compared.

    Where it gives something else, `read(case, result)` makes the answer from that, untimed. Both must be picklable:
    a module's function, or a `functools.partial` of one.
    """

    name: str
    prepare: Callable[[Any], Callable[[], Any]]
    read: Callable[[Any, Any], Any] | None = None
    exact: bool = True
    compiles: bool = False
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Reply:
    answer: Any
    seconds: list[float]
    peak_bytes: int  # of the process so far, or of its largest child
    compile_seconds: float  # so far; counted only where asked for


class Worker:
    def __init__(self, contender: Contender, numba_cache: str, count_compiling: bool = False) -> None:
        self.name = contender.name
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, contender, numba_cache, count_compiling))
        self._process.start()
        far_end.close()

    def ask(self, case: Any, repeats: int, cap: float) -> Reply | None:
        """None if a call took longer than `cap` seconds; the worker is then closed."""
        self._pipe.send((case, repeats))
        try:
            while (message := self._pipe.recv()) == "calling":
                if not self._pipe.poll(cap):
                    self.close()
                    return None
        except EOFError:
            raise BenchmarkError(f"The process of {self.name} died.") from None
        if not isinstance(message, Reply):
            raise BenchmarkError(f"{self.name} failed:\n{message}")
        return message

    def close(self) -> None:
        if self._process.pid and self._process.exitcode is None:
            with suppress(ProcessLookupError):  # it has not made its group yet
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Connection, contender: Contender, numba_cache: str, count_compiling: bool) -> None:
    os.setpgid(0, 0)  # a cap must end the contender's own workers too
    os.environ.update(contender.environment, NUMBA_CACHE_DIR=numba_cache)
    clock = time.process_time if os.environ.get(CPU_TIME) else time.perf_counter
    compiling = _compile_timer(clock) if count_compiling else lambda: 0.0
    with suppress(EOFError):
        while True:
            case, repeats = pipe.recv()
            try:
                call = contender.prepare(case)
                seconds: list[float] = []
                pipe.send("calling")
                while len(seconds) < repeats and sum(seconds) < _ENOUGH_SECONDS:
                    began = clock()
                    result = call()
                    seconds.append(clock() - began)
                answer = contender.read(case, result) if contender.read else result
                pipe.send(Reply(answer, seconds, _peak_bytes(), compiling()))
            except Exception:
                pipe.send(traceback.format_exc())


def _compile_timer(clock: Callable[[], float]) -> Callable[[], float]:
    from numba.core import event

    class Timer(event.Listener):
        depth, seconds = 0, 0.0

        def on_start(self, _: Any) -> None:
            self.seconds -= 0 if self.depth else clock()
            self.depth += 1

        def on_end(self, _: Any) -> None:
            self.depth -= 1
            self.seconds += 0 if self.depth else clock()

    timer = Timer()
    event.register("numba:compile", timer)
    return lambda: timer.seconds


def _peak_bytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    own, children = (
        resource.getrusage(who).ru_maxrss * unit for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    status = Path("/proc/self/status")
    if status.exists():  # Linux's own figure above starts at the size of the parent
        own = int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024
    return max(own, children)
