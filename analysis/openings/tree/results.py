"""The opening tree as it is seen from one position."""

from __future__ import annotations

import os
from collections import defaultdict
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from analysis.engine.efforts import ENGINE
from analysis.engine.sentences import Verdict
from analysis.formats.provenance import subject
from analysis.game.cells import Cell
from analysis.game.notation import LineText
from analysis.game.position import Position
from analysis.matches.estimate import CONFIDENCE, standard_errors
from analysis.openings.spreadsheet import Table, save_table
from analysis.openings.tree.graph import UNDECIDED, Choice, Graph, shipped_graph
from analysis.openings.tree.keys import Frame, Key, seat_of
from analysis.openings.tree.report import tree_text
from analysis.openings.tree.scores import Scores
from analysis.openings.tree.store import Store
from analysis.solvers.wins.solved import SolvedBoard, known_win, shipped_solution

LEVEL = 2
_NEVER_SURE = 0.01  # only a proof gives 0 or 1


@dataclass(frozen=True)
class TreeTurn:
    """`score` is what the mover can expect after the first `tested` turns of `line`, if the engine plays on."""

    turn: str
    score: float
    low: float
    high: float
    games: int  # the engine's, in all the lines after this turn
    draws: float  # the share of them that nobody won
    proven: Verdict | None
    within: int | None  # the winner's turns in a proven result
    line: tuple[str, ...]  # the main line, from this turn on
    tested: int  # the later turns have too few games to change the score
    sites: tuple[Cell, ...]  # of the anthill that it places, and of that in its mirror images
    source: str  # who proposed it: "atlas", "engine", "proof" or "user"

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"line": list(self.line), "sites": list(self.sites)}


@dataclass(frozen=True)
class OwnTurn:
    """A turn from the user's games, and how they ended for its player."""

    turn: str
    games: int
    wins: int
    draws: int  # with those that have no result
    losses: int


@dataclass(frozen=True, repr=False)
class OpeningTree:
    """A position's turns, with scores that are estimates about the engine unless `proven`. Printing it lists them."""

    position: Position
    level: int
    _scores: Scores = field(compare=False)

    @cached_property
    def turns(self) -> tuple[TreeTurn, ...]:
        """The best first. There are none where the tree ends."""
        return tuple(map(self._turn, self._scores.ranked(self._frame.key)))

    @cached_property
    def own_turns(self) -> tuple[OwnTurn, ...]:
        """The most played first. One that the tree has too is written as it is there."""
        frame, winners, written = self._frame, defaultdict[Key, list[int]](list), dict[Key, str]()
        for after, turn, winner in Store(self.position).own_turns(frame.key):
            winners[after].append(winner)
            written.setdefault(after, turn)
        written |= {choice.after: choice.turn for choice in self._scores.ranked(frame.key)}
        counts = {
            after: (len(some), some.count(seat_of(frame.key)), some.count(UNDECIDED)) for after, some in winners.items()
        }
        turns = (
            OwnTurn(frame.played(written[after]), n, won, drawn, n - won - drawn)
            for after, (n, won, drawn) in counts.items()
        )
        return tuple(sorted(turns, key=lambda turn: -turn.games))

    @property
    def games(self) -> int:
        """The engine's games from this position and from all that it leads to."""
        return sum(node.games.total() for node in self._scores.below(self._frame.key))

    @property
    def earlier_games(self) -> int:
        """Those of them that another version of the engine played. They count for less."""
        nodes = self._scores.below(self._frame.key)
        return sum(count for node in nodes for (engine, _), count in node.games.items() if engine != ENGINE)

    @property
    def is_start(self) -> bool:
        return self.position == Position.start(self.position.board, self.position.players)

    @property
    def solved(self) -> SolvedBoard | None:
        """What is proven about perfect play, if the program comes with a win for this board."""
        return _solved(self.position)

    def after(self, line: LineText) -> OpeningTree:
        """The same tree, from the position after these turns."""
        position = self.position.play(line)
        return look_up(position, self.level) if known_win(position) else replace(self, position=position)

    def to_dict(self) -> dict[str, Any]:
        """What `sisimizi openings --opposed POSITION --json` prints."""
        solved = self.solved
        at_start = {
            "solved": solved and {"winner": solved.winner, "turns": solved.turns, "turn": solved.turn},
            "fairest_first_round": None,  # only a book has searched for it
        }
        return {
            **subject(self.position.board, self.position.players),
            **(at_start if self.is_start else {}),
            "estimate": True,
            "confidence": CONFIDENCE,
            "level": self.level,
            "to_move": self.position.to_move,
            "turns": [turn.to_dict() for turn in self.turns],
            "own_turns": list(map(asdict, self.own_turns)),
            "tree_games": self.games,
            "earlier_games": self.earlier_games,
        }

    def save_csv(self, path: str | os.PathLike[str], *, table: str = "turns") -> None:
        """Write the turns for a spreadsheet."""
        save_table(self.position, self._tables(), table, path)

    def _tables(self) -> dict[str, Table]:
        columns = "turn score low high games draws proven within"
        rows = ([*(getattr(turn, name) for name in columns.split()), "; ".join(turn.line)] for turn in self.turns)
        return {"turns": Table(f"{columns} line", lambda: rows)}

    @cached_property
    def _frame(self) -> Frame:
        return Frame(self.position)

    def _turn(self, choice: Choice) -> TreeTurn:
        frame, line = self._frame, list[str]()
        for step in (choice, *(list(self._scores.line(choice.after)) or self._scores.untried(choice.after))):
            line.append(frame.played(step.turn))
            frame = frame.after(line[-1])
        counts = [(winner, n) for node in self._scores.below(choice.after) for (_, winner), n in node.games.items()]
        games, draws = sum(n for _, n in counts), sum(n for winner, n in counts if winner == UNDECIDED)
        if choice.proven:
            score = low = high = float(choice.proven == "win")
        else:
            worth = self._scores.worth(choice)
            score, margin = min(max(worth.mean, _NEVER_SURE), 1 - _NEVER_SURE), standard_errors() * worth.error
            score, low, high = (round(share, 4) for share in (score, max(0, score - margin), min(1, score + margin)))
        facts = (
            games,
            round(draws / (games or 1), 4),
            choice.proven,
            choice.within,
            tuple(line),
            self._scores.tested(choice),
        )
        return TreeTurn(line[0], score, low, high, *facts, self._frame.sites(line[0]), choice.source)

    def __repr__(self) -> str:
        return f"<OpeningTree at {self.position!r}: {len(self.turns)} turns>"

    def __str__(self) -> str:
        return tree_text(self)


def known_graph(position: Position, level: int) -> Graph:
    """The tree that comes with the program, the user's own, and what the program's proofs say here and at the start."""
    graph = shipped_graph(position, level)
    add_proven_first_turns(graph, Position.start(position.board, position.players))
    Store(position).read_into(graph, level)
    if win := known_win(position):
        graph.add(Choice.of(Frame(position), win.turn, "proof", "win", win.turns))
    return graph


def add_proven_first_turns(graph: Graph, start: Position) -> None:
    """The one whose whole strategy is on record comes first, and so leads."""
    if (solved := _solved(start)) and solved.turn:
        for turn in (solved.turn, *solved.wins):
            graph.add(Choice.of(Frame(start), turn, "proof", "win", solved.turns))


def _solved(position: Position) -> SolvedBoard | None:
    solved = shipped_solution(position.board) if position.players == 2 else None
    return solved if solved and solved.winner else None


def look_up(position: Position, level: int = LEVEL) -> OpeningTree:
    return OpeningTree(position, level, Scores(known_graph(position, level), position.players))
