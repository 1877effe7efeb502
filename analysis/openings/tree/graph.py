"""All that is known of one board's openings, as plain facts. No score is kept: `scores` works them out afresh."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from importlib.resources import files
from typing import NamedTuple

from analysis.engine.efforts import ENGINE
from analysis.engine.sentences import Verdict
from analysis.formats.boards.board_file import built_in_name
from analysis.game.position import Position
from analysis.openings.tree.keys import Frame, Key

UNDECIDED = -1  # in place of the winner's seat
USER = "user"  # the source of a turn that no search proposed


class Choice(NamedTuple):
    """A turn from `position` to `after`, as it is played in the mirror image that the key stands for."""

    position: Key
    after: Key
    turn: str
    source: str  # "atlas", "engine", "proof" or USER
    proven: Verdict | None = None
    within: int | None = None

    @classmethod
    def of(
        cls, frame: Frame, turn: str, source: str, proven: Verdict | None = None, within: int | None = None
    ) -> Choice:
        actions = turn.split()
        if "-" not in turn:  # people name the anthill first, but a move may have to come before a placing
            actions.sort(key=lambda cell: cell not in frame.position.board.sites)
        if (after := frame.after(turn)).position.winner:
            proven, within = "win", 1
        return cls(frame.key, after.key, frame.stored(" ".join(actions)), source, proven, within)


class Searched(NamedTuple):
    """The engine was asked for turns here. Runs that know nothing of each other may give the same number."""

    position: Key
    number: int  # from 1
    engine: int = ENGINE


class Played(NamedTuple):
    """The engine played a game from here to its end."""

    position: Key
    seed: str
    winner: int
    digest: str  # of its turns, by which a game that repeats is known
    engine: int = ENGINE


Fact = Choice | Searched | Played


@dataclass
class Node:
    """A position. Its games are those that began here, counted by their engine and their winner."""

    choices: dict[Key, Choice] = field(default_factory=dict)
    games: Counter[tuple[int, int]] = field(default_factory=Counter)
    repeats: int = 0
    searches: int = 0  # by today's engine

    @property
    def is_examined(self) -> bool:
        """A user's turn alone says nothing of what the position is worth, since it may be a blunder."""
        return any(choice.source != USER for choice in self.choices.values())


class Graph:
    """If it goes `by_anthill`, the ants of a first turn were found not to matter, and one turn stands for each site."""

    def __init__(self, by_anthill: bool = False) -> None:
        self.nodes: defaultdict[Key, Node] = defaultdict(Node)
        self.by_anthill = by_anthill
        self._seen: set[tuple[Key, str]] = set()

    def add(self, fact: Fact) -> None:
        node = self.nodes[fact.position]
        if isinstance(fact, Played):
            node.games[fact.engine, fact.winner] += 1
            node.repeats += (fact.position, fact.digest) in self._seen
            self._seen.add((fact.position, fact.digest))
        elif isinstance(fact, Searched):
            node.searches = max(node.searches, fact.number if fact.engine == ENGINE else 0)
        else:
            self.nodes[fact.after]
            known = node.choices.setdefault(fact.after, fact)
            if known.source == USER:
                known = known._replace(source=fact.source)
            if fact.within and fact.within < (known.within or fact.within + 1):
                known = known._replace(proven=fact.proven, within=fact.within)
            node.choices[fact.after] = known

    def to_text(self, start: Position, level: int) -> str:
        """The form in which a tree ships: JSON with a line for each position, and with all its games by this engine."""
        numbers = {key: number for number, key in enumerate(sorted(self.nodes))}
        about = {
            "fingerprint": start.board.fingerprint,
            "engine": ENGINE,
            "level": level,
            "by_anthill": self.by_anthill,
        }
        rows = (
            [
                key,
                [node.games[ENGINE, winner] for winner in range(UNDECIDED, start.players)],
                node.repeats,
                node.searches,
                *([numbers[c.after], *(c[2:] if c.proven else c[2:4])] for c in node.choices.values()),
            ]
            for key, node in sorted(self.nodes.items())
        )
        return "[" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in (about, *rows)) + "]"

    @classmethod
    def from_text(cls, text: str, start: Position, level: int) -> Graph:
        """It is empty if the text is about another board or level."""
        about, *rows = json.loads(text)
        if (about["fingerprint"], about["level"]) != (start.board.fingerprint, level):
            return cls()
        graph, engine = cls(about["by_anthill"]), about["engine"]
        for key, games, repeats, searches, *choices in rows:
            graph.nodes[key] = Node(
                {rows[number][0]: Choice(key, rows[number][0], *rest) for number, *rest in choices},
                Counter({(engine, winner): count for winner, count in enumerate(games, UNDECIDED) if count}),
                repeats,
                searches if engine == ENGINE else 0,
            )
        return graph


SHIPPED = files("analysis.openings.tree") / "data"  # `python -m benchmarks.findings --books` fills it


def shipped_graph(position: Position, level: int) -> Graph:
    file = SHIPPED / f"{built_in_name(position.board)}-{position.players}.json"
    return Graph.from_text(file.read_text("utf-8"), position, level) if file.is_file() else Graph()
