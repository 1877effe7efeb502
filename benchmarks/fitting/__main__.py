"""`python -m benchmarks.fitting PART`: remake one part of the engine's weights."""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from analysis.engine.lookahead.weights import SHIPPED, Weights
from benchmarks.fitting.chances import calibrated, promises
from benchmarks.fitting.habits import tuned
from benchmarks.fitting.learning import FROM_NOTHING, IN_CROWDS, Learner, new_network
from sisimizi.cli.progress import progress

SCHOOLINGS = {"network": FROM_NOTHING, "crowd": IN_CROWDS}
GAMES = {**{part: one.stages[-1].until for part, one in SCHOOLINGS.items()}, "habits": 300, "chances": 300}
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
    {"habits": _tune, "chances": _calibrate}.get(options.part, _learn)(Weights.load(SHIPPED), games, options)


def _learn(weights: Weights, games: int, options: argparse.Namespace) -> None:
    is_crowd, run = options.part == "crowd", options.run or Path(f"fitting-{options.part}.npz")
    start = weights if is_crowd else weights._replace(network=new_network(options.seed))
    learner = Learner(start, SCHOOLINGS[options.part], run, options.seed)
    for played in _counted(f"Batches of {_BATCH} games", range(learner.games, games, _BATCH)):
        learner.learn(min(_BATCH, games - played))
    learner.weights().save(options.out, is_crowd)


def _tune(weights: Weights, games: int, options: argparse.Namespace) -> None:
    for game in _counted("Games", range(games)):
        (weights := tuned(weights, options.seed, game)).save(options.out)


def _calibrate(weights: Weights, games: int, options: argparse.Namespace) -> None:
    calibrated(weights, [promises(options.seed, game) for game in _counted("Games", range(games))]).save(options.out)


def _counted(name: str, numbers: range) -> Iterator[int]:
    with progress(name, len(numbers)) as advance:
        for number in numbers:
            yield number
            advance()


if __name__ == "__main__":
    main()
