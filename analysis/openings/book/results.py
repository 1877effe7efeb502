"""An opening book as a value: what was found, the way to look a turn up, and its JSON."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property
from importlib.resources import files
from typing import Any

from analysis.engine.efforts import ENGINE
from analysis.formats.boards.board_file import built_in_name
from analysis.formats.provenance import subject
from analysis.game.board import Board
from analysis.game.cells import Cell, in_order
from analysis.game.notation import PASS, as_turn
from analysis.game.position import Position
from analysis.game.symmetry import symmetries
from analysis.matches.estimate import CONFIDENCE, Estimate, Score
from analysis.openings.book.fairest import Fairest, FirstRound
from analysis.openings.book.report import book_text, comparison
from analysis.openings.spreadsheet import Table, save_table
from analysis.openings.tree.keys import mirrored_turn
from analysis.openings.tree.results import OpeningTree, TreeTurn, look_up
from analysis.solvers.wins.solved import SolvedBoard


@dataclass(frozen=True)
class FirstTurn:
    """One of red's first turns. `score` is what red can expect after it, and `low` to `high` its range."""

    turn: str
    score: float
    low: float
    high: float
    games: int
    reply: str  # the best that was found
    sites: tuple[Cell, ...]  # of its anthill, and of that in its mirror images
    source: str  # who proposed it: "atlas", "engine" or "proof"

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"sites": list(self.sites)}


@dataclass(frozen=True)
class Finding:
    """What one choice gains over another, as a share of a win. `facts` tell what was forced, and what came of it."""

    gain: float
    low: float
    high: float
    games: int
    facts: Mapping[str, Any]

    @property
    def is_clear(self) -> bool:
        """Whether the games tell the two choices apart."""
        return self.low > 0 or self.high < 0

    @property
    def bound(self) -> float:
        """The most that either choice is likely to gain."""
        return max(-self.low, self.high)

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"facts": dict(self.facts)}


@dataclass(frozen=True, repr=False)
class OpeningBook:
    """Estimates about the engine at one level, not about perfect play. Printing it gives a summary."""

    board: Board
    players: int
    level: int
    seed: int
    games: int  # as many as were asked for; the same number makes the same book
    first_turns: tuple[FirstTurn, ...]  # the highest score first
    seats: Mapping[str, Score]  # of games in which nothing was forced
    deadlocked: Estimate  # among those games
    out_of_rounds: Estimate
    findings: Mapping[str, Finding]
    engine: int = ENGINE  # the version that played the games
    fairest: Fairest | None = None
    deadlock_causes: Mapping[str, int] = field(default_factory=dict)
    _is_shipped: bool = field(default=False, compare=False)

    @property
    def played_by(self) -> str:
        return "the engine" if self.engine == ENGINE else f"an earlier engine (version {self.engine})"

    @cached_property
    def tree(self) -> OpeningTree:
        """The opening tree at the start. It has all the games that you have added."""
        return look_up(Position.start(self.board, self.players), self.level)

    @property
    def turns(self) -> tuple[TreeTurn, ...]:
        return self.tree.turns

    @property
    def solved(self) -> SolvedBoard | None:
        return self.tree.solved

    @property
    def fairest_first_round(self) -> FirstRound | None:
        """The pieces for red and blue that gave the most equal chances, if the book has searched for them."""
        return self.fairest.first_round if self.fairest else None

    def look_up(self, turn: str) -> FirstTurn | None:
        """The entry for this first turn or a mirror image of it, with its reply mirrored to fit."""
        turn = as_turn(turn)
        for image in symmetries(self.board, self.players):
            for entry in self.first_turns:
                if set(mirrored_turn(entry.turn, image).split()) == set(turn.split()):
                    return replace(entry, turn=turn, reply=mirrored_turn(entry.reply, image))
        return None

    def to_dict(self) -> dict[str, Any]:
        """What `sisimizi openings --opposed --json` prints."""
        fairest = self.fairest_first_round
        return self.tree.to_dict() | self._stored() | {"fairest_first_round": fairest and list(fairest)}

    def _stored(self) -> dict[str, Any]:
        """What `book_from_dict` reads."""
        return {
            **subject(self.board, self.players),
            "estimate": True,
            "confidence": CONFIDENCE,
            "engine": self.engine,
            "level": self.level,
            "seed": self.seed,
            "games": self.games,
            "first_turns": [entry.to_dict() for entry in self.first_turns],
            "seats": {colour: score.to_dict() for colour, score in self.seats.items()},
            "deadlocked": self.deadlocked.to_dict(),
            "deadlock_causes": dict(self.deadlock_causes),
            "out_of_rounds": self.out_of_rounds.to_dict(),
            "findings": {topic: finding.to_dict() for topic, finding in self.findings.items()},
            "fairest": self.fairest and self.fairest.to_dict(),
        }

    def save_csv(self, path: str | os.PathLike[str], *, table: str = "first-turns") -> None:
        """Write one table for a spreadsheet: first-turns, seats, findings, or the tree's turns."""
        tables = {
            "first-turns": Table(
                "turn score low high games reply sites",
                lambda: (
                    (e.turn, e.score, e.low, e.high, e.games, e.reply, " ".join(e.sites)) for e in self.first_turns
                ),
            ),
            "seats": Table("colour score low high games", lambda: ((c, *astuple(s)) for c, s in self.seats.items())),
            "findings": Table(
                "topic choice against gain low high games",
                lambda: ((t, *comparison(t, f), f.gain, f.low, f.high, f.games) for t, f in self.findings.items()),
            ),
        }
        save_table(Position.start(self.board, self.players), tables | self.tree._tables(), table, path)

    def __repr__(self) -> str:
        return f"<OpeningBook on {self.board.name!r}: {self.players} players, {self.games:,} games>"

    def __str__(self) -> str:
        return book_text(self)


def shipped_book(board: Board, players: int) -> OpeningBook | None:
    """The book that comes with a built-in board. `python -m benchmarks.findings --books` writes these files."""
    file = files("analysis.openings.book") / "data" / f"{built_in_name(board)}-{players}.json"
    if not file.is_file() or (table := json.loads(file.read_text("utf-8")))["fingerprint"] != board.mark:
        return None
    return replace(book_from_dict(board, table), _is_shipped=True)


def book_from_dict(board: Board, table: Mapping[str, Any]) -> OpeningBook:
    return OpeningBook(
        board,
        **{key: table[key] for key in ("players", "engine", "level", "seed", "games", "deadlock_causes")},
        first_turns=tuple(FirstTurn(**entry | {"sites": tuple(entry["sites"])}) for entry in table["first_turns"]),
        seats={colour: Score(**score) for colour, score in table["seats"].items()},
        deadlocked=Estimate(table["deadlocked"]["count"], table["deadlocked"]["total"]),
        out_of_rounds=Estimate(table["out_of_rounds"]["count"], table["out_of_rounds"]["total"]),
        findings={topic: Finding(**finding) for topic, finding in table["findings"].items()},
        fairest=Fairest.from_dict(table["fairest"]) if table["fairest"] else None,
    )


def entries_at(position: Position) -> tuple[FirstTurn, ...]:
    """What a shipped book says here: all its first turns on the empty board, or the one that red has just played."""
    if position.round > 1 or (book := shipped_book(position.board, position.players)) is None:
        return ()
    if position.to_move == position.colours[0]:
        return () if position.occupied else book.first_turns
    first = position.sides[0]
    if position.to_move != position.colours[1] or position.occupied != first.cells:
        return ()
    entry = book.look_up(" ".join([*first.hills, *in_order(first.ants)]) or PASS)
    return (entry,) if entry else ()
