"""The search from Python: a tree that grows by a given effort, and its nodes as turns and chances."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from random import Random

import numpy as np

from analysis.engine.lookahead.arena import (
    LONGEST_WALL,
    NONE,
    UNDECIDED,
    Arena,
    Tree,
    new_arena,
    put_position,
    seed_dice,
)
from analysis.engine.lookahead.chances import chances_of, scores_of, shut_in, spread
from analysis.engine.lookahead.routes import NEVER
from analysis.engine.lookahead.search import ROOT, grow
from analysis.engine.lookahead.table import grid_of
from analysis.engine.lookahead.weights import Weights, shipped_weights
from analysis.engine.restraint import Restraint
from analysis.game.position import Position
from analysis.solvers.defence.legal_turns import Change, LegalTurns
from analysis.steiner.capped.lanes import LANES
from analysis.toolbox.effort import STEPS_IN_EFFORT, check_cancelled

_STEPS_A_SURVEY, _STEPS_A_CELL_AND_BATCH = 12_000, 60
_FEWEST_SURVEYS = 12  # so that a huge board still gets a few drafts
_MOST_NODES, _GIVEN_NODES = 12_000, 64
_FIRST_SHARE, _MOST_SHARE, _USUAL_SHARPNESS = 0.35, 2.0, 0.07
_FAVOURITE_PARTS, _FEWEST_CHOICES = 6, 3
_CONTEMPT, _BEHIND = 0.6, 0.4
# A crowd's visits go round the table, so each says more. Its network's drafts are much alike unless they are hotter.
_CROWD_HABITS = {"first_look": 0.7, "curiosity": 0.045, "last_heat": 1.25}
_CROWD_SHARE, _CROWD_END_SHARE, _END_TURNS = 0.7, 3.5, 4  # the end begins when a route takes so few turns
_LONGEST_CALL = 0.25  # effort; Ctrl-C and a cancellation are seen only between two calls of the kernel


def surveys_within(position: Position, effort: float) -> int:
    grid = grid_of(position.board, position.players)
    steps = _STEPS_A_SURVEY + _STEPS_A_CELL_AND_BATCH * grid.cells * (grid.spreading // LANES + 1)
    return max(_FEWEST_SURVEYS, int(effort * STEPS_IN_EFFORT / steps))


class SearchTree:
    """`effort` is the most that the tree will be grown by in all. A node is a number, and the position's is ROOT."""

    def __init__(
        self,
        position: Position,
        effort: float,
        seed: int = 0,
        restraint: Restraint | None = None,
        weights: Weights | None = None,
    ) -> None:
        self.position, self.seat = position, position.colours.index(position.to_move)
        self._room = min(_MOST_NODES, 2 + surveys_within(position, effort) // 2) + _GIVEN_NODES
        self.arena = new_arena(position, self._room, weights or shipped_weights(position.players > 2))
        self._nodes, self._may_cross = self.arena.tree.nodes, restraint is None or restraint.may_cross
        if position.players > 2:
            for name, value in _CROWD_HABITS.items():
                self.arena.habits[name] = value
        if restraint:
            self.arena.wanted[self.seat] = restraint.wanted_goals(position)
            self.arena.barred[self.seat, [position.board.index[s] for s in restraint.barred_sites(position)]] = True
        self._seed = Random(f"{seed}/{position.round}/{self.seat}").getrandbits(62)
        seed_dice(self.arena, self._seed)
        put_position(self.arena, ROOT, position)
        self._size = grow(self.arena, 1, 1, 0, 0, True)
        self._contempt = np.zeros(position.players)
        self.sharpness = 0.0  # how much the mover's drafts differ in score, once `stages` has tried them

    def play_to_win(self) -> None:
        """Unless the mover is behind or shut in, let it shun an undecided game, and expect its one rival to seek one.

        Walls take several turns to build, and a search that thinks a draw harmless sees them too late.
        """
        outcomes = self._nodes["outcomes"][ROOT]
        if outcomes[self.seat] + outcomes[UNDECIDED] / 2 >= _BEHIND and not shut_in(self.arena, ROOT)[self.seat]:
            self._contempt = np.where(np.arange(2) == self.seat, _CONTEMPT, -_CONTEMPT)
            self.arena.habits["undecided"] = 1 - self._contempt

    def grow(self, effort: float, node: int = ROOT) -> None:
        """Search on, below this node only."""
        calls = math.ceil(effort / _LONGEST_CALL)
        for _ in range(calls):
            check_cancelled()
            surveys = surveys_within(self.position, effort / calls)
            self._size = grow(self.arena, self._size, 0, node, surveys, self._may_cross or node != ROOT)

    def stages(self, effort: float) -> Iterator[None]:
        """Grow by about this effort, but more where the choice matters and less elsewhere. Pause after each part."""
        first = _FIRST_SHARE
        if self.position.players > 2:  # all turns look close there, and the game is decided at its end
            first = _CROWD_END_SHARE if self.arena.tree.sides["turns"][ROOT].min() <= _END_TURNS else _CROWD_SHARE
        for part in range(3):
            self.grow(effort * (self._need() / 2 if part else first))
            self.sharpness = _USUAL_SHARPNESS if self._has_little_choice() else float(self._scores().std())
            yield

    def steady(self, effort: float) -> None:
        """Search on for a steadier chance: among all turns, and then from the rival's side, below whichever leads."""
        if (need := self._need()) >= _FIRST_SHARE:
            self.grow(effort * need)
            for _ in range(_FAVOURITE_PARTS):
                self.grow(effort * self._need() / _FAVOURITE_PARTS, self.ranked()[0])

    def _need(self) -> float:
        best = 0.5 if self._has_little_choice() else float(self._scores().max())
        return min(_MOST_SHARE, self.sharpness / _USUAL_SHARPNESS) * 2 * math.sqrt(best * (1 - best))

    def _has_little_choice(self) -> bool:
        """Drafts that are few, or that all lose, are alike without the position being calm."""
        return sum(not self.is_lost(child) for child in self.children(ROOT)) < _FEWEST_CHOICES

    def _scores(self) -> np.ndarray:
        return scores_of(self._nodes["outcomes"][list(self.children(ROOT))], self.position.players)[:, self.seat]

    def add(self, parent: int, after: Position) -> int:
        """The child of `parent` that has this position; it is added if the search has not drafted it."""
        if self._size == len(self._nodes):
            self._make_room()
        node, cells = self._size, self.arena.tree.cells
        put_position(self.arena, node, after)
        for child in self.children(parent):
            if (cells[child] == cells[node]).all():
                return child
        self._nodes[node]["parent"] = parent
        self._size = grow(self.arena, node + 1, 1, ROOT, 0, True)
        return node

    def glance(self, after: Position) -> np.ndarray:
        """What a position is worth to the mover at first sight: its chance, its stock, and its lead over each route.

        An ant that is placed anywhere can be moved later, so it counts as stock while the route needs more ants than
        one turn places. Each position gets the same lots, so that they can be compared.
        """
        arena = self._side_arena
        seed_dice(arena, self._seed)
        put_position(arena, ROOT, after)
        arena.tree.sides["spare"][ROOT] = arena.tree.sides["new_ants"][ROOT] = 0
        grow(arena, 1, 1, ROOT, 0, True)
        outcomes, sides = arena.tree.nodes["outcomes"][ROOT], arena.tree.sides[ROOT]
        work = sides["new_ants"] + sides["hills_left"] + LONGEST_WALL * sides["crossings"]
        chance, own = outcomes[self.seat] + outcomes[UNDECIDED] / after.players, sides[self.seat]
        stock = min(0, own["spare"] + after.rules.placements - own["new_ants"]) if after.rules.moves else 0
        return np.array([chance, stock, *(work - work[self.seat])])

    @cached_property
    def _side_arena(self) -> Arena:
        return new_arena(self.position, 1, Weights(self.arena.habits[:1], self.arena.network))

    def _make_room(self) -> None:
        tree = self.arena.tree
        self.arena = self.arena._replace(tree=Tree(*(np.concatenate([part, part[:_GIVEN_NODES]]) for part in tree)))
        self._nodes = self.arena.tree.nodes

    def settle(self, node: int, winner: str) -> None:
        """Take it as known that this colour wins from the node."""
        record, seat = self._nodes[node], self.position.colours.index(winner)
        record["winner"], record["outcomes"] = seat, np.arange(UNDECIDED + 1) == seat

    def children(self, node: int) -> Iterator[int]:
        child = int(self._nodes[node]["child"])
        while child != NONE:
            yield child
            child = int(self._nodes[child]["sibling"])

    def parent(self, node: int) -> int:
        return int(self._nodes[node]["parent"])

    def mover(self, node: int) -> str:
        return self.position.colours[self._nodes[node]["mover"]]

    def chooser(self, node: int) -> str:
        """The colour whose turn leads to the node."""
        return self.position.colours[self._nodes[node]["mover"] - 1]

    def ranked(self, node: int = ROOT) -> list[int]:
        """The children, the best for the node's mover first."""
        children, seat = np.fromiter(self.children(node), int), self._nodes[node]["mover"]
        if not len(children):
            return []
        is_lost = self._nodes["winner"][children] == self._nodes["mover"][children]
        shunned = self._nodes["outcomes"][children, UNDECIDED] * self._contempt[seat] / 2
        order = np.lexsort((children, is_lost, shunned - chances_of(self.arena, children, self.sharpness)[:, seat]))
        return list(children[order].tolist())

    def chances(self, node: int) -> list[float]:
        """Each seat's expected score after the turn that leads to the node."""
        return list(chances_of(self.arena, np.array([node]), self.sharpness)[0].tolist())

    def bounds(self, node: int) -> tuple[float, float]:
        """Where a search of the position after one of the mover's turns is likely to put the mover's chance."""
        chance = self.chances(node)[self.seat]
        odds = float(spread(self.arena.habits[self.seat], self.sharpness))
        low, high = chance / (chance + (1 - chance) * odds), chance / (chance + (1 - chance) / odds)
        is_capped = self.position.players == 2 and shut_in(self.arena, node)[self.seat]
        return low, min(high, 0.5) if is_capped else high

    def visits(self, node: int) -> int:
        return int(self._nodes[node]["visits"])

    def is_over(self, node: int) -> bool:
        """Whether somebody has won there, or wins next turn as far as the routes show."""
        return bool(self._nodes[node]["winner"] != NONE)

    def is_lost(self, node: int) -> bool:
        """Whether the colour to move there wins."""
        return bool(self._nodes[node]["winner"] == self._nodes[node]["mover"])

    def is_deadlock(self, node: int) -> bool:
        """Whether every colour is shut in there."""
        return bool(shut_in(self.arena, node).all())

    def turns_needed(self, node: int, colour: str) -> int:
        """What the colour's route takes, crossings included; the fewest turns can be less."""
        seat = self.position.colours.index(colour)
        return NEVER if shut_in(self.arena, node)[seat] else int(self.arena.tree.sides["turns"][node, seat])

    def turn(self, node: int, before: Position) -> str:
        """The turn that leads to the node from its parent, whose position is `before`."""
        cells, seat = before.board.cells, before.colours.index(before.to_move)
        old, new = (self.arena.tree.cells[n] >> seat & 1 for n in (self._nodes[node]["parent"], node))
        filled, lifted = (frozenset(cells[n] for n in np.flatnonzero(mask)) for mask in (new > old, new < old))
        return LegalTurns(before).turn(Change(filled, lifted))
