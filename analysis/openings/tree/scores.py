"""Scores for a tree's turns, with the luck taken out.

The best of many turns that were each tried a few times has mostly been lucky, and backing up raw means would pile that
luck up at every turn. So each position's worth is first estimated from the whole tree, and only that is backed up.

A turn's score and range are then those of the last position of its main line that is well tested. So they claim
something that can be checked: what fresh games from there will score.
"""

from __future__ import annotations

from collections.abc import Iterator

from analysis.engine.efforts import ENGINE
from analysis.openings.tree.estimation import TESTED, Estimation
from analysis.openings.tree.graph import USER, Choice, Graph, Node
from analysis.openings.tree.keys import Key, seat_of
from analysis.openings.tree.worth import Worth


class Scores:
    """`turns[key]` are a position's turns, with every proof that follows from the tree."""

    def __init__(self, graph: Graph, players: int) -> None:
        self.graph, self.players = graph, players
        rank = {key: number for number, key in enumerate(_children_first(graph))}
        # A turn that leads back into its own line is left out.
        self.turns = {k: [c for c in graph.nodes[k].choices.values() if rank[c.after] < rank[k]] for k in rank}
        self._prove()
        seats = range(1 if players == 2 else players)
        self._worths = [Estimation(graph, self.turns, seat, players).worths() for seat in seats]
        self.games: dict[Key, int] = {}  # by today's engine, at and below; one that two lines lead to counts for both
        self._evidence: dict[Key, int] = {}  # the same by any engine, as far as the positions have been examined
        self._best: dict[Key, Choice] = {}
        self._end: dict[Key, Key] = {}
        for key in self.turns:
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

    def untried(self, key: Key) -> list[Choice]:
        """For a position without a main line: the first turn proposed there that is not proven to lose, if any."""
        return [choice for choice in self.turns[key] if choice.source != USER and choice.proven != "loss"][:1]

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
