from random import Random
from statistics import fmean

import pytest

from analysis.matches.estimate import Score
from analysis.matches.game_loop import Record
from analysis.openings.book.fairest import Fairest, fairest
from analysis.openings.book.report import fairest_text


def reds_chance(pieces):
    """A piece is worth ten points, and 3/5 is even."""
    return 0.7 - 0.1 * (pieces[1] - pieces[0]) + 0.04 * (pieces[0] - 3)


def searched(games, seed, reds_chance=reds_chance):
    lots, played = Random(seed), []

    def play(lap):
        played.extend(lap)
        return [Record((name,), "red" if lots.random() < reds_chance(pieces) else "blue") for pieces, name in lap]

    found = fairest(3, games, play)
    assert len(played) == len(set(played)) == games
    return found


@pytest.mark.slow
def test_the_search_finds_a_fair_first_round_and_its_interval_holds_despite_the_choosing():
    found = [searched(3_000, seed) for seed in range(100)]
    assert (
        fmean(abs(reds_chance(each.first_round) - 0.5) < 0.03 for each in found) >= 0.8
    )  # two rivals are 4 points off
    assert fmean(each.red.low <= reds_chance(each.first_round) <= each.red.high for each in found) >= 0.91
    assert max(each.red.margin for each in found) <= 0.03


def test_a_score_that_falls_at_one_piece_is_not_taken_for_a_slope():
    def cliff(pieces):
        return [1, 1, 1, 0.45, 0.2][pieces[1] - pieces[0]]

    assert {searched(400, seed, cliff).first_round for seed in range(3)} == {(3, 6)}


@pytest.mark.parametrize(("share", "is_even"), [(0.49, True), (0.62, False)])
def test_a_first_round_that_is_only_the_nearest_to_even_is_said_to_be_uneven(share, is_even):
    red = Score(share, share - 0.03, share + 0.03, 1200)
    assert ("not an even game" in fairest_text(Fairest((4, 5), red, {(4, 5): red}))) != is_even


def test_few_games_vary_only_blues_pieces_and_the_result_reads_back():
    found = searched(60, 0)
    assert list(found.tried) == [(3, blue) for blue in range(3, 8)] and Fairest.from_dict(found.to_dict()) == found
