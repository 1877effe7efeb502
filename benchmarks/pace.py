"""Reading instances of the PACE 2018 Steiner tree challenge, from the folder that SISIMIZI_PACE names."""

from __future__ import annotations

import csv
import os
from pathlib import Path
from typing import Any

import networkx as nx

VARIABLE = "SISIMIZI_PACE"


def optima() -> dict[Path, int]:
    """Each instance that the folder's optima.csv lists, with its published optimum; nothing without the variable."""
    if not (folder := os.environ.get(VARIABLE)):
        return {}
    with (Path(folder) / "optima.csv").open(newline="") as file:
        return {Path(folder) / row["instance"]: int(row["optimum"]) for row in csv.DictReader(file)}


def read_instance(path: Path) -> tuple[nx.Graph[int], list[int]]:
    """The graph, with a "weight" on each edge, and the terminals."""
    graph: nx.Graph[int] = nx.Graph()
    terminals = []
    for line in path.read_text().splitlines():
        match line.split():
            case ["E", tail, head, weight]:
                graph.add_edge(int(tail), int(head), weight=int(weight))
            case ["T", terminal]:
                terminals.append(int(terminal))
    return graph, terminals


def edges_as_nodes(graph: nx.Graph[int]) -> nx.Graph[Any]:
    """The same problem with costs on nodes: each edge becomes a node, and the old nodes cost nothing."""
    result: nx.Graph[Any] = nx.Graph()
    result.add_nodes_from(graph, cost=0)
    for middle, (tail, head) in enumerate(graph.edges, max(graph) + 1):
        result.add_node(middle, cost=graph[tail][head]["weight"])
        result.add_edges_from([(tail, middle), (middle, head)])
    return result
