import time
from functools import partial

import pytest

from analysis.game.board import Board
from benchmarks.race import Timing, race
from benchmarks.row import growth_row, speed_row
from benchmarks.rows.cells import enlarged
from benchmarks.worker import BenchmarkError, Contender


def test_exact_contenders_that_disagree_fail_the_run():
    plain, negative = Contender("plain", partial(partial, int)), Contender("absolute", partial(partial, abs))
    assert [timing.answers for timing in race([plain, negative], {"two": 2})] == [{"two": 2}] * 2
    with pytest.raises(BenchmarkError, match="disagree on minus two"):
        race([plain, negative], {"minus two": -2})


def test_a_capped_contender_is_reported_and_never_reaches_a_target():
    (slow,) = race([Contender("slow", partial(partial, time.sleep))], {"long": 60}, cap=0.1, warm_up=[])
    row = speed_row("work", slow, Timing("peer", {"long": 10}, {"long": None}), 2)
    assert "slow hit the time cap in 1 of 1" in row.result and not row.reached


@pytest.mark.parametrize(("seconds", "reached"), [(11.9, True), (12.1, False)])
def test_growth_is_held_to_twelve_times(seconds, reached):
    large, usual = (Timing("size", {"case": s}, {"case": None}) for s in (seconds, 1))
    assert growth_row("work", large, usual).reached == reached


def test_an_enlarged_board_keeps_its_sites():
    board = Board.load("pocket")
    large = enlarged(board, 10)
    assert len(large.cells) == pytest.approx(10 * len(board.cells), rel=0.01)
    assert list(map(len, large.sites_of.values())) == list(map(len, board.sites_of.values()))
