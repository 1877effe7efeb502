"""How long `review` takes over 30 turns on the standard board."""

from __future__ import annotations

from collections.abc import Callable

from benchmarks.race import race
from benchmarks.report import duration
from benchmarks.row import Row, Summary
from benchmarks.worker import Contender

ORDER = 87
TURNS, SECONDS = 30, 60


def _reviewing(case: tuple[int, int]) -> Callable[[], int]:
    from analysis.game.game import Game
    from analysis.matches.selfplay import selfplay
    from analysis.solvers.wins.forced import quick_win
    from analysis.toolbox.effort import Effort
    from sisimizi.app.annotated_game.review import review

    level, turns = case
    game = next(game for game in selfplay(games=8, level=level, jobs=1).games if len(game.turns) >= turns)
    quick_win(game.positions[-2], 3, Effort(0.01))  # it compiles, and the first turns would not call it
    return lambda: sum(turn.force_unsettled for turn in review(Game(game.start, game.turns[:turns])).turns)


def run() -> list[Row]:
    cases = {f"level {level}": (level, TURNS) for level in (1, 2)}
    (timing,) = race([Contender("review", _reviewing)], cases, repeats=1, cap=300, warm_up=[(1, 2)])
    summary, work = Summary.of(timing), f"`review` of {TURNS} turns on the standard board, two games"
    result = "; ".join(f"{duration(seconds)} for a game of {case}" for case, seconds in timing.seconds.items())
    note = f"The search for a forced win used up its effort in {sum(timing.answers.values())} of {2 * TURNS} positions."
    return [Row(work, "a time limit", f"{SECONDS} s", result, summary.most <= SECONDS, [summary], [note])]
