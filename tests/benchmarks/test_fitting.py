import numpy as np
import pytest

from analysis.engine.lookahead.network import compute
from analysis.engine.lookahead.tree import SearchTree
from analysis.engine.lookahead.vectors import UNITS
from analysis.engine.lookahead.weights import Network, Weights, blank_numbers, shipped_weights
from analysis.game.position import Position
from benchmarks.fitting.__main__ import SCHOOLINGS, main
from benchmarks.fitting.learning import new_network
from benchmarks.fitting.lessons import new_notebook
from benchmarks.fitting.settings import Setting
from benchmarks.fitting.slopes import add_slopes

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("players", "parts"), [(2, ["cells"]), *((players, ["standings", "circle", "prospects"]) for players in (3, 4))]
)
def test_the_slopes_are_what_small_changes_of_the_weights_show(players, parts):
    rng, slopes = np.random.default_rng(0), blank_numbers()
    weights = shipped_weights()._replace(network=new_network(0))
    arena = SearchTree(Position.start("junior", players).play("c3 d3 e3"), 1e-6, weights=weights).arena
    look, cells, wishes = arena.look, arena.grid.cells, new_notebook(arena, 1).wishes
    wishes.look.outputs[:], wishes.cells[:cells] = rng.normal(size=2 * UNITS), rng.normal(0, 0.01, (cells, UNITS))
    wishes.cells[:] *= (has_steps := "cells" in parts)

    def merit():
        compute(arena.network, look, arena.grid.near)
        return look.outputs @ wishes.look.outputs + (look.layers[-1] @ arena.network.cells * wishes.cells).sum()

    merit()
    add_slopes(Network.of(slopes), arena.network, look, wishes, arena.grid.near, has_steps)
    for name in (*Network._fields[:7], *parts):
        part, slope = getattr(arena.network, name), getattr(Network.of(slopes), name)
        step = 0.002 * slope / np.linalg.norm(slope)
        part += step
        higher = merit()
        part -= 2 * step
        assert (higher - merit()) / 0.004 == pytest.approx(np.linalg.norm(slope), rel=0.03)
        part += step


def test_a_network_learns_from_nothing_to_win_and_a_stopped_run_goes_on(tmp_path, monkeypatch):
    monkeypatch.setitem(SCHOOLINGS, "network", SCHOOLINGS["network"]._replace(settings={Setting("starter", 2): 1}))

    def wins_alone(games):
        main(["network", "--games", str(games), "--run", str(tmp_path / "run.npz"), "--out", str(tmp_path)])
        weights, wins = Weights.load(tmp_path), 0
        for seed in range(10):
            position = Position.start("starter")
            while not position.winner and position.round <= 5:
                tree = SearchTree(position, 1e-6, seed, weights=weights)
                tree.grow(1e-6)
                position = position.play_alone(tree.turn(min(tree.children(0)), position))
            wins += position.winner == "red"
        return wins

    assert wins_alone(1) <= 2 and wins_alone(600) >= 7
    assert np.load(tmp_path / "run.npz")["games"] == 600


def test_the_network_for_crowds_goes_on_from_the_other(tmp_path):
    main(["crowd", "--games", "3", "--run", str(tmp_path / "run.npz"), "--out", str(tmp_path)])
    change = Weights.load(tmp_path, is_crowd=True).network.own - shipped_weights().network.own
    assert 0 < abs(change).max() < 0.01 and not (tmp_path / "network.npz").exists()


@pytest.mark.parametrize(("part", "habit"), [("habits", "root_width"), ("chances", "spread")])
def test_the_command_writes_changed_habits(tmp_path, part, habit):
    main([part, "--games", "1", "--out", str(tmp_path)])
    new, old = Weights.load(tmp_path), shipped_weights()
    assert new.habits[habit] != old.habits[habit] and all(map(np.array_equal, new.network, old.network))
