"""Each position's worth, estimated from the whole tree.

The model is that a turn changes the worth by a random step: a turn with few games stays near its siblings, and leaves
them as its games grow. How large the steps from a position are is learnt from how far its turns, and those of the rest
of the tree, lie apart. So is the toll, which is what a mover loses on average by not playing the engine's favourite.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce

from analysis.engine.efforts import ENGINE
from analysis.openings.tree.graph import UNDECIDED, Choice, Graph, Node
from analysis.openings.tree.keys import Key, seat_of
from analysis.openings.tree.worth import FIRST_SHARES, FIRST_TOLL, Worth, learnt_shares, step_fits, step_variance

EARLIER_GAME = 0.25  # what a game of another version of the engine counts for
TESTED = 40  # games; fewer say next to nothing of how a turn differs from its siblings
_PASSES = 3  # all but the last only show how large this tree's steps and its toll are


class Estimation:
    """For one seat. In `turns`, each position comes after all that it leads to."""

    def __init__(self, graph: Graph, turns: Mapping[Key, Sequence[Choice]], seat: int, players: int) -> None:
        self._players = players
        # A position with several parents counts for the first alone, so that no game is evidence twice.
        self._parent = {c.after: key for key in turns if graph.nodes[key].is_examined for c in turns[key]}
        self._children = {key: [c.after for c in turns[key] if self._parent.get(c.after) == key] for key in turns}
        favourites = {key: next((c.after for c in turns[key] if c.source == "engine"), None) for key in turns}
        self._tolled = {  # what share of the toll the seat gains by the turn that leads here
            child: 0 if child == favourites[key] else -1 if seat_of(key) == seat else 1 / (players - 1)
            for child, key in self._parent.items()
        }
        self._sums: dict[Key, list[float]] = {}  # at and below
        self._here: dict[Key, Worth] = {}
        for key, children in self._children.items():
            games, points, _ = own = _sums(graph.nodes[key], seat, players)
            self._sums[key] = [sum(column) for column in zip(own, *map(self._sums.__getitem__, children), strict=True)]
            self._here[key] = Worth(points / games, games / _variance(*self._sums[key])) if games else Worth()
        self._from_below, self._step, self._drift = dict(self._here), dict[Key, float](), dict[Key, float]()
        self._shares, self._toll = FIRST_SHARES, FIRST_TOLL

    def worths(self) -> dict[Key, Worth]:
        for _ in range(_PASSES):
            self._pass_up()
        return self._pass_down()

    def _pass_up(self) -> None:
        """Evidence goes from the games to the top, and shows the steps and the toll for the next pass."""
        tolled, toll, tested = self._tolled, FIRST_TOLL, list[list[float]]()
        self._drift = {child: part * max(0, self._toll.mean) for child, part in tolled.items()}
        for key in filter(self._children.get, self._children):
            turns = {child: self._from_below[child].moved(-self._drift[child]) for child in self._children[key]}
            fits = step_fits(self._here[key], list(turns.values()))
            self._step[key] = step_variance(self._shares, fits)
            seen = {child: turn.blurred(self._step[key]) for child, turn in turns.items()}
            liked = reduce(Worth.join, (turn for child, turn in seen.items() if not tolled[child]), self._here[key])
            others = reduce(Worth.join, (turn for child, turn in seen.items() if tolled[child]), Worth())
            self._from_below[key] = liked.join(others)
            if liked.weight and (other := next(filter(tolled.get, seen), None)):
                gap, part = others.moved(self._drift[other] - liked.mean).blurred(1 / liked.weight), tolled[other]
                toll = toll.join(Worth(gap.mean / part, gap.weight * part**2))
            if self._sums[key][0] >= TESTED:
                tested.append(fits)
        self._shares, self._toll = learnt_shares(tested), toll

    def _pass_down(self) -> dict[Key, Worth]:
        """Each position learns what the rest of the tree says of it."""
        worths, doubts = dict[Key, Worth](), dict[Key, float]()
        for key in reversed(self._children):
            from_below = self._from_below[key]
            from_above = Worth(1 / self._players, 12)  # as vague as any score from 0 to 1
            if parent := self._parent.get(key):
                drift, step = self._drift[key], self._step[parent]
                the_rest = worths[parent].join(from_below.moved(-drift).blurred(step), -1)
                from_above = the_rest.moved(drift).blurred(step)
            worths[key] = from_below.join(from_above)
            if parent:
                # The step's size and the toll are in doubt too, and with them how far these games should pull.
                leaning = from_above.weight / worths[key].weight
                doubt = (worths[key].mean - from_above.mean) ** 2 + (self._tolled[key] * self._toll.error) ** 2
                doubts[key] = leaning**2 * (doubts.get(parent, 0) + doubt)
        return {key: worth.blurred(doubts.get(key, 0)) for key, worth in worths.items()}


def _sums(node: Node, seat: int, players: int) -> tuple[float, float, float]:
    """Of the games that began here: their number, the seat's results, and their squares. Repeats add no weight."""
    games = points = squares = 0.0
    for (engine, winner), count in node.games.items():
        weight = count * (1 - node.repeats / node.games.total()) * (1 if engine == ENGINE else EARLIER_GAME)
        result = 1 / players if winner == UNDECIDED else float(winner == seat)
        games, points, squares = games + weight, points + weight * result, squares + weight * result**2
    return games, points, squares


def _variance(games: float, points: float, squares: float) -> float:
    """Of one game's result. Two wins and two losses are added, so that a few results alike prove little."""
    return (squares + 2) / (games + 4) - ((points + 2) / (games + 4)) ** 2
