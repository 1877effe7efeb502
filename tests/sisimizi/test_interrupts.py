"""Ctrl-C, wherever it finds a command."""

import os

import pytest

from tests.support.runs import ROOT, started, stop, while_running

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")]

COMMAND = """
import pathlib, time, sisimizi.cli.board
def wait():
    pathlib.Path("ready").touch()
    while True:
        time.sleep(0.01)
class Callback:
    __del__ = lambda self: wait()
def work(**options):
    {}
sisimizi.cli.board.command.callback = work
"""
HABITS = {
    "deaf, as a compiled loop is": "signal.signal(signal.SIGINT, lambda *_: None); wait()",
    "swallowed by a callback": "Callback(); wait()",
    "swallowed, and the work ends": "Callback()",
    "leaves an object half made": "half = type('Half', (), {'__del__': lambda self: 1 / 0})(); wait()",
    "turned into another error": "try: wait()\n    finally: raise ImportError('initialization failed')",
}


@pytest.mark.parametrize("habit", HABITS)
def test_code_that_mishandles_the_interrupt(tmp_path, habit):
    with started(tmp_path, "board", first=COMMAND.format(HABITS[habit])) as process:
        while_running(process, (tmp_path / "ready").exists)
        status, messages = stop(process)
    assert (status, messages.lstrip()) == (130, "Interrupted.\n")  # a new line may follow the typed ^C


@pytest.mark.parametrize(
    "arguments",
    [("solve", "board: standard; players: 4", "--others", 1000), ("openings", "--players", 4), ("verify", "ids.txt")],
)
def test_a_command_in_the_middle_of_its_search(tmp_path, arguments):
    (tmp_path / "ids.txt").write_text((ROOT / "tests/samples/ids.txt").read_text() * 5000)
    # The file appears when the first compiled loop is loaded or compiled.
    first = f"import os, pathlib; os.environ['SISIMIZI_CACHE'] = {str(tmp_path)!r}\n"
    first += (
        "sys.addaudithook(lambda event, what: event == 'open' and str(what[0]).endswith('.nbi') and open('go', 'w'))"
    )
    with started(tmp_path, *arguments, first=first) as process:
        while_running(process, (tmp_path / "go").exists)
        status, messages = stop(process)
    assert (status, messages.endswith("Interrupted.\n"), "Traceback" in messages) == (130, True, False), messages
