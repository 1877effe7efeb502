"""A board's symmetries, found from its graph."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from itertools import islice

from analysis.game.board import Board
from analysis.game.cells import Cell

# A hexagonal patch has at most 12; thin boards with many loose ends can have exponentially many more.
_MOST_MAPS_TRIED = 256


@lru_cache(maxsize=16)
def symmetries(board: Board, players: int) -> tuple[Mapping[Cell, Cell], ...]:
    """The maps of cells that keep neighbours, sites, territories and goals; the identity is first."""
    import networkx as nx

    # Only a site's territory matters to the rules, so territories join the graph as nodes beside their sites.
    graph: nx.Graph[object] = nx.Graph()
    graph.add_nodes_from((cell, {"kind": "site" if cell in board.sites else "cell"}) for cell in board.cells)
    graph.add_edges_from(board.graph.edges)
    for territory, sites in board.sites_of.items():
        graph.add_node(territory, kind="territory")
        graph.add_edges_from((territory, site) for site in sites)
    # Refined labels leave the matcher almost no choice to make.
    hashes = nx.weisfeiler_lehman_subgraph_hashes(graph, node_attr="kind", iterations=8)
    nx.set_node_attributes(graph, {node: steps[-1] for node, steps in hashes.items()}, "kind")

    goals = set(board.goals(players))
    maps = [
        {cell: str(image[cell]) for cell in board.cells}
        for image in islice(nx.vf2pp_all_isomorphisms(graph, graph, node_label="kind"), _MOST_MAPS_TRIED)
        if {frozenset(image[t] for t in goal) for goal in goals} == goals
    ]
    identity = {cell: cell for cell in board.cells}
    others = sorted((m for m in maps if m != identity), key=lambda m: [board.index[c] for c in m.values()])
    return (identity, *others)
