"""The opening tree, as the page's explorer needs it. A look-up is answered by the server, without the engine."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from analysis.game.game import Game
from analysis.game.position import Position
from analysis.openings.tree.deepening import deepening
from analysis.openings.tree.results import look_up
from analysis.toolbox.executor import Pool
from figures.page_board.data import actions_of
from figures.repertoire.lines import decisions
from figures.repertoire.printing import write_repertoire
from figures.typesetting.layout import Layout
from sisimizi.app.analysis_board.refusals import Refused

DEEPER_GAMES = 50
_NEWS_SECONDS = 1.5


def tree_data(position: Position) -> dict[str, Any]:
    data = look_up(position).to_dict()
    for row in (*data["turns"], *data["own_turns"]):
        row["actions"] = actions_of(row["turn"])
    return data


def deepen(game: Game) -> Iterator[dict[str, Any]]:
    """A job for the engine. It tells of each game, and now and then gives the tree."""
    told = time.monotonic()
    for played, _ in enumerate(deepening(game, DEEPER_GAMES, Pool()), 1):
        is_due = time.monotonic() - told > _NEWS_SECONDS
        yield {"played": played, **(tree_data(game.positions[-1]) if is_due else {})}
        told = time.monotonic() if is_due else told
    yield tree_data(game.positions[-1])


def repertoire(position: Position, colour: str, language: str) -> bytes:
    if not decisions(tree := look_up(position), colour):
        raise Refused("The opening tree has no turn for this colour from here yet.", code="no_repertoire")
    with tempfile.TemporaryDirectory() as folder:
        write_repertoire(tree, colour, path := Path(folder, "repertoire.pdf"), Layout(language=language))
        return path.read_bytes()
