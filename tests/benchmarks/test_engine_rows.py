import pytest

from analysis.game.position import Position
from analysis.solvers.turns.solve import solve
from benchmarks import ladder
from benchmarks.ladder import Played
from benchmarks.rows.chance import Calibration
from benchmarks.rows.engine import against_the_release, in_a_crowd, undecided
from benchmarks.rows.steadiness import bias
from benchmarks.rows.styles import against
from benchmarks.styles import STYLES


def game(scores, seconds=(1, 1), forecasts=(), ending="won", promises=()):
    return Played(list(scores), ending, list(seconds), [10] * len(seconds), list(forecasts), list(promises))


def test_a_row_needs_both_its_score_and_its_time():
    played = [game((1, 0), (1.1, 1))] * 8 + [game((0.5, 0.5), (1.1, 1), ending="deadlocked")] * 2
    assert against_the_release(2, "pocket", played).reached and not against_the_release(3, "pocket", played).reached
    assert [against_the_release(3, "pocket", [game((1, 0))] * n + [game((0, 1))]).reached for n in (2, 3)] == [0, 1]
    assert not undecided({("pocket", 2): played}).reached and undecided({("pocket", 2): played[:8]}).reached
    assert [in_a_crowd([game((1, 0, 0))] + [game((0, 1, 0))] * lost).reached for lost in (2, 3)] == [True, False]
    assert [against("walls", "pocket", played[n:]).reached for n in (0, 9)] == [True, False]


def test_the_bias_is_what_a_turn_and_its_reply_promise_beyond_one_game():
    assert bias([game((1, 0), promises=[0.7, 0.3] * 4)]).reached
    row = bias([game((1, 0), promises=[0.5] * 7 + [0.6, 0.6, 0.6, 0.6])])
    assert not row.reached and row.result == "+0.0 points in openings, and +7.0 over whole games"


def test_the_builder_of_walls_locks_out_a_rival_that_does_not_see_them():
    position = Position.start("pocket")
    for seed in range(5):
        position = position.play([STYLES["walls"](position, seed), "pass"])
    assert solve(position.play("pass")).turns is None


@pytest.mark.parametrize("style", STYLES)
def test_left_alone_each_style_wins(style):
    position = Position.start("junior")
    for seed in range(12):
        position = position if position.winner else position.play_alone(STYLES[style](position, seed))
    assert position.winner == "red"


def test_calibration_measures_the_gap():
    sure = [game((won, 1 - won), forecasts=[[0.95, 0.05]]) for won in (1, 1, 1, 0)]
    found = Calibration.of(sure)
    assert found.actual.tolist() == [0.25, 0.75] and found.gap == pytest.approx(0.2)


@pytest.mark.slow
def test_a_stopped_ladder_goes_on_with_the_same_games(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "stopped"))
    first, resumed = ladder.games("starter", (2, 1), 1), ladder.games("starter", (2, 1), 3)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "whole"))
    whole = ladder.games("starter", (2, 1), 3)
    assert resumed[:1] == first and [(g.scores, g.turns) for g in resumed] == [(g.scores, g.turns) for g in whole]
