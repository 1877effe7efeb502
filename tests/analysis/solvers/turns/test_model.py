"""The CP-SAT model without flows may fail to prove that there is no win, but must never deny one."""

import random
from collections import Counter

import pytest

from analysis.solvers.turns.model import WinModel
from analysis.solvers.turns.search import Search
from analysis.steiner.tree_model import TreeModel
from tests.support.brute import random_board, random_position


@pytest.mark.slow
def test_it_rules_out_most_positions_without_a_win_and_none_with_one(monkeypatch):
    monkeypatch.setattr(TreeModel, "solve", lambda self, effort: 1 / 0)  # the flows, which are not asked here
    outcomes = Counter()
    for seed in range(150):
        rng = random.Random(seed)
        position, turns = random_position(rng, random_board(rng, 4, 5), rng.choice((2, 3, 4))), rng.choice((1, 2))
        if not position.winner and position.mover.hills_left <= turns:
            try:
                ruled_out = WinModel(position, turns).network(10) is None
            except ZeroDivisionError:
                ruled_out = False
            outcomes[Search(position, turns).exists(), ruled_out] += 1
    assert outcomes[True, True] == 0 and outcomes[True, False] > 20
    assert outcomes[False, True] > max(10, outcomes[False, False])
