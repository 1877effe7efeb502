"""`steiner_tree` as a caller meets it."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from analysis.errors import InputError, LimitReached
from analysis.steiner.plain.tree import steiner_tree
from benchmarks.pace import VARIABLE, edges_as_nodes, optima, read_instance
from tests.support.graphs import brute_force, checked_cost, crowded_problem, small_problem

METHODS = pytest.mark.parametrize("method", ["auto", "table", "cpsat"])


def path(*costs):
    graph = nx.path_graph(len(costs))
    nx.set_node_attributes(graph, dict(enumerate(costs)), "cost")
    return graph


@METHODS
def test_a_junction_beats_the_shortest_paths(method):
    graph = nx.Graph([("a", "ab"), ("ab", "b"), ("b", "bc"), ("bc", "c"), ("a", "hub"), ("b", "hub"), ("c", "hub")])
    nx.set_node_attributes(graph, {"ab": 2, "bc": 2, "hub": 3}, "cost")
    tree = steiner_tree(graph, [["a"], ["b"], ["c"]], method=method)
    assert (tree.cost, tree.nodes) == (6, {"a", "b", "c", "hub"})


@METHODS
@pytest.mark.parametrize(
    ("groups", "cost", "nodes"),
    [
        ([], 0, set()),
        ([[0, 2, 3]], 2, {2}),
        ([[1], [1], [1]], 0, {1}),
        ([[0, 3], [3, 2], [3, 4]], 3, {3}),
        ([[0, 0, 4], [2]], 7, {0, 1, 2}),
        ([[0], [2]], 7, {0, 1, 2}),
    ],
)
def test_few_repeated_and_overlapping_groups(method, groups, cost, nodes):
    tree = steiner_tree(path(5, 0, 2, 3, 9), groups, method=method)
    assert (tree.cost, tree.nodes) == (cost, nodes)


@METHODS
def test_a_tree_has_no_idle_node_even_if_it_is_free(method):
    assert steiner_tree(path(0, 0, 0, 0, 0), [[1], [3]], method=method).nodes == {1, 2, 3}


@METHODS
def test_nodes_of_any_kind_in_a_multigraph_with_loops_and_other_parts(method):
    nodes = ["text", (1, 2), frozenset("ab"), 2.5, object(), b"bytes"]
    graph = nx.MultiGraph()
    nx.add_path(graph, nodes, weight=-7)
    graph.add_edges_from([("text", (1, 2)), (2.5, 2.5), ("far", "away")])
    graph.add_node("alone", cost=0)
    groups = (iter(group) for group in [{"text", "alone", "far"}, (b"bytes",)])
    assert steiner_tree(graph, groups, weight=None, method=method).nodes == set(nodes)


@METHODS
def test_the_cheapest_of_several_parts_is_chosen(method):
    graph = nx.disjoint_union(path(1, 5, 1), path(2, 2, 2))
    assert steiner_tree(graph, [[0, 3], [2, 5]], method=method).nodes == {3, 4, 5}


def test_views_are_read_and_nothing_is_changed_or_remembered():
    graph = nx.cycle_graph(6)
    assert graph.nodes  # networkx itself keeps this view once it is asked for
    before = pickle.dumps(graph)
    assert steiner_tree(graph, [[0], [2]]).cost == 3
    assert pickle.dumps(graph) == before
    assert steiner_tree(graph.subgraph([0, 2, 3, 4, 5]), [[0], [2]]).cost == 5
    assert steiner_tree(nx.DiGraph(graph).to_undirected(as_view=True), [[0], [2]]).cost == 3
    graph.nodes[1]["cost"] = 2
    assert steiner_tree(graph, [[0], [2]]).cost == 4


def test_whole_numbers_of_any_type_are_costs():
    graph = path(2.0, np.int8(3), True, Fraction(8, 2), np.float32(5))
    assert checked_cost(graph, [[0], [4]], steiner_tree(graph, [[0], [4]])) == 15


@pytest.mark.slow
@pytest.mark.parametrize("large", [2**15, 2**29, 2**31, 2**53, 2**56, 2**63, 10**30])
def test_large_costs_are_exact_to_the_last_unit(large):
    for seed in range(25):
        graph, groups = small_problem(seed, costs=(0, 1, large - 1, large, large + 1), most_nodes=8, connected=True)
        methods = ["auto", "table"] + ["cpsat"] * (large <= 2**53 and seed < 10)
        costs = {checked_cost(graph, groups, steiner_tree(graph, groups, method=method)) for method in methods}
        assert costs == {brute_force(graph, groups)}, seed


@pytest.mark.parametrize(
    ("graph", "groups", "options", "message"),
    [
        (nx.empty_graph(2), [[0], [1]], {}, r"disconnected.*groups\[1\]"),
        (path(1, 1), [[0], []], {}, r"groups\[1\] is empty"),
        (path(1, -1), [[0]], {}, "Node 1 has the negative cost -1"),
        (path(1, 1.5), [[0]], {}, "1.5, which is not a whole number"),
        (path(1, "2"), [[0]], {}, "'2', which is not a whole number"),
        (path(1, None), [[0]], {}, "None, which is not a whole number"),
        (path(1, float("inf")), [[0]], {}, "inf, which is not a whole number"),
        (path(1, float("nan")), [[0]], {}, "nan, which is not a whole number"),
        (path(1, 1), [[0], [7]], {}, r"groups\[1\] holds 7, which is not in the graph"),
        (nx.Graph(), [[0]], {}, "not in the graph"),
        (path(1, 1), [[[0]]], {}, r"holds \[0\], which is not in the graph"),
        (path(1, 1), [0, 2], {}, r"groups\[1\] is 2, which is not in the graph"),
        (nx.path_graph(["1", "9", "12"]), ["12", "99"], {}, "'99', which is not in the graph"),
        (nx.path_graph(["1", "2", "12"]), "12", {}, "must be a list"),
        (path(1, 1), None, {}, "must be a list"),
        (nx.DiGraph([(0, 1)]), [[0]], {}, "directed"),
        ({0: [1]}, [[0]], {}, "must be a networkx graph"),
        (path(1, 1), [[0]], {"method": "fast"}, "no method 'fast'"),
        (path(1, 1), [[0]], {"effort": 0}, "above 0"),
        (path(1, 1), [[0]], {"effort": float("nan")}, "above 0"),
        (path(1, 10**30, 1), [[0], [2]], {"method": "cpsat"}, "Use method='table'"),
    ],
)
def test_bad_input_is_named(graph, groups, options, message):
    with pytest.raises(InputError, match=message):
        steiner_tree(graph, groups, **options)


@pytest.mark.slow
def test_a_thousand_groups():
    assert steiner_tree(nx.cycle_graph(3000), [[node] for node in range(0, 3000, 3)]).cost == 2998


@pytest.mark.slow
@METHODS
def test_a_spent_effort_gives_true_bounds(method):
    graph, groups = crowded_problem(1, side=9, groups=20)
    with pytest.raises(LimitReached, match=r"Not proven.*at least.*at most.*effort ran out") as caught:
        steiner_tree(graph, groups, method=method, effort=0.001)
    limit = pickle.loads(pickle.dumps(caught.value))
    assert 0 < limit.least <= steiner_tree(graph, groups).cost <= checked_cost(graph, groups, limit.best)


def test_a_forced_table_that_cannot_hold_the_groups_says_so():
    with pytest.raises(LimitReached, match="too large for method='table'; try method='auto'"):
        steiner_tree(*crowded_problem(1, side=12, groups=40), method="table")


@pytest.mark.slow
@pytest.mark.parametrize(("method", "side", "groups"), [("auto", 30, 150), ("table", 30, 21), ("cpsat", 9, 30)])
def test_ctrl_c_stops_a_search_and_leaves_no_thread(method, side, groups):
    steiner_tree(*crowded_problem(1, side=7, groups=6), method=method)  # compiles and imports
    problem, threads = crowded_problem(1, side, groups), threading.active_count()
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.7, signal.raise_signal, [signal.SIGINT])
    began = time.process_time()
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            steiner_tree(*problem, method=method, effort=60)
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGINT, handler)
    assert time.process_time() - began < 20, "the search ran on to the end of its effort"
    assert threading.active_count() <= threads


@pytest.mark.slow
def test_ties_do_not_depend_on_the_hash_seed_and_few_groups_load_no_ortools():
    script = (
        "import sys, networkx as nx; from analysis.steiner.plain.tree import steiner_tree;"
        "graph = nx.relabel_nodes(nx.grid_2d_graph(6, 6), '{0[0]}{0[1]}'.format);"
        "print(sorted(steiner_tree(graph, [{'00', '01', '10'}, {'55', '45', '54'}, {'05', '50'}]).nodes));"
        "assert 'ortools' not in sys.modules"
    )
    command = [sys.executable, "-c", script]
    assert len({subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"}) == 1


@pytest.mark.parametrize("method", ["auto", "table"])
def test_the_published_optima_of_pace(method):
    if not (published := optima()):
        pytest.skip(f"{VARIABLE} does not name a folder of PACE 2018 instances")
    for file, optimum in published.items():
        edges, terminals = read_instance(file)
        graph, groups = edges_as_nodes(edges), [[terminal] for terminal in terminals]
        assert checked_cost(graph, groups, steiner_tree(graph, groups, method=method)) == optimum, file.name
