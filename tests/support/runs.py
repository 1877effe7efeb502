"""Real runs of the command line in processes of their own, and what an unbroken run gives."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import psutil
import pypdfium2

from puzzles.generate.batch import Batch
from puzzles.storage.records import to_record
from tests.support.tasks import is_gone, until

ROOT = Path(__file__).parents[2]
SEED = 7
WISHES = {"turns": 1, "grade": "beginner"}  # the cheapest to make
BOOK = ("book", "--turns", 1, "--grade", "beginner")
ENDLESS = ("--count", 10_000)  # so that a signal finds the run midway, however fast the machine is

_stream = Batch.plan(WISHES, count=10_000, seed=SEED, attempts=400).puzzles(jobs=1)
_made = []


def unbroken(count):
    """The first puzzles of an unbroken run in one process."""
    _made.extend(islice(_stream, max(0, count - len(_made))))
    return _made[:count]


def is_unbroken(path, count):
    saved = [json.loads(line) for line in path.read_text().splitlines()]
    assert [record.pop("source")["slot"] for record in saved] == list(range(count))
    return saved == [to_record(puzzle) for puzzle in unbroken(count)]


def saved_lines(folder):
    paths = [path for path in folder.glob("*.jsonl") if not path.match(".sisimizi-*")]  # a draft is soon renamed
    return sum(path.read_bytes().count(b"\n") for path in paths)


def is_printed(puzzles, path):
    pages = pypdfium2.PdfDocument(Path(path).read_bytes())
    text = "".join("".join(page.get_textpage().get_text_bounded() for page in pages).split())
    return all(puzzle.id in text for puzzle in puzzles)


@contextmanager
def started(folder, *arguments, first="", **streams):
    """The command in a process group of its own, as a shell starts it. `first` is Python to run before it."""
    # Where the tests run in the background, SIGINT is ignored, and children inherit that.
    code = f"import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)\n{first}\n"
    code += "from sisimizi.cli import main; sys.exit(main())"
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **streams}
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TERM": "xterm"}
    command = [sys.executable, "-c", code, *map(str, arguments)]
    with subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def while_running(process, condition):
    def check():
        assert process.poll() is None, process.communicate()
        return condition()

    return until(check, 300)


def workers_of(process):
    return [child.pid for child in psutil.Process(process.pid).children()]


def stop(process, number=signal.SIGINT):
    """Signal the group, as a terminal does, and see every worker go. Gives the status and standard error."""
    workers = workers_of(process)
    os.killpg(process.pid, number)
    _, messages = process.communicate(timeout=60)
    until(lambda: all(map(is_gone, workers)), 60)
    return process.returncode, messages
