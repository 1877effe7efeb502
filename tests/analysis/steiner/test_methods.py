"""The methods agree with brute force and with one another, and no shortcut changes an answer."""

import numpy as np
import pytest

from analysis.errors import InputError, LimitReached
from analysis.steiner.plain import ascent, branching, search
from analysis.steiner.plain.ascent import ascend
from analysis.steiner.plain.problem import Progress
from analysis.steiner.plain.reading import read_problem
from analysis.steiner.plain.reductions import reduce
from analysis.steiner.plain.table import pruned
from analysis.steiner.plain.table.slow import search_plain_table
from analysis.steiner.plain.tree import steiner_tree
from tests.support.graphs import (
    brute_force,
    checked_cost,
    connected_sets,
    cost_of,
    crowded_problem,
    larger_problem,
    small_problem,
)


def cost_by(method, graph, groups):
    try:
        return checked_cost(graph, groups, steiner_tree(graph, groups, method=method))
    except InputError:
        return None


def unpruned_cost(problem):
    progress = Progress(100)
    search_plain_table(problem, progress)
    return progress.cost


@pytest.mark.slow
def test_table_and_cpsat_equal_brute_force():
    optima = []
    for seed in range(200):
        graph, groups = small_problem(seed, most_nodes=10)
        optima.append(brute_force(graph, groups))
        assert {cost_by(method, graph, groups) for method in ("auto", "table", "cpsat")} == {optima[-1]}, seed
    assert {None, 0, 10} <= set(optima)


def test_table_equals_cpsat_where_brute_force_cannot_go():
    for seed in range(8):
        graph, groups = larger_problem(seed, groups=(4, 6), side=(5, 5))
        assert cost_by("table", graph, groups) == cost_by("cpsat", graph, groups), seed


@pytest.mark.slow
def test_reductions_bounds_and_pruning_never_change_the_optimum():
    open_gaps = 0
    for seed in range(150):
        graph, groups = larger_problem(seed)
        _, whole = read_problem(graph, groups)
        reduced = reduce(whole)
        optimum = unpruned_cost(whole) - reduced.paid
        if len(reduced.problem.groups) == 1:
            continue
        assert unpruned_cost(reduced.problem) == optimum, seed
        bounds = Progress(100)
        tolls = ascend(reduced.problem, bounds)
        assert bounds.least <= optimum, seed
        open_gaps += bounds.least < optimum
        for limit in (optimum - 1, optimum, 2 * optimum + 1):
            progress = Progress(100)
            assert pruned.search_up_to(reduced.problem, tolls, limit, progress)
            assert (progress.least, progress.cost) == (optimum, optimum if limit >= optimum else None), seed
    assert open_gaps >= 10


@pytest.mark.slow
@pytest.mark.parametrize("table_groups", [0, 4])
def test_branching_equals_the_table(monkeypatch, table_groups):
    monkeypatch.setattr(search, "FEW_GROUPS", 0)
    monkeypatch.setattr(search, "search_model", None)
    monkeypatch.setattr(branching, "TABLE_GROUPS", table_groups)
    for seed in range(100):
        graph, groups = larger_problem(seed, groups=(7, 11), side=(7, 10))
        assert cost_by("auto", graph, groups) == cost_by("table", graph, groups), seed


@pytest.mark.slow
def test_bounds_are_true_wherever_the_effort_ends():
    graph, groups = crowded_problem(1, side=10, groups=24)
    optimum, gaps = steiner_tree(graph, groups).cost, []
    for effort in (0.0005, 0.001, 0.002, 0.004, 0.008):
        with pytest.raises(LimitReached) as limit:
            steiner_tree(graph, groups, effort=effort)
        assert limit.value.least <= optimum <= checked_cost(graph, groups, limit.value.best)
        gaps.append(limit.value.best.cost - limit.value.least)
    assert gaps[-1] < gaps[0]


def test_what_neither_table_nor_branches_can_hold_goes_to_cpsat(monkeypatch):
    problems = [crowded_problem(seed, side=5, groups=8) for seed in range(6)]
    optima = [cost_by("table", *problem) for problem in problems]
    monkeypatch.setattr(pruned, "MOST_GROUPS", 0)
    monkeypatch.setattr(branching, "MOST_BYTES", 0)
    assert [cost_by("auto", *problem) for problem in problems] == optima
    monkeypatch.setattr(search, "search_model", lambda *_: None)
    with pytest.raises(LimitReached, match="too large for the memory"):
        for problem in problems:
            steiner_tree(*problem)


@pytest.mark.slow
def test_forty_groups_are_proven_within_the_default_effort():
    graph, groups = crowded_problem(0, side=12, groups=40)
    assert cost_by("auto", graph, groups) == cost_by("auto", graph, groups[::-1])


def test_a_table_without_tolls_is_still_exact_and_keeps_to_its_memory(monkeypatch):
    graph, groups = crowded_problem(0, side=14, groups=12)
    optimum = cost_by("table", graph, groups)
    monkeypatch.setattr(ascent, "MOST_ENTRIES", 0)
    assert cost_by("table", graph, groups) == optimum
    monkeypatch.setattr(pruned, "MOST_BYTES", 1000)
    with pytest.raises(LimitReached, match="too large"):
        steiner_tree(graph, groups, method="table")


def test_the_cheapest_tree_through_each_node():
    for seed in range(60):
        graph, groups = small_problem(seed, most_nodes=8)
        trees = [nodes for nodes in connected_sets(graph) if all(map(nodes.intersection, groups))]
        limit = seed % 15
        expected = [min([limit + 1] + [cost_of(graph, tree) for tree in trees if node in tree]) for node in graph]
        assert np.array_equal(pruned.costs_through(read_problem(graph, groups)[1], limit), expected), seed
