"""The user's own part of a tree: one SQLite file in the data folder for each board and number of players.

Rows are only ever added, each game in a transaction of its own. So a kill loses no game that has ended, and two runs at
once both count. Each game names its engine, and stays after an upgrade.
"""

from __future__ import annotations

import sqlite3
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import NamedTuple, TypeVar

from analysis.errors import InputError, InputWarning
from analysis.formats.stored import keep_aside
from analysis.game.position import Position
from analysis.openings.tree.graph import Choice, Fact, Graph, Played, Searched
from analysis.openings.tree.keys import Key
from analysis.toolbox.cache import data_folder

T = TypeVar("T")
FORMAT = 1
_WAIT_SECONDS = 30
_TABLES = (
    "choices (level, position, after, turn, source, proven, within)",
    "searches (level, position, number, engine, UNIQUE (level, position, number, engine))",
    "games (level, position, seed, winner, digest, engine, UNIQUE (level, position, seed, engine))",
    "runs (number INTEGER PRIMARY KEY)",
    "own_games (name PRIMARY KEY, start, turns, winner)",
    "own_turns (position, after, game, turn, PRIMARY KEY (game, position, after))",
)
_INDEXES = (
    "CREATE UNIQUE INDEX one_choice ON choices (level, position, after, source, ifnull(within, 0))",
    "CREATE INDEX own_positions ON own_turns (position)",
)
_TABLE_OF = {Choice: "choices", Searched: "searches", Played: "games"}


class OwnGame(NamedTuple):
    name: str  # the same game has the same name
    start: str
    turns: str
    winner: int
    steps: Sequence[Choice]


class Store:
    def __init__(self, position: Position) -> None:
        self.path = data_folder() / "openings" / f"{position.board.fingerprint[:16]}-{position.players}.sqlite"

    def read_into(self, graph: Graph, level: int) -> None:
        def facts(db: sqlite3.Connection) -> list[Fact]:
            query = "SELECT * FROM {} WHERE level = ? ORDER BY rowid"
            return [
                kind(*row[1:]) for kind, table in _TABLE_OF.items() for row in db.execute(query.format(table), [level])
            ]

        for fact in self._read(facts):
            graph.add(fact)

    def own_turns(self, key: Key) -> list[tuple[Key, str, int]]:
        """For each of the user's games through this position: where it went, by which turn, and its winner."""
        query = (
            "SELECT after, turn, winner FROM own_turns JOIN own_games ON game = name WHERE position = ? ORDER BY turn"
        )
        return self._read(lambda db: db.execute(query, [key]).fetchall())

    def add(self, facts: Iterable[Fact], level: int) -> None:
        """A fact that is there already counts once."""
        rows = [(f"INSERT OR IGNORE INTO {_TABLE_OF[type(f)]} VALUES (?{', ?' * len(f)})", (level, *f)) for f in facts]
        self._write(lambda db: [db.execute(*row) for row in rows])

    def add_own(self, games: Sequence[OwnGame]) -> int:
        """Gives how many are new. A game whose name is there already replaces that one."""

        def write(db: sqlite3.Connection) -> int:
            count = "SELECT count(*) FROM own_games"
            (before,) = db.execute(count).fetchone()
            db.executemany("REPLACE INTO own_games VALUES (?, ?, ?, ?)", (game[:4] for game in games))
            db.executemany("DELETE FROM own_turns WHERE game = ?", ([game.name] for game in games))
            steps = ((step.position, step.after, game.name, step.turn) for game in games for step in game.steps)
            db.executemany("REPLACE INTO own_turns VALUES (?, ?, ?, ?)", steps)
            return int(db.execute(count).fetchone()[0] - before)

        return self._write(write)

    def new_run(self) -> int:
        """A number that no other run has, so that each plays other games."""

        def write(db: sqlite3.Connection) -> int:
            for table in _TABLE_OF.values():  # a file that is damaged in part would take games, and show none
                db.execute(f"SELECT * FROM {table}").fetchall()
            return db.execute("INSERT INTO runs DEFAULT VALUES").lastrowid or 0

        return self._write(write)

    def _read(self, query: Callable[[sqlite3.Connection], list[T]]) -> list[T]:
        """Looking makes no file, and a file that cannot be read hides only itself."""
        try:
            if self.path.is_file():
                with closing(self._connect("BEGIN")) as db:
                    return query(db) if self._format(db) else []
        except (InputError, OSError, sqlite3.Error) as error:
            unread = f"{self.path}: cannot be read ({error}). Put back a copy, or move it away to start afresh."
            cause = error if isinstance(error, InputError) else unread
            warnings.warn(f"{cause} The tree is shown without its games.", InputWarning, stacklevel=1)
        return []

    def _write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(self._connect("BEGIN IMMEDIATE")) as db:
                if not self._format(db):
                    for statement in (*(f"CREATE TABLE {table}" for table in _TABLES), *_INDEXES):
                        db.execute(statement)
                    db.execute(f"PRAGMA user_version = {FORMAT}")
                result = change(db)
                db.commit()
                return result
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", 0) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                problem = f"the opening tree cannot be kept here ({getattr(error, 'strerror', None) or error})"
                raise InputError(
                    f"{self.path}: {problem}. Make room, or set SISIMIZI_DATA to another folder."
                ) from None
        kept = keep_aside(self.path, "damaged")
        warnings.warn(f"{self.path}: is damaged. It is kept as {kept.name}.", InputWarning, stacklevel=1)
        return self._write(change)

    def _connect(self, begin: str) -> sqlite3.Connection:
        db = sqlite3.connect(self.path, timeout=_WAIT_SECONDS, isolation_level=None)
        try:
            db.execute(begin)
        except BaseException:
            db.close()  # or Windows could not set the file aside
            raise
        return db

    def _format(self, db: sqlite3.Connection) -> int:
        """0 for a file that is still empty."""
        if (found := int(db.execute("PRAGMA user_version").fetchone()[0])) > FORMAT:
            raise InputError(f"{self.path}: was written by a later version of sisimizi. Upgrade to use it.")
        return found
