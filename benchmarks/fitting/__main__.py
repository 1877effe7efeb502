"""`python -m benchmarks.fitting PART`: remake one part of the engine's weights."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

from analysis.engine.lookahead.weights import SHIPPED, Weights
from benchmarks.fitting.chances import calibrated, promises
from benchmarks.fitting.habits import tuned
from benchmarks.fitting.learning import FROM_NOTHING, IN_CROWDS, Learner, new_network
from sisimizi.cli.progress import progress

SCHOOLINGS = {"network": FROM_NOTHING, "crowd": IN_CROWDS}
GAMES = {"network": FROM_NOTHING.stages[-1].until, "crowd": 3000, "habits": 300, "chances": 300}
_BATCH = 250  # games of the network's between two saves


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.fitting", description="Fit the engine to its own games.")
    parser.add_argument("part", choices=GAMES, help="the network starts from nothing, and the others from the present")
    parser.add_argument("--games", type=int, help=f"by default {', '.join(map(str, GAMES.values()))}")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--run", type=Path, help="where a network's run is kept, to go on; fitting-PART.npz")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="a folder; by default, the engine's own")
    options = parser.parse_args(arguments)
    if (games := GAMES[options.part] if options.games is None else options.games) < 1 or options.seed < 0:
        parser.error("it takes at least 1 game, and a seed of 0 or more")
    if not options.out.is_dir():
        parser.error(f"{options.out} is no folder")
    weights = Weights.load(SHIPPED)
    if schooling := SCHOOLINGS.get(options.part):
        start = weights._replace(network=new_network(options.seed)) if options.part == "network" else weights
        learner = Learner(start, schooling, options.run or Path(f"fitting-{options.part}.npz"), options.seed)
        batches = range(learner.games, games, _BATCH)
        with progress(f"Batches of {_BATCH} games", len(batches)) as advance:
            for played in batches:
                learner.learn(min(_BATCH, games - played))
                advance()
        return learner.weights().save(options.out, is_crowd=options.part == "crowd")
    played_games = []
    with progress("Games", games) as advance:
        for game in range(games):
            if options.part == "habits":
                (weights := tuned(weights, options.seed, game)).save(options.out)
            else:
                played_games.append(promises(options.seed, game))
            advance()
    if played_games:
        calibrated(weights, played_games).save(options.out)


if __name__ == "__main__":
    main()
