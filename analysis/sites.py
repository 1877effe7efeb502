"""The fewest ants between sites that the user names."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

import numpy as np

from analysis.errors import InputError
from analysis.game.board import Board
from analysis.game.cells import Cell, in_order
from analysis.steiner.problem import NUMBER, Problem
from analysis.steiner.reductions import within
from analysis.steiner.search import Method
from analysis.steiner.tree import DEFAULT_EFFORT, Tree, cheapest_tree


def connect_sites(
    board: Board | str | os.PathLike[str],
    sites: str | Iterable[Cell],
    *,
    method: Method = "auto",
    effort: float = DEFAULT_EFFORT,
) -> Tree:
    """The fewest ants that join anthills on these sites of an empty board, proven; other sites are obstacles.

    `sites` is a list of cells, or one string of them. The tree's `cost` counts the ants; its `nodes` are their cells
    and the sites. `method` and `effort` are those of `steiner_tree`.
    """
    board = Board.load(board)
    chosen = _read_sites(board, sites)
    whole = _empty_board(board)
    numbers = [board.index[site] for site in chosen]
    usable = whole.cost > 0
    usable[numbers] = True
    nodes = usable.nonzero()[0]
    problem = within(Problem(whole.start, whole.heads, whole.cost, [[number] for number in numbers]), nodes)
    try:
        return cheapest_tree([board.cells[node] for node in nodes.tolist()], problem, method, effort)
    except InputError:
        reached = board.reach(chosen[:1], (set(board.cells) - board.sites) | set(chosen))
        if apart := [site for site in chosen if site not in reached]:
            raise InputError(f"No column can join {chosen[0]} to {' '.join(apart)}: other sites bar the way.") from None
        raise


def _read_sites(board: Board, sites: str | Iterable[Cell]) -> tuple[Cell, ...]:
    if isinstance(sites, str):
        sites = sites.replace(",", " ").replace(";", " ").split()
    if not isinstance(sites, Iterable):
        raise InputError(f"The sites must be a list of cells or one string of them, not {sites!r}.")
    chosen = set()
    for site in sites:
        cell = str(site).strip().lower()
        if cell not in board.territory:
            raise InputError(f"{site!r} is not a cell of the board {board.name!r}.")
        if cell not in board.sites:
            near = " ".join(board.sites_of[board.territory[cell]])
            raise InputError(f"{cell} is not a site of the board {board.name!r}. Those of its territory are {near}.")
        if cell in chosen:
            raise InputError(f"The site {cell} is named twice.")
        chosen.add(cell)
    return in_order(chosen)


@lru_cache(maxsize=8)
def _empty_board(board: Board) -> Problem:
    around = [[board.index[other] for other in board.neighbours[cell]] for cell in board.cells]
    return Problem(
        start=np.array([0, *accumulate(map(len, around))], NUMBER),
        heads=np.array([head for heads in around for head in heads], NUMBER),
        cost=np.array([cell not in board.sites for cell in board.cells], np.int64),
        groups=[],
    )
