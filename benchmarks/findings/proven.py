"""The advice that rests on a proof. Every figure in its sentences is computed."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from analysis.game.board import Board
from analysis.game.position import Position
from analysis.openings.atlas.study import openings
from analysis.solvers.turns.solve import solve
from analysis.solvers.wins.solved import shipped_solution
from analysis.toolbox.text.wording import joined
from benchmarks.findings.advice import Tip, plan_picture
from benchmarks.findings.gallery import Gallery
from benchmarks.markdown import text
from figures.charts.openings import save_chart
from figures.diagram.drawing import save_diagram

STYLES = Path(__file__).parents[1] / "results" / "styles.json"  # `python -m benchmarks styles` writes it
_WALLED = "board: starter; red: c3 b3 b2; blue: a4 b4 c4 d4 e4 f4 g5 d1 d2 d3 e3"


def tips(gallery: Gallery) -> Iterator[Tip]:
    yield from (_walls(gallery), _solved(gallery), _network(gallery))


def _walls(gallery: Gallery) -> Tip:
    walled = Position.parse(_WALLED)
    assert solve(walled).turns is None
    figures = json.loads(STYLES.read_text("utf-8"))["figures"]
    scores = {
        label.split()[-1]: result.removeprefix("scores ") for label, result in figures.items() if "walls" in label
    }
    played = joined(f"{score} on {board}" for board, score in scores.items())
    return Tip(
        "Break up a second wall before it closes.",
        f"Proven: a crossing passes only one wall, so below Red can never win while Blue's {len(walled['blue'].ants)} "
        f"ants stay. Estimated: against a bot that does little but build walls, level 3 scores {played}.",
        gallery.picture("walls", "Blue's walls shut Red out", lambda path: save_diagram(walled, path)),
    )


def _solved(gallery: Gallery) -> Tip:
    solved = shipped_solution(Board.load("starter"))
    assert solved and solved.winner
    start = Position.start(solved.board)
    return Tip(
        f"On `starter`, open with `{solved.turn}`.",
        f"Proven: Red then wins in {solved.turns} turns against every defence, and no first turn wins sooner. So a "
        "first round that lets Blue place one piece more does not always make up for waiting.",
        gallery.picture("starter", "The winning first turn", lambda path: save_diagram(start, path, line=solved.turn)),
    )


def _network(gallery: Gallery) -> Tip:
    study = openings()
    (best,) = study.best(1)
    mean = sum(ants * count for ants, count in study.histogram.items()) / sum(study.histogram.values())
    blockade = best.fragility()[-1]
    return Tip(
        "Choose sites that are cheap to join.",
        f"Proven: the {study.placements:,} ways to place the anthills take {mean:.0f} ants on average. The cheapest "
        f"takes {best.ants} ants and {best.turns} turns, and {blockade.enemy_ants} enemy ants that are placed first "
        f"can add at most {blockade.added} to it.",
        plan_picture(gallery),
    )


def section(gallery: Gallery) -> Iterator[str]:
    yield "## What each site costs (proven)"
    yield text(
        "This map shows how many ants the best network through each site takes. Only an opponent can punish a poor "
        "first turn, because a player who is left alone can move those pieces later."
    )
    description = "What opening on each site costs"
    yield gallery.picture("first-turns", description, lambda path: save_chart(openings(), "first-turns", path))
