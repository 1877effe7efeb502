import random
from itertools import combinations, product

import pytest

from analysis.errors import InputError, LimitReached
from analysis.solvers.fewest_ants import connect
from analysis.steiner.capped import trees
from tests.support.brute import random_board, random_position, small_board, small_position
from tests.support.known import CASES, case_position


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "ants" in case])
def test_the_known_cases(name):
    connection = connect(case_position(name))
    assert connection.ants == CASES[name]["ants"]
    assert (len(connection.cells), len(connection.hills)) == (
        (0, 0) if connection.ants is None else (connection.ants, 7)
    )


def brute_connect(position):
    board, mover = position.board, position.mover
    settled = {board.territory[hill] for hill in mover.hills}
    placements = [
        mover.hills.union(new)
        for goal in board.goals(position.players)
        if settled <= goal
        for new in product(*(set(board.sites_of[t]) - position.occupied for t in goal - settled))
    ]
    free = sorted(set(board.cells) - board.sites - position.occupied)
    for count in range(len(free) + 1):
        for ants, hills in product(combinations(free, count), placements):
            if hills <= board.reach([min(hills)], mover.cells.union(ants, hills)):
                return count
    return None


def test_random_rules_agree_with_brute_force():
    results = set()
    for seed in range(40):
        rng = random.Random(seed)
        position = random_position(rng, random_board(rng, 4, 4), 2 + seed % 3)
        results.add(ants := brute_connect(position))
        assert [connect(position, method=method).ants for method in ("table", "cpsat")] == [ants, ants], seed
    assert results >= {None, 0, 1, 2}


@pytest.mark.slow
def test_both_methods_agree_with_brute_force():
    results = set()
    for seed in range(40):
        rng = random.Random(seed)
        position = small_position(rng, small_board(rng, 5, 5, 12), 2 + seed % 3, hills=(2, 7), own=0.15, foreign=0.15)
        ants = brute_connect(position)
        assert [connect(position, method=method).ants for method in ("table", "cpsat")] == [ants, ants], seed
        results.add(ants)
    assert results >= {None, 1, 2, 3}


def test_what_the_table_cannot_hold_goes_to_cpsat(monkeypatch):
    monkeypatch.setattr(trees, "MOST_LABELS", 0)
    assert connect(case_position("pocket-5")).ants == 4
    with pytest.raises(LimitReached):
        connect(case_position("pocket-5"), method="table")


@pytest.mark.slow
def test_running_out_of_effort_claims_nothing():
    with pytest.raises(LimitReached, match="Not proven"):
        connect(case_position("empty-pocket-2-red"), method="cpsat", effort=1e-4)


def test_a_network_beyond_the_tables_numbers_is_not_called_impossible(monkeypatch):
    monkeypatch.setattr("analysis.solvers.fewest_ants._LARGEST_CAP", 12)
    with pytest.raises(LimitReached, match="more than 12 ants"):
        connect(case_position("empty-pocket-2-red"))


def test_a_model_too_large_for_memory_is_not_built(monkeypatch):
    monkeypatch.setattr("analysis.steiner.tree_model.MOST_FLOWS", 1000)
    with pytest.raises(LimitReached, match="too many for CP-SAT"):
        connect(case_position("empty-pocket-2-red"), method="cpsat")


def test_bad_input():
    with pytest.raises(InputError, match="needs a Position"):
        connect("pocket")
    with pytest.raises(InputError, match="no method"):
        connect(case_position("pocket-5"), method="guess")


def test_an_effort_beyond_any_float_is_no_limit():
    assert connect(case_position("pocket-5"), method="cpsat", effort=10**400).ants == 4
