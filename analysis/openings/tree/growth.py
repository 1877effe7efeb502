"""Growing a tree: each game follows plausible turns to where the tree ends, and the engine plays on from there.

A game's first few turns are each drawn by their chance of being the best, and the rest are the best. So a turn that
is clearly worse costs few games, and the tree gets deep and wide only where the choice is real. A position gets its
first turns after a dozen games, and more each time that its games have grown fourfold.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any

from analysis.engine.levels import LEVELS
from analysis.game.position import Position
from analysis.matches.game_loop import ROUNDS, Pairing, Record, play
from analysis.openings.tree.graph import UNDECIDED, Choice, Fact, Graph, Played, Searched
from analysis.openings.tree.keys import Frame, Key, digest
from analysis.openings.tree.proposals import FEWEST_CHOICES, Search, propose
from analysis.openings.tree.scores import Scores

DEEPER = 1  # turns are proposed this many levels above that of the games
ROUNDS_DEEP = 3  # below the position that is deepened; beyond that, games go into narrowing the ranges
_FIRST_SEARCH, _WIDENING = 12, 4
_DOUBTED = (0, 1, 1, 2, 3, 4, 6)  # how many of a game's turns are drawn; it then follows the main line, to test it
_FEWEST_GAMES = 3  # for a turn, before it is judged
_LAPS = (8, 400)  # the fewest and the most games that are planned at once; between them, a tenth of those so far

Task = Pairing | Search
Runner = Callable[[Sequence[Task]], Iterable[tuple[int, Any]]]  # gives each task's number and result, in any order


def perform(task: Task) -> Record | list[Choice]:
    return play(task) if isinstance(task, Pairing) else propose(task)


class Grower:
    """Each fact goes into the graph and is then yielded, to be kept. The same graph and seed give the same facts."""

    def __init__(
        self, graph: Graph, run: Runner, level: int, seed: str, rounds: int = ROUNDS, workers: int = 1
    ) -> None:
        self.graph, self._run, self._level, self._seed = graph, run, level, seed
        self._rounds, self._workers = rounds, workers
        self._frames: dict[Key, Frame] = {}
        self._tasks = 0
        self._told: set[Choice] = set()

    def grow(self, position: Position, games: int) -> Iterator[Fact]:
        top = Frame(position)
        yield from self.examine([position])
        while games:
            scores = Scores(self.graph, position.players)
            lap = min(games, max(self._workers, _LAPS[0], min(scores.games[top.key] // 10, _LAPS[1])))
            tasks, walked = self._lap(top, scores, lap)
            # Turns of a shipped tree are kept with the games, since the next release's tree may lack them.
            yield from (choice for choice in dict.fromkeys(walked) if choice not in self._told)
            self._told.update(walked)
            yield from self._perform(tasks)
            games -= lap

    def examine(self, positions: Iterable[Position]) -> Iterator[Fact]:
        """Let today's engine propose turns in those of the positions that it has not seen."""
        frames = [frame for frame in map(Frame, positions) if not self.graph.nodes[frame.key].searches]
        if frames:
            scores = Scores(self.graph, frames[0].position.players)
            yield from self._perform([self._search(frame, scores) for frame in frames])

    def fill_main_lines(self, position: Position) -> Iterator[Fact]:
        """Grow until the lines of the best few turns and replies have their full depth, and enough choices."""
        tried = Counter[Key]()
        while short := [frame for frame in self._thin_places(Frame(position)) if tried[frame.key] < _FEWEST_GAMES]:
            tried[short[0].key] += 1  # some positions have no three turns
            yield from self.grow(short[0].position, _FIRST_SEARCH)

    def _thin_places(self, top: Frame) -> Iterator[Frame]:
        scores = Scores(self.graph, top.position.players)
        firsts = scores.ranked(top.key)[:FEWEST_CHOICES]
        replies = [[first, reply] for first in firsts[:1] for reply in scores.ranked(first.after)[1:FEWEST_CHOICES]]
        for begun in (*([first] for first in firsts), *replies):
            frame = top
            for choice in [*begun, *scores.line(begun[-1].after)][: ROUNDS_DEEP * top.position.players - 1]:
                frame = self._after(frame, choice)
                if not choice.proven and len(scores.ranked(frame.key)) < FEWEST_CHOICES:
                    yield frame

    def _lap(self, top: Frame, scores: Scores, games: int) -> tuple[list[Task], list[Choice]]:
        counts, searches, pairings, walked = Counter(scores.games), dict[Key, Search](), list[Task](), list[Choice]()
        for _ in range(games):
            frame, depth, seed = top, 0, self._next_seed()
            lots = Random(seed)
            doubted = lots.choice(_DOUBTED)
            while True:
                node, counts[frame.key] = self.graph.nodes[frame.key], counts[frame.key] + 1
                is_due = counts[frame.key] >= _FIRST_SEARCH * _WIDENING**node.searches
                if is_due and depth < ROUNDS_DEEP * top.position.players and frame.key not in searches:
                    searches[frame.key] = self._search(frame, scores)
                if not (node.is_examined and (choice := _next_turn(frame.key, scores, counts, lots, depth < doubted))):
                    break
                walked.append(choice)
                frame, depth = self._after(frame, choice), depth + 1
            seats = (self._level,) * top.position.players
            pairings.append(Pairing(frame.position, seats, seed, top.position.round - 1 + self._rounds))
        return [*searches.values(), *pairings], walked

    def _after(self, frame: Frame, choice: Choice) -> Frame:
        if choice.after not in self._frames:
            self._frames[choice.after] = frame.after(frame.played(choice.turn))
        return self._frames[choice.after]

    def _search(self, frame: Frame, scores: Scores) -> Search:
        node, level = self.graph.nodes[frame.key], min(max(self._level + DEEPER, 2), max(LEVELS))
        known = dict.fromkeys(frame.played(c.turn) for c in (*scores.ranked(frame.key), *node.choices.values()))
        return Search(frame.position, level, self._next_seed(), tuple(known), node.searches, self.graph.by_anthill)

    def _next_seed(self) -> str:
        self._tasks += 1
        return f"{self._seed}/{self._tasks}"

    def _perform(self, tasks: Sequence[Task]) -> Iterator[Fact]:
        for number, result in self._run(tasks):
            for fact in _facts(tasks[number], result):
                self.graph.add(fact)
                yield fact


def _next_turn(key: Key, scores: Scores, counts: Counter[Key], lots: Random, doubt: bool) -> Choice | None:
    """A turn that has fallen behind still gets a game now and then, so that bad luck at first is not for ever."""
    if not (open_turns := [choice for choice in scores.turns[key] if not choice.proven]):
        return None
    neglected = min(open_turns, key=lambda choice: counts[choice.after])
    if counts[neglected.after] < max(_FEWEST_GAMES, math.sqrt(counts[key]) / 2):
        return neglected
    return max(open_turns, key=lambda c: lots.gauss(scores.worth(c).mean, doubt * scores.worth(c).error))


def _facts(task: Task, result: Any) -> list[Fact]:
    key = Frame(task.start).key
    if isinstance(task, Search):
        return [*result, Searched(key, task.earlier + 1)]
    winner = task.start.colours.index(result.winner) if result.winner else UNDECIDED
    return [Played(key, task.seed, winner, digest(";".join(result.turns)))]
