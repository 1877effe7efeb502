"""Scores for a tree's turns, with the luck taken out.

The best of many turns that were each tried a few times has mostly been lucky, and backing up raw means would pile that
luck up at every turn. So each position's worth is first estimated from the whole tree, on the model that a turn changes
the worth by a random step: a turn with few games stays near its siblings, and leaves them as its games grow. How large
the steps from a position are is learnt from how far its turns, and those of the rest of the tree, lie apart. So is the
toll, which is what a mover loses on average by not playing the engine's favourite. Only these estimates are backed up.

A turn's score and range are then those of the last position of its main line that is well tested. So they claim
something that can be checked: what fresh games from there will score.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from analysis.engine.efforts import ENGINE
from analysis.openings.tree.graph import UNDECIDED, Choice, Graph, Node
from analysis.openings.tree.keys import Key, seat_of
from analysis.openings.tree.worth import FIRST_SHARES, FIRST_TOLL, Worth, learnt_shares, step_fits, step_variance

EARLIER_GAME = 0.25  # what a game of another version of the engine counts for
TESTED = 40  # games; fewer say next to nothing of how a turn differs from its siblings
_PASSES = 3  # all but the last only show how large this tree's steps and its toll are


class Scores:
    """`turns[key]` are a position's turns, with every proof that follows from the tree."""

    def __init__(self, graph: Graph, players: int) -> None:
        self.graph, self.players = graph, players
        self._order = _children_first(graph)
        rank = {key: number for number, key in enumerate(self._order)}
        # A turn that leads back into its own line is left out.
        self.turns = {k: [c for c in graph.nodes[k].choices.values() if rank[c.after] < rank[k]] for k in self._order}
        self._prove()
        # A position with several parents counts for the first alone, so that no game is evidence twice.
        self._parent = {c.after: k for k in self._order if graph.nodes[k].is_examined for c in self.turns[k]}
        self._worths = [self._estimated(seat) for seat in range(1 if players == 2 else players)]
        self.games: dict[Key, int] = {}  # by today's engine, at and below; one that two lines lead to counts for both
        self._evidence: dict[Key, int] = {}  # the same by any engine, as far as the positions have been examined
        self._best: dict[Key, Choice] = {}
        self._end: dict[Key, Key] = {}
        for key in self._order:
            self._back_up(key, graph.nodes[key])

    def worth(self, choice: Choice) -> Worth:
        """Of a turn that is not proven, to its player."""
        seat, end = seat_of(choice.position), self._end[choice.after]
        if self.players > 2:
            return self._worths[seat][end]
        red = self._worths[0][end]
        return Worth(1 - red.mean, red.weight) if seat else red

    def ranked(self, key: Key) -> list[Choice]:
        """The turns that have games or a proof, the best first."""

        def rank(choice: Choice) -> tuple[int, float]:
            if choice.within:
                return (0, choice.within) if choice.proven == "win" else (2, -choice.within)
            return 1, -self.worth(choice).mean

        return sorted((c for c in self.turns.get(key, ()) if c.proven or self._evidence[c.after]), key=rank)

    def line(self, key: Key) -> Iterator[Choice]:
        """The main line from a position."""
        while choice := self._best.get(key):
            yield choice
            key = choice.after

    def tested(self, choice: Choice) -> int:
        """How many turns of its main line, this one included, lead to the position that gives a turn its score."""
        return [step.after for step in (choice, *self.line(choice.after))].index(self._end[choice.after]) + 1

    def below(self, key: Key) -> list[Node]:
        """A position and all that its turns lead to, each once."""
        keys, seen = [key] if key in self.turns else [], {key}
        for known in keys:
            keys += (new := [c.after for c in self.turns[known] if c.after not in seen])
            seen.update(new)
        return [self.graph.nodes[known] for known in keys]

    def _prove(self) -> None:
        """A turn loses if it allows a proven win, or answers one. That all known replies lose proves nothing."""
        lost: dict[Key, int] = {}
        winning: dict[Key, int] = {}
        for win in (choice for turns in self.turns.values() for choice in turns if choice.proven == "win"):
            within = win.within or 1
            winning[win.position] = min(within, winning.get(win.position, within))
            lost[win.after] = within - 1
        for key, turns in self.turns.items():
            for number, choice in enumerate(turns):
                if not choice.proven and (length := winning.get(choice.after) or lost.get(key)):
                    turns[number] = choice._replace(proven="loss", within=length)

    def _back_up(self, key: Key, node: Node) -> None:
        own = sum(count for (engine, _), count in node.games.items() if engine == ENGINE)
        self.games[key] = own + sum(self.games[choice.after] for choice in self.turns[key])
        self._end[key] = key
        further = sum(self._evidence[choice.after] for choice in self.turns[key]) if node.is_examined else 0
        self._evidence[key] = node.games.total() + further
        if node.is_examined and (ranked := self.ranked(key)):
            best = ranked[0]
            if best.proven != "loss" or all(choice.proven for choice in self.turns[key]):
                self._best[key] = best
            if best.proven != "loss" and self._evidence[best.after] >= TESTED:
                self._end[key] = self._end[best.after]

    def _estimated(self, seat: int) -> dict[Key, Worth]:
        """Evidence goes up from the games to the top, and then what the rest of the tree says comes down."""
        sums: dict[Key, list[float]] = {}
        here: dict[Key, Worth] = {}
        children = {k: [c.after for c in self.turns[k] if self._parent.get(c.after) == k] for k in self._order}
        for key in self._order:
            games, points, _ = own = _sums(self.graph.nodes[key], seat, self.players)
            sums[key] = [sum(column) for column in zip(own, *(sums[child] for child in children[key]), strict=True)]
            here[key] = Worth(points / games, games / _variance(*sums[key])) if games else Worth()

        from_below, step, fits, shares = dict(here), dict[Key, float](), dict[Key, list[float]](), FIRST_SHARES
        tolled, drift, toll = self._tolled(seat), dict[Key, float](), FIRST_TOLL
        for _ in range(_PASSES):
            drift, toll = {child: part * max(0, toll.mean) for child, part in tolled.items()}, FIRST_TOLL
            for key in filter(children.get, self._order):
                turns = {child: from_below[child].moved(-drift[child]) for child in children[key]}
                fits[key] = step_fits(here[key], list(turns.values()))
                step[key] = step_variance(shares, fits[key])
                seen = {child: turn.blurred(step[key]) for child, turn in turns.items()}
                liked = reduce(Worth.join, (turn for child, turn in seen.items() if not tolled[child]), here[key])
                others = reduce(Worth.join, (turn for child, turn in seen.items() if tolled[child]), Worth())
                from_below[key] = liked.join(others)
                if liked.weight and (other := next(filter(tolled.get, seen), None)):
                    gap, part = others.moved(drift[other] - liked.mean).blurred(1 / liked.weight), tolled[other]
                    toll = toll.join(Worth(gap.mean / part, gap.weight * part**2))
            shares = learnt_shares([fit for key, fit in fits.items() if sums[key][0] >= TESTED])

        worths, doubts = dict[Key, Worth](), dict[Key, float]()
        for key in reversed(self._order):
            from_above = Worth(1 / self.players, 12)  # as vague as any score from 0 to 1
            if parent := self._parent.get(key):
                the_rest = worths[parent].join(from_below[key].moved(-drift[key]).blurred(step[parent]), -1)
                from_above = the_rest.moved(drift[key]).blurred(step[parent])
            worths[key] = from_below[key].join(from_above)
            if parent:
                # The step's size and the toll are in doubt too, and with them how far these games should pull.
                leaning = from_above.weight / worths[key].weight
                doubt = (worths[key].mean - from_above.mean) ** 2 + (tolled[key] * toll.error) ** 2
                doubts[key] = leaning**2 * (doubts.get(parent, 0) + doubt)
        return {key: worth.blurred(doubts.get(key, 0)) for key, worth in worths.items()}

    def _tolled(self, seat: int) -> dict[Key, float]:
        """What share of the toll the seat gains by the turn that leads to each position."""
        favourites = {
            k: next((c.after for c in turns if c.source == "engine"), None) for k, turns in self.turns.items()
        }
        return {
            child: 0 if child == favourites[key] else -1 if seat_of(key) == seat else 1 / (self.players - 1)
            for child, key in self._parent.items()
        }


def _children_first(graph: Graph) -> list[Key]:
    """In an order that depends only on what the graph holds."""
    nodes, order, seen = graph.nodes, list[Key](), set[Key]()
    reached = {after for node in nodes.values() for after in node.choices}
    stack = [(key, False) for key in sorted(nodes, key=lambda key: (key not in reached, key))]
    while stack:
        key, is_finished = stack.pop()
        if is_finished:
            order.append(key)
        elif key not in seen:
            seen.add(key)
            stack += [(key, True), *((after, False) for after in nodes[key].choices)]
    return order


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
