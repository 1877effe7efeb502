"""A stand-in for the engine, in which each position's true worth is known, so that a tree's claims can be checked."""

from random import Random

from analysis.game.board import Board
from analysis.game.cells import in_order
from analysis.game.position import Position
from analysis.matches.game_loop import Pairing, Record
from analysis.openings.tree.graph import Choice, Graph
from analysis.openings.tree.growth import Grower
from analysis.openings.tree.keys import Frame
from analysis.openings.tree.results import OpeningTree
from analysis.openings.tree.scores import Scores
from analysis.openings.tree.store import Store


def unshipped(name):
    """A board that plays as the built-in one with two or three players, but comes with no book, tree or proof."""
    board = Board.load(name)
    return board.with_rules(first_round=(*board.rules.first_round[:3], 9))


class World:
    """Each turn changes red's chance by a random step of this size. It proposes turns by lot, and a game is a coin.

    Each turn but a position's first also costs its player a random amount, whose mean is the toll.
    """

    def __init__(self, seed, step, board="junior", players=2, first_turns=3, draws=0.0, toll=0.0):
        self.start, self.lots, self.step = Position.start(board, players), Random(seed), step
        self.toll = toll
        self.first_turns, self.draws, self.graph, self.facts = first_turns, draws, Graph(), []
        self.truth = {Frame(self.start).key: 1 / players}
        self.grower = Grower(self.graph, self.results, 2, f"{seed}")

    def grown(self, games):
        self.facts += self.grower.grow(self.start, games)
        return self.tree

    @property
    def tree(self):
        return OpeningTree(self.start, 2, Scores(self.graph, self.start.players))

    def kept(self, games):
        """Grow it, and put it into the data folder."""
        self.grown(games)
        Store(self.start).add(self.facts, 2)
        return self

    def worth(self, turn):
        """The truth behind a first turn's score."""
        return self.truth[Frame(self.start.play(turn.line[: turn.tested])).key]

    def results(self, tasks):
        return enumerate(self._game(task) if isinstance(task, Pairing) else self._turns(task) for task in tasks)

    def _game(self, pairing):
        is_reds = self.lots.random() < self.truth[Frame(pairing.start).key]
        winner = "red" if is_reds else self.lots.choice(self.start.colours[1:])
        return Record((pairing.seed,), None if self.lots.random() < self.draws else winner)

    def _turns(self, search):
        frame, board, own = Frame(search.start), self.start.board, search.start.mover.hills
        settled = {site for hill in own for site in board.sites_of[board.territory[hill]]}
        free = set(board.cells) - search.start.occupied
        sites, cells = in_order(free & board.sites - settled), in_order(free - board.sites)
        count = 2 if search.earlier else self.first_turns if search.start == self.start else 3
        turns = (f"{self.lots.choice(sites)} {self.lots.choice(cells)}" for _ in range(count))
        choices = [Choice.of(frame, turn, "engine") for turn in turns]
        for number, choice in enumerate(choices, search.earlier):
            toll = self.lots.expovariate(1 / self.toll) if self.toll and number else 0
            mean = self.truth[frame.key] + (-toll if search.start.to_move == "red" else toll)
            self.truth.setdefault(choice.after, min(0.98, max(0.02, self.lots.gauss(mean, self.step))))
        return choices
