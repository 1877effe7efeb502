"""The fewest ants between seven given sites of the standard board."""

from __future__ import annotations

import random
from statistics import mean

import networkx as nx

from analysis.game.board import Board
from benchmarks.race import fastest, race
from benchmarks.row import Row, speed_row
from benchmarks.trees import NETWORKX, OURS, TreeCase, steinerpy_settings

ORDER = 10
DRAWS, SITES = 50, 7


def draw(board: Board, seed: int) -> TreeCase:
    rng = random.Random(seed)
    sites = [rng.choice(board.sites_of[territory]) for territory in rng.sample(board.territories, SITES)]
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from((c, {"cost": int(c not in sites)}) for c in board.cells if c in sites or c not in board.sites)
    graph.add_edges_from(((a, b) for a, b in board.graph.edges if a in graph and b in graph), weight=1)
    # A tree has one more node than edges, and the sites take no ant.
    return TreeCase(graph, graph, sites, offset=1 - SITES)


def run() -> list[Row]:
    board = Board.load("standard")
    cases = {f"draw {seed}": draw(board, seed) for seed in range(DRAWS)}
    contenders = [OURS, NETWORKX, *steinerpy_settings()]
    ours, networkx, *settings = race(contenders, cases, warm_up=list(cases.values())[:3])
    extra = [ants - ours.answers[case] for case, ants in networkx.answers.items() if case in ours.answers]
    misses = sum(ants > 0 for ants in extra)
    wrong = f"networkx used too many ants in {misses} of {len(extra)} draws, {mean(extra):.1f} more a draw on average."
    work = f"Fewest ants between {SITES} sites of the standard board, {DRAWS} draws"
    steinerpy = fastest("SteinerPy (fastest settings)", settings)
    label = f"Joining {SITES} sites of `standard`, compared with networkx"
    return [
        speed_row(work, ours, networkx, 4, [wrong]).in_manual(label),
        speed_row("The same draws", ours, steinerpy, 10),
    ]
