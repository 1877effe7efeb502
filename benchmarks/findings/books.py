"""Remaking the opening books and trees that come with the built-in boards."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from analysis.formats.output import replacing
from analysis.game.position import Position
from analysis.matches.game_loop import play
from analysis.openings.atlas.study import Openings
from analysis.openings.book import results
from analysis.openings.book.making import Budget, make_book
from analysis.openings.book.questions import Questions
from analysis.openings.book.results import OpeningBook, shipped_book
from analysis.openings.tree import graph
from analysis.openings.tree.results import LEVEL, OpeningTree
from analysis.openings.tree.scores import Scores
from analysis.toolbox.executor import Pool

Books = dict[str, OpeningBook]  # by a name such as "standard-2", for the board and the players

DATA, TREES = (Path(module.__file__ or "").with_name("data") for module in (results, graph))
FIRST_GAMES = Path(__file__).with_name("first-games.json")  # by which a test sees that the engine still plays so
MAIN = "standard-2"
SEED = 0
BUDGETS = {
    "standard-2": Budget(tree=5_000, seats=1_000, first_rounds=3_000, questions=4_000, fills_main_lines=True),
    "standard-3": Budget.of(240, 3),
    "standard-4": Budget.of(300, 4),
    "pocket-2": Budget(tree=3_000, seats=400, first_rounds=3_000, questions=1_600, fills_main_lines=True),
    "pocket-3": Budget.of(200, 3),
    "pocket-4": Budget.of(200, 4),
    "junior-2": Budget(tree=600, seats=200, first_rounds=3_000, questions=400),
    "junior-3": Budget.of(200, 3),
    "junior-4": Budget.of(200, 4),
    "starter-2": Budget(tree=1_000, seats=200, first_rounds=400, questions=400),
    "starter-3": Budget.of(200, 3),
    "starter-4": Budget.of(200, 4),
}


def start_of(name: str) -> Position:
    board, players = name.split("-")
    return Position.start(board, int(players))


def shipped_books() -> Books:
    starts = {name: start_of(name) for name in BUDGETS}
    return {name: book for name, start in starts.items() if (book := shipped_book(start.board, start.players))}


def shipped_tree(name: str) -> OpeningTree:
    """Without what the user of this machine has added."""
    start = start_of(name)
    return OpeningTree(start, LEVEL, Scores(graph.shipped_graph(start, LEVEL), start.players))


def first_game(name: str) -> str:
    """The turns of a book's first game, as the engine plays it now."""
    return "; ".join(play(Questions(Openings(start_of(name)), LEVEL, SEED).free_game(0)).turns)


def remake_books(names: Iterable[str], pool: Pool, advance: Callable[[], object]) -> None:
    """Each is written as soon as it is finished."""
    for name in names:
        start, budget = start_of(name), BUDGETS[name]._replace(name="shipped")
        print(f"{name}: {budget.games:,} games{', and then some' * budget.fills_main_lines}", file=sys.stderr)
        made = make_book(start, budget, LEVEL, SEED, pool, advance)
        TREES.mkdir(exist_ok=True)
        write(TREES / f"{name}.json", made.graph.to_text(start, LEVEL))
        write(DATA / f"{name}.json", json.dumps(made.book._stored()))
        write(FIRST_GAMES, json.dumps(json.loads(FIRST_GAMES.read_text("utf-8")) | {name: first_game(name)}, indent=1))


def write(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text + "\n", "utf-8")
