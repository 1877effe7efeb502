"""Making Ctrl-C end any command promptly.

Python raises KeyboardInterrupt only between its own steps. A compiled loop delays it, the compiler's callbacks
swallow it, and an extension that is being imported turns it into another error.
"""

from __future__ import annotations

import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

INTERRUPTED = 130
MESSAGE = "Interrupted."
GRACE_SECONDS = 1.5
_SHOW_CURSOR = "\x1b[?25h\n"  # a progress bar hides it


def _watch(signals: socket.socket, finished: threading.Event) -> None:
    # Leaving at once loses nothing: puzzles are on the disk, outputs are drafts, and workers end with their parent.
    while number := signals.recv(1):
        if number[0] == signal.SIGINT and not finished.wait(GRACE_SECONDS):
            with suppress(OSError):
                os.write(2, f"{_SHOW_CURSOR * os.isatty(2)}{MESSAGE}\n".encode())
            os._exit(INTERRUPTED)


@contextmanager
def interruptible() -> Iterator[None]:
    """After Ctrl-C the block ends in KeyboardInterrupt, or failing that the process ends."""
    is_main = threading.current_thread() is threading.main_thread()
    old_handler = signal.getsignal(signal.SIGINT)
    if not is_main or old_handler is not signal.default_int_handler:
        yield
        return
    pressed, finished, report = False, threading.Event(), sys.unraisablehook

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    def report_unless_pressed(error: Any) -> None:
        if not pressed:
            report(error)

    # The system writes each signal's number here at once, whatever the main thread is busy with.
    signals, wakeup = socket.socketpair()
    wakeup.setblocking(False)
    watcher = threading.Thread(target=_watch, args=(signals, finished), daemon=True)
    watcher.start()
    old_wakeup = signal.set_wakeup_fd(wakeup.fileno())
    signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = report_unless_pressed
    try:
        yield
    except Exception:
        if not pressed:
            raise
    finally:
        finished.set()
        if not pressed:  # what the interrupt left half made may complain as late as the program's end
            sys.unraisablehook = report
        signal.signal(signal.SIGINT, old_handler)
        signal.set_wakeup_fd(old_wakeup)
        wakeup.close()
        watcher.join()
        signals.close()
    if pressed:
        raise KeyboardInterrupt
