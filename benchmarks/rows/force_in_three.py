"""How long it takes to make puzzles that force a win in three."""

from __future__ import annotations

import time

from benchmarks.report import duration
from benchmarks.row import Row

ORDER = 79
COUNT, SECONDS = 4, 180
SEEDS = range(1, 4)


def run() -> list[Row]:
    from analysis.game.position import Position
    from analysis.solvers.wins.forced import quick_win
    from analysis.toolbox.effort import Effort
    from puzzles.generate.batch import generate
    from puzzles.kinds.catalogue import idea_of

    quick_win(Position.start("starter"), 3, Effort(0.01))  # compiles the search
    times, ideas = [], set[str]()
    for seed in SEEDS:
        start = time.process_time()
        ideas.update(map(idea_of, generate(COUNT, kind="force", turns=3, board="starter", seed=seed, jobs=1)))
        times.append(time.process_time() - start)
    work = f"Making {COUNT} `force` puzzles in three turns on `starter`"
    spread = f"{duration(min(times))} to {duration(max(times))} of one core"
    result = f"{spread} over {len(SEEDS)} seeds, with {len(ideas)} ideas in all"
    return [Row(work, "a time limit", duration(SECONDS), result, max(times) <= SECONDS)]
