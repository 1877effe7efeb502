"""How many puzzles the engine's games give."""

from __future__ import annotations

from collections import Counter

from benchmarks.row import Row

ORDER = 78
GAMES, PUZZLES, SEED = 20, 10, 1


def run() -> list[Row]:
    from analysis.matches.selfplay import selfplay
    from puzzles.generate.batch import generate
    from puzzles.kinds.catalogue import KINDS

    puzzles = generate(from_games=selfplay("pocket", games=GAMES, level=2, seed=SEED, jobs=1).games, jobs=1)
    kinds = Counter(puzzle.kind for puzzle in puzzles)
    repaired = sum(bool(puzzle.origin and puzzle.origin.added) for puzzle in puzzles)
    result = f"{len(puzzles)} ({', '.join(f'{kinds[kind]} `{kind}`' for kind in KINDS)}), {repaired} of them repaired"
    reached = len(puzzles) >= PUZZLES and kinds.keys() == KINDS.keys()
    work = f"Puzzles from {GAMES} games of level 2 on `pocket`"
    return [Row(work, "a count", f"{PUZZLES}, of all kinds", result, reached)]
