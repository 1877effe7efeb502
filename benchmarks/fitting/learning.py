"""Fitting a network, by one step of gradient ascent for each game. A run goes on from its file."""

from __future__ import annotations

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from analysis.engine.lookahead.arena import Arena, new_arena, put_position, seed_dice
from analysis.engine.lookahead.search import ROOT
from analysis.engine.lookahead.tree import SearchTree
from analysis.engine.lookahead.weights import Network, Weights, blank_numbers
from analysis.formats.output import replacing
from analysis.game.position import Position
from benchmarks.fitting.lessons import MOST_DRAFTS, PLAN, Notebook, learn_from_a_game, new_notebook
from benchmarks.fitting.settings import CROWDS, SETTINGS, Setting, start_of
from benchmarks.styles import STYLES


class Stage(NamedTuple):
    until: int  # games
    rate: float
    drafts: int  # in each position
    replays: int  # remembered positions that are learnt from, for each new one
    foresight: float  # how much of a position's target comes from later positions
    straying: float  # how often a turn other than the best draft is played
    variety: float = 0.025  # what it is worth that the drafts differ


class Schooling(NamedTuple):
    settings: dict[Setting, int]
    stages: tuple[Stage, ...]  # many rough games, and then ever fewer and better ones
    rough_games: int  # at the start, in which a rough rule stands in for the network

    def stage_at(self, games: int) -> Stage:
        return next((stage for stage in self.stages if games < stage.until), self.stages[-1])


FROM_NOTHING = Schooling(
    SETTINGS,
    (
        Stage(13_500, 0.0015, 6, 4, 0.7, 0.08),
        Stage(21_000, 0.001, 8, 5, 0.7, 0.06),
        Stage(56_000, 0.0007, 8, 5, 0.7, 0.05),
        Stage(61_000, 0.0004, 12, 6, 0.6, 0.05),
        Stage(64_000, 0.00015, 16, 6, 0.6, 0.04),
    ),
    1500,
)
IN_CROWDS = Schooling(
    CROWDS,
    (
        Stage(6_000, 0.001, 3, 4, 0.7, 0.03),
        Stage(14_000, 0.0007, 4, 4, 0.7, 0.03),
        Stage(19_000, 0.0004, 4, 5, 0.7, 0.03),
        Stage(22_000, 0.00015, 5, 5, 0.7, 0.03),
    ),
    1500,
)
_ROUGH_IN_A_CROWD = 0.2  # as all turn on the leader there, seats that go by chances alone learn to dawdle
_TABLES = 2  # games that are played at once; the weights depend on it, so it is the same on every machine
_REMEMBERED = 120_000  # positions, at each table
_AVERAGED = 400  # games; the weights that are handed out are a running mean over about so many
_DECAY, _WILDEST = 0.02, 2.0
_STYLED, _STYLES = 0.35, {"walls": 10, "sites": 1, "racing": 1}  # the share of games that such a bot has begun
_STYLED_ROUNDS, _STARTS_A_GAME, _STYLED_EFFORT = 8, 4, 1e-6
_CONTENT, _EAGER = 1.8, 0.3  # what an undecided game is then worth to the bot's seat, and to the others
_STRIDES = (2, 3, 3, 4, 99)


def new_network(seed: int) -> Network:
    """Random weights that keep the size of what passes through them."""
    numbers, rng = blank_numbers(), np.random.default_rng(seed)
    sizes = {"marks": 0.2, "gist": 0.16, "shifts": 0.04, "around": 0.14, "hidden": 0.08, "outputs": 0.01}
    sizes |= {"standings": 0.2, "prospects": 0.02}
    for name, part in Network.of(numbers)._asdict().items():
        part[:] = rng.normal(0, sizes.get(name, 0.1), part.shape)
    Network.of(numbers).marks[2:] = 0  # a third and a fourth colour are seldom seen
    return Network.of(numbers)


