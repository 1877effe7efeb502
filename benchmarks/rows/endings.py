"""How often a win is proven three of the winner's turns before the end of the engine's games, on the larger boards."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

from analysis.game.position import Position
from benchmarks.row import Row

ORDER = 46
AIMS = {"junior": 0.5, "pocket": 0.25, "standard": 0.0}
GAMES, LEVEL, TURNS, SECONDS, LAST_ROUND = 40, 2, 3, 10, 40


def _positions(board: str) -> Iterator[Position]:
    """Of the games that somebody wins."""
    from analysis.engine.levels import computer_turn

    for game in count(1):
        played = [Position.start(board)]
        while not played[-1].winner and played[-1].round <= LAST_ROUND:
            played.append(played[-1].play(computer_turn(played[-1], seed=100 * game + len(played), level=LEVEL)))
        if played[-1].winner:
            yield played[-2 * TURNS]


def _length(position: Position) -> int | None:
    """Of a win that is proven in time."""
    from analysis.solvers.wins.forced import quick_win
    from analysis.toolbox.effort import Effort

    quick_win(position, TURNS, Effort(1e-6))  # it compiles
    start = time.process_time()
    win = quick_win(position, TURNS, Effort(SECONDS))
    return win.turns if win and time.process_time() - start <= SECONDS else None


def run() -> list[Row]:
    lengths = {board: Counter(map(_length, islice(_positions(board), GAMES))) for board in AIMS}
    proven = {board: GAMES - counts[None] for board, counts in lengths.items()}
    result = "; ".join(f"{proven[board]} on `{board}` ({lengths[board][TURNS]} in three)" for board in AIMS)
    reached = all(proven[board] >= aim * GAMES for board, aim in AIMS.items())
    work = f"Wins proven within {SECONDS} s, three turns before the end of {GAMES} games of level {LEVEL}"
    note = "The loser need not have been lost yet. Other wins are shorter ones, not taken. Times are CPU time."
    return [Row(work, "an aim", "half on junior, a quarter on pocket", result, reached, notes=[note])]
