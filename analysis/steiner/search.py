"""Which method gets a problem, and in what order."""

from __future__ import annotations

from typing import Literal

import numpy as np

from analysis.errors import InputError
from analysis.steiner.ascent import Tolls, ascend
from analysis.steiner.greedy import offer_greedy_tree
from analysis.steiner.model_search import MOST_FLOWS, flows, search_model
from analysis.steiner.plain_table import search_plain_table
from analysis.steiner.problem import MOST_COST, Problem, Progress
from analysis.steiner.table import MOST_GROUPS, search_table

Method = Literal["auto", "table", "cpsat"]

# About the least that CP-SAT takes for each flow variable, on a problem that the bounds leave open.
_EFFORT_IN_FLOW = 1e-3


def search(problem: Problem, method: Method, effort: float) -> Progress:
    """Search a reduced problem. The result is proven, or says how far the search came."""
    progress = Progress(effort)
    if len(problem.groups) == 1:
        node = min(problem.groups[0], key=problem.cost.__getitem__)
        progress.least = int(problem.cost[node])
        progress.offer(progress.least, np.array([node]))
    elif not problem.fits_64_bits:
        if method == "cpsat":
            raise InputError(f"CP-SAT takes costs that add up to less than {MOST_COST:.1e}. Use method='table'.")
        search_plain_table(problem, progress)
    elif method == "cpsat":
        # Alone, so that it can check the other method; the bounds only add to the report of a failure.
        search_model(problem, np.arange(problem.size), progress)
        if not progress.proven:
            bounds = Progress(effort)
            _bound(problem, bounds)
            progress.least = max(progress.least, bounds.least)
            if bounds.cost is not None and bounds.nodes is not None:
                progress.offer(bounds.cost, bounds.nodes)
    else:
        tolls = _bound(problem, progress)
        if len(problem.groups) <= MOST_GROUPS:
            alone = method == "table" or flows(problem) > MOST_FLOWS
            kept = 0 if alone else max(progress.effort / 2, progress.effort - 1 - flows(problem) * _EFFORT_IN_FLOW)
            progress.effort -= kept
            _deepen(problem, tolls, progress)
            progress.effort += kept
        if method == "auto" and not progress.proven and progress.cost is not None:
            search_model(problem, (tolls.through < progress.cost).nonzero()[0], progress)
    return progress


def _bound(problem: Problem, progress: Progress) -> Tolls:
    tolls = ascend(problem, progress)
    # Arcs whose cost went wholly on tolls are those that a cheap tree is likely to use.
    offer_greedy_tree(problem, problem.cost.take(problem.heads) + 2 * tolls.left, progress)
    return tolls


def _deepen(problem: Problem, tolls: Tolls, progress: Progress) -> None:
    """A table grows steeply with its limit, and the optimum is mostly near the lower bound: try low limits first."""
    if progress.cost is None or progress.proven:
        return
    least, gap = progress.least, progress.cost - 1 - progress.least
    for limit in dict.fromkeys(least + gap // share for share in SHARES):
        if progress.proven or not search_table(problem, tolls, limit, progress):
            return


SHARES = (4, 1)