class Learner:
    def __init__(self, start: Weights, schooling: Schooling, path: Path, seed: int) -> None:
        self._habits, self._schooling, self._path, self._seed, self.games = start.habits, schooling, path, seed, 0
        self._numbers, self._slopes = blank_numbers(), [blank_numbers() for _ in range(_TABLES)]
        self._numbers[:] = np.concatenate([part.ravel() for part in start.network])
        # The running means of the weights, of the slopes and of their squares, as Adam's method needs them.
        self._means = np.stack([self._numbers, blank_numbers(), blank_numbers()])
        if self._path.exists():
            with np.load(self._path) as saved:
                self.games, self._numbers[:], self._means = int(saved["games"]), saved["numbers"], saved["means"]
        self._live = Weights(start.habits.copy(), Network.of(self._numbers))
        self._rooms = {setting: [self._room(setting) for _ in range(_TABLES)] for setting in schooling.settings}
        self._starts: dict[Setting, list[tuple[Position, int]]] = {setting: [] for setting in schooling.settings}

    def _room(self, setting: Setting) -> tuple[Arena, Notebook]:
        arena, shares = new_arena(start_of(setting), MOST_DRAFTS + 1, self._live), self._schooling.settings
        return arena, new_notebook(arena, _REMEMBERED * shares[setting] // sum(shares.values()))

    def weights(self) -> Weights:
        numbers = blank_numbers()
        numbers[:] = self._means[0]
        return Weights(self._habits, Network.of(numbers))

    def learn(self, games: int) -> None:
        """Play so many more games, and save."""
        shares, last = self._schooling.settings, self.games + games
        with ThreadPoolExecutor(_TABLES) as pool:
            while tables := min(_TABLES, last - self.games):
                rng = Random(f"fitting/{self._seed}/{self.games}")
                (setting,) = rng.choices(list(shares), list(shares.values()))  # one, so that the games end together
                arenas, books = zip(*self._rooms[setting][:tables], strict=True)
                plans = [self._prepare(arena, setting, rng) for arena in arenas]
                list(pool.map(learn_from_a_game, arenas, books, map(Network.of, self._slopes), plans))
                for slopes in self._slopes[:tables]:
                    self._ascend(slopes)
        with replacing(self._path) as draft, draft.open("wb") as file:
            np.savez(file, games=self.games, numbers=self._numbers, means=self._means)

    def _prepare(self, arena: Arena, setting: Setting, rng: Random) -> np.ndarray:
        """Set up a game in the arena, and give its plan."""
        is_new = self.games < (rough_games := self._schooling.rough_games)
        roughness = max(_ROUGH_IN_A_CROWD * (setting.players > 2), is_new and 1 - self.games / rough_games)
        seed_dice(arena, rng.getrandbits(62))
        start, arena.habits["undecided"] = start_of(setting), self._habits["undecided"]
        is_plain = setting.players == 2 and not setting.rules and isinstance(setting.board, str)
        if is_plain and not is_new and rng.random() < _STYLED:
            start, seat = self._styled_start(setting, rng)
            arena.habits["undecided"] = np.where(np.arange(setting.players) == seat, _CONTENT, _EAGER)
        put_position(arena, ROOT, start)
        arena.habits["stride"] = stride = rng.choice(_STRIDES)
        arena.habits["stride_in_danger"] = min(stride, rng.choice((2, 3)))
        return np.array([(*self._schooling.stage_at(self.games)[2:], roughness)], PLAN)

    def _ascend(self, slopes: np.ndarray) -> None:
        rate = self._schooling.stage_at(self.games).rate * min(1.0, (self.games + 1) / 100)
        self.games += 1
        averaged, mean, square = self._means
        if self.games > 1:  # a game with wild slopes must not undo what has been learnt
            usual = math.sqrt(square.sum() / (1 - 0.998 ** (self.games - 1)))
            slopes *= min(1.0, _WILDEST * usual / (float(np.linalg.norm(slopes)) + 1e-9))
        mean += 0.1 * (slopes - mean)
        square += 0.002 * (slopes * slopes - square)
        size = np.sqrt(square) * (1 / math.sqrt(1 - 0.998**self.games)) + 1e-3
        self._numbers += rate * (mean / size - _DECAY * self._numbers)
        averaged += (self._numbers - averaged) / min(_AVERAGED, self.games)
        self._means[1:] += 1e-20  # or a weight that is never used would sink to numbers that are slow to work with
        slopes[:] = 0

    def _styled_start(self, setting: Setting, rng: Random) -> tuple[Position, int]:
        """A position that a bot with a style has brought about, and the bot's seat."""
        while not (starts := self._starts[setting]):
            played = list(self._styled_game(setting, seat := rng.randrange(setting.players), rng))
            starts += [(position, seat) for position in rng.sample(played, min(len(played), _STARTS_A_GAME))]
        return starts.pop()

    def _styled_game(self, setting: Setting, seat: int, rng: Random) -> Iterator[Position]:
        position, bot = start_of(setting), STYLES[rng.choices(list(_STYLES), list(_STYLES.values()))[0]]
        while position.round <= _STYLED_ROUNDS:
            if position.to_move == position.colours[seat]:
                turn = bot(position, rng.getrandbits(30))
            else:
                tree = SearchTree(position, _STYLED_EFFORT, rng.getrandbits(30), weights=self._live)
                tree.grow(_STYLED_EFFORT)
                turn = tree.turn(tree.ranked()[0], position)
            if (position := position.play(turn)).winner:
                return
            yield position
