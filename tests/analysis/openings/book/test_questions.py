from dataclasses import replace

import pytest

from analysis.engine.levels import Computer
from analysis.game.game import Game
from analysis.game.position import Position
from analysis.matches.game_loop import Record, play
from analysis.openings.atlas.study import openings
from analysis.openings.book.forced import AntScatterer, EarlyCrosser, NonCrosser, PlanFollower
from analysis.openings.book.questions import Questions
from analysis.openings.book.report import verdict

RED, BLUE, NOBODY = (Record((), winner) for winner in ("red", "blue", None))
# Blue's wall shuts red's anthill on a1 in, and red is far from a win.
WALLED_IN = Position.parse("board: pocket; red: a2 c7 e6 g3; blue: a1 b1 b2 b3 a3 c4")


@pytest.fixture(scope="module")
def asked():
    return {question.topic: question for question in Questions(openings("pocket"), 2, 0)}


def test_the_questions_are_those_that_the_board_raises(asked):
    def topics(board, players=2):
        return {question.topic for question in Questions(openings(board, players), 2, 0)}

    crossing = {"cross_early", "cross_never"}
    assert set(asked) == {"compensation", "first_turn", "ants", "diagonal", "centre", "atlas", *crossing}
    junior = openings("junior").board
    assert topics(junior.with_rules(crossings=0, first_round=[2, 2, 3, 3])) == {"first_turn", "ants", "centre", "atlas"}
    assert topics(junior, 3) == {"compensation"}


def test_the_games_of_a_pair_differ_and_share_their_seed(asked):
    for question in asked.values():
        (one, two), (later, _) = question.pair(0), question.pair(1)
        assert one != two and one.seed == two.seed != later.seed


def test_a_gain_goes_to_the_choice_that_won(asked):
    def gain(topic, *pairs):
        return replace(asked[topic], facts=lambda played: {}).finding(pairs, 2).gain

    assert gain("first_turn", (RED, BLUE), (NOBODY, BLUE)) == 0.75
    assert gain("diagonal", (RED, BLUE)) == -1  # it is blue who chooses
    # Head to head, a choice that wins every game scores 50 points above an equal share.
    assert (gain("cross_never", (RED, BLUE)), gain("centre", (BLUE, RED)), gain("atlas", (RED, RED))) == (0.5, -0.5, 0)


def test_choices_that_are_not_told_apart_get_a_bound(asked):
    def found(*pairs):
        different = [(one._replace(turns=(str(n),)), two) for n in range(50) for one, two in pairs]
        return asked["first_turn"].finding(different, 2)

    even, clear = found((RED, BLUE), (BLUE, RED), (RED, RED), (BLUE, BLUE)), found((RED, BLUE), (RED, RED))
    assert not asked["first_turn"].finding([(RED, BLUE)] * 50, 2).is_clear  # one pair of games, over and over
    assert verdict("first_turn", even).startswith("Playing the first turn is within 10 points of passing it")
    assert verdict("first_turn", clear).startswith("Playing the first turn scores 50 points more than passing it")


@pytest.mark.slow
def test_the_colours_keep_to_the_diagonals_that_they_are_given(asked):
    for same, pairing in zip((True, False), asked["diagonal"].pair(0), strict=True):
        end = Game(pairing.start, play(replace(pairing, rounds=7)).turns).positions[-1]
        board = end.board
        corners = [{board.territory[hill] for hill in side.hills} - board.centre for side in end.sides]
        assert all(corners)
        assert any(corners[0] | corners[1] <= diagonal for diagonal in board.diagonals) == same


def test_the_centre_is_opened_by_red_and_then_by_blue(asked):
    facts, (one, two) = asked["centre"].facts([]), asked["centre"].pair(0)
    (red, blue), swapped = ([turn.split()[0] for turn in game.opening] for game in (one, two))
    assert red in facts["centre"] and blue in facts["edge"] and swapped == [blue, red]


def test_the_crossers_cross_when_they_are_told_to():
    position = replace(WALLED_IN, board=WALLED_IN.board.with_rules(moves=0))
    assert EarlyCrosser(2)(position, 0).startswith("^")
    # Only a crossing wins here.
    last = Position.parse("board: starter; red: c3 d3 f3 e4 e5 e6; blue: e3 d2 d4 c4 b3 b2 c2", to_move="red")
    last = replace(last, board=last.board.with_rules(moves=0))
    assert last.play(EarlyCrosser(2)(last, 0)).winner == "red"
    assert "^" not in NonCrosser(2)(last, 0)


def test_the_scatterer_keeps_the_engines_anthill_and_its_later_turns():
    start = Position.start("pocket")
    scattered, careful = (start.play(bot(start, 1))["red"] for bot in (AntScatterer(2), Computer(2)))
    assert scattered.hills == careful.hills and scattered.ants != careful.ants
    assert len(scattered.cells) == len(careful.cells) and AntScatterer(2)(WALLED_IN, 1) == Computer(2)(WALLED_IN, 1)


@pytest.mark.slow
def test_a_plan_is_followed_until_a_rival_takes_one_of_its_cells(asked):
    plan = openings("pocket").best(1)[0]
    follower, opened = PlanFollower(2, plan.line), plan.position.play(plan.line[0])
    assert follower(opened.play("m13"), 0) == plan.line[1]
    blocked = opened.play(plan.line[1].split()[-1])
    assert blocked.play(follower(blocked, 0)).to_move == "blue"

    pairs = asked["atlas"].pair(0)
    records = [play(replace(pairs[0], seats=(pairs[0].seats[0], lambda position, seed: "pass"))), play(pairs[1])]
    facts = asked["atlas"].facts([tuple(records)])
    assert facts["completed"] == 1 and facts["median_followed"] < facts["turns"] == plan.turns
