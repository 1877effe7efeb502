from statistics import fmean

import pytest

from analysis.engine.efforts import ENGINE
from analysis.game.position import Position
from analysis.openings.tree.graph import UNDECIDED, USER, Choice, Graph, Played
from analysis.openings.tree.keys import Frame
from analysis.openings.tree.results import OpeningTree
from analysis.openings.tree.scores import Scores
from tests.support.worlds import World

START = Position.start("pocket")


class Planted:
    def __init__(self, start=START):
        self.start, self.graph, self.games = start, Graph(), 0

    def add(self, line, red=0, blue=0, undecided=0, source="engine", proof=(), engine=ENGINE, repeats=False):
        frame, turns = Frame(self.start), line.split("; ")
        for turn in turns:
            self.graph.add(Choice.of(frame, turn, *((source, *proof) if turn == turns[-1] else ("engine",))))
            frame = frame.after(turn)
        for winner in [0] * red + [1] * blue + [UNDECIDED] * undecided:
            self.games += 1
            self.graph.add(Played(frame.key, str(self.games), winner, str(winner if repeats else self.games), engine))
        return self

    @property
    def tree(self):
        return OpeningTree(self.start, 2, Scores(self.graph, self.start.players))


def test_a_turn_is_worth_what_its_best_reply_leaves_and_not_the_mean_of_its_games():
    tree = Planted().add("c4; h6", 900, 100).add("c4; g3", 100, 300).add("g3; h6", 200, 160, 40).tree
    safe, refuted = tree.turns
    assert (safe.turn, safe.games, safe.draws, refuted.games, refuted.line) == ("g3", 400, 0.1, 1400, ("c4", "g3"))
    assert (safe.score, refuted.score) == pytest.approx((0.55, 0.25), abs=0.02)
    assert tree.after("c4").turns[0].score == pytest.approx(1 - refuted.score)
    assert tree.after("j10").turns[0].turn == "g11" and not tree.after("c4; g3").turns


def test_a_reply_with_few_games_goes_into_the_line_but_does_not_give_the_score():
    (turn,) = Planted().add("c4", 120, 80).add("c4; h6", 0, 4).add("c4; g3", 3, 1).tree.turns
    assert (turn.line, turn.tested) == (("c4", "h6"), 1) and turn.low < 0.6 < turn.high < 0.7


def test_a_lucky_turn_with_few_games_does_not_pass_one_that_has_shown_its_worth():
    planted = Planted().add("c4", 300, 200).add("g3", 3, 0)
    for turn in ("h6", "a2", "c7", "d1", "f1", "a6"):
        planted.add(turn, 25, 25)
    assert planted.tree.turns[0].turn == "c4"


def test_mirror_images_and_transpositions_pool_their_games():
    tree = Planted().add("c4 d4", 5, 5).add("j10 i10", 5, 5).add("d4 c4", 5, 5).tree
    assert [turn.games for turn in tree.turns] == [30]
    tree = Planted().add("c4; h7; g3", 10, 10).add("g3; h7; c4", 10, 10).tree
    assert [turn.games for turn in tree.turns] == [40, 40] and tree.games == 40


def test_a_line_that_comes_back_to_its_position_ends():
    tree = Planted().add("c4 d4; h6; d4-d5; pass", 5, 5).add("c4 d4; h6; d4-d5; pass; d5-d4; pass").tree
    assert tree.games == 10 and len(tree.turns[0].line) == 4


def test_a_proof_outranks_games_and_refutes_the_turn_that_allowed_it():
    planted = Planted().add("c4", 90, 10).add("g3", 10, 90).add("c4; h6", proof=("win", 3))
    assert [(t.turn, t.proven, t.within) for t in planted.tree.turns] == [("g3", None, None), ("c4", "loss", 3)]
    assert planted.tree.turns[1].high == 0 and "loses in 3 (proven)" in str(planted.tree)


def test_a_reply_that_is_proven_to_lose_is_not_the_main_line_while_another_is_untried():
    (turn,) = Planted().add("c4", 5, 5).add("c4; h6").add("c4; g3", proof=("loss", 3)).tree.turns
    assert (turn.line, turn.tested) == (("c4", "h6"), 1)


def test_poor_alternatives_do_not_drag_down_the_engines_favourite():
    planted = Planted().add("c4", 6, 6).add("c4; h6", 50, 50)
    for reply in ("c7", "f1", "a6", "k7", "g3", "a2"):
        planted.add(f"c4; {reply}", 26, 14)
    assert planted.tree.turns[0].score == pytest.approx(0.5, abs=0.03)


def test_that_every_known_reply_loses_proves_nothing():
    (turn,) = Planted().add("c4", 50).add("c4; h6; g3", proof=("win", 2)).tree.turns
    assert turn.proven is None and turn.score < 1


def test_a_users_blunder_does_not_make_the_turn_before_it_look_good():
    (turn,) = Planted().add("c4", 50, 50).add("c4; a1", 100, 0, source=USER).tree.turns
    assert turn.score == pytest.approx(0.5, abs=0.01)


def test_games_that_repeat_and_those_of_an_earlier_engine_count_for_less():
    fresh, earlier, repeated = (
        Planted().add("c4", 100, 100, **how).tree for how in ({}, {"engine": ENGINE - 1}, {"repeats": True})
    )
    widths = [tree.turns[0].high - tree.turns[0].low for tree in (fresh, earlier, repeated)]
    assert widths[1] == pytest.approx(2 * widths[0], rel=0.1) and widths[2] > 0.7
    assert (fresh.earlier_games, earlier.earlier_games) == (0, 200) and "An earlier engine played 200" in str(earlier)


def test_with_three_players_each_seat_plays_for_itself():
    planted = Planted(Position.start("pocket", 3)).add("c4; h6", 10, 190).add("c4; g3", 5, 20, 175)
    assert planted.tree.turns[0].line == ("c4", "h6")
    assert planted.tree.after("c4").turns[1].score == pytest.approx((20 + 175 / 3) / 200, abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize(("step", "toll", "first_turns"), [(0, 0, 30), (0.05, 0.1, 10), (0.15, 0, 10)])
def test_the_ranges_hold_the_truth_and_so_does_that_of_the_turn_that_was_picked(step, toll, first_turns):
    leaders, others = [], []
    for seed in range(40):
        world = World(seed, step, first_turns=first_turns, toll=toll)
        best, *rest = (turn.low <= world.worth(turn) <= turn.high for turn in world.grown(200).turns)
        leaders.append(best)
        others += rest
    assert fmean(others) >= 0.93 and sum(leaders) >= 35  # a true 95% gives fewer once in 70
