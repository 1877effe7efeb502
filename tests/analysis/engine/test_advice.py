import json
import pickle
from pathlib import Path

import pytest

from analysis.engine.advice import analyse, chances, deepening
from analysis.engine.efforts import EFFORTS
from analysis.engine.restraint import Restraint
from analysis.engine.thinking import Thinking
from analysis.errors import IllegalAction, InputError
from analysis.game.board import Board
from analysis.game.game import Game
from analysis.game.position import Position
from analysis.game.referee import check
from analysis.game.rules import Rules
from analysis.review.turning import weigh_turns
from analysis.solvers.defence.judging import forces
from analysis.solvers.defence.stopping import stopping_turn
from analysis.solvers.threats import threats
from tests.support.endgames import PUZZLE

CASES = Path(__file__).parents[2] / "cases"
_CASE = json.loads((CASES / "missed-wins.jsonl").read_text().splitlines()[0])
GAME = Game(Position.start("pocket"), _CASE["game"]["turns"])


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_best_turns_come_first_each_with_a_legal_line(level):
    position = GAME.positions[6]
    analysis = analyse(position, level, top=3, seed=4)
    rated = [turn.chance for turn in analysis.turns]
    assert rated == sorted(rated, reverse=True) and rated[-1] > 0 and rated[0] < 1
    assert len({position.play(turn.turn) for turn in analysis.turns}) == 3
    assert all(turn.line[0] == turn.turn and position.play(turn.line) for turn in analysis.turns)
    assert analysis.chances["red"] == rated[0] and sum(analysis.chances.values()) == pytest.approx(1)
    assert all(0 < turn.low < turn.chance < turn.high < 1 and turn.within is None for turn in analysis.turns)
    assert analysis == pickle.loads(pickle.dumps(analysis)) == analyse(position, level, top=3, seed=4)
    if level > 1:
        assert chances(position, level, 4) == analyse(position, level, 1, 4).chances


@pytest.mark.slow
def test_a_forced_win_is_proven_and_the_turn_that_threw_it_away_is_rated_lower():
    position, thrown = GAME.positions[14], GAME.turns[14]
    analysis = analyse(position, also=[thrown])
    best, (mine,) = analysis.turns[0], analysis.also
    assert (best.proven, best.chance, best.verdict) == ("win", 1, "wins in 2 (proven)")
    assert best.sentence().startswith("Forces a win next turn") and position.play(best.line).winner == "red"
    assert (mine.turn, mine.proven) == (thrown, None) and mine.chance < 0.9 and "(estimate, " in mine.verdict


@pytest.mark.slow
def test_level_3_finds_a_forced_win_that_ends_with_a_crossing():
    position = Position.parse("board: starter; red: c1 a5 a4 b5; blue: c3 a2 b2 d3 b4")
    (best,) = analyse(position, level=3, top=1).turns
    filled = position.play(best.turn)["red"].cells - position["red"].cells
    assert best.proven == "win" and filled == set(threats(position).force.answer) == {"d1", "e1", "b3"}
    assert position.play(best.line).winner == "red"


@pytest.mark.slow
def test_a_win_in_three_is_proven_and_so_is_the_loss_that_faces_it():
    case = json.loads((CASES / "wins-in-three.jsonl").read_text().splitlines()[0])
    position = Position.from_dict(case["position"])
    analysis = analyse(position, top=1, also=[case["key"]])
    (best,) = analysis.turns
    assert (best.verdict, best.within, best.low, best.high) == ("wins in 3 (proven)", 3, 1, 1)
    assert best.sentence().startswith("Forces a win in 3 turns") and position.play(best.line).winner == "blue"
    assert analysis.also[0].within == 3 and len(best.line) <= 5
    assert analyse(position.play(best.turn), level=2, top=1).turns[0].verdict == "loses in 2 (proven)"


def test_each_of_four_colours_has_a_chance():
    analysis = analyse(Position.start("pocket", 4), level=2)
    assert list(analysis.chances) == ["red", "blue", "yellow", "purple"]
    assert all(0.05 < chance < 0.6 for chance in analysis.chances.values()) and "purple" in str(analysis)


def test_deepening_starts_at_level_2_and_a_won_game_has_chances():
    assert next(deepening(GAME.positions[3])) == analyse(GAME.positions[3], 2)
    assert chances(PUZZLE.position.play(PUZZLE.line)) == {"red": 0, "blue": 1}


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"level": 0}, InputError, "from 1 to 4"),
        ({"top": 0}, InputError, "from 1 to 20"),
        ({"seed": "a"}, InputError, "seed"),
        ({"also": ["z99"]}, IllegalAction, "z99 is not a cell"),
        ({"also": "c4; d4"}, InputError, "is one turn"),
        ({"also": [3]}, InputError, "3"),
    ],
)
def test_bad_calls_are_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        analyse(GAME.start, **options)


@pytest.mark.slow
def test_a_colour_that_is_locked_out_never_gets_over_half_and_is_told_why():
    for case in map(json.loads, (CASES / "locked-out.jsonl").read_text().splitlines()):
        position = Position.from_dict(case["position"])
        for rated in analyse(position, level=2).turns:
            assert rated.chance <= 0.5 and rated.high <= 0.5
            assert "itself shut in, unable to win until a rival moves a piece" in rated.sentence()
        (kept,) = analyse(position.play("pass"), level=2, top=1, also=["pass"]).also
        assert f"eeps {position.to_move.capitalize()} shut in" in kept.sentence()
        assert next(weigh_turns(Game(position, ("pass",)), 2)).chance <= 0.5


@pytest.mark.slow
def test_a_recommended_win_has_no_action_to_spare():
    cases = map(json.loads, (CASES / "engine-positions.jsonl").read_text().splitlines())
    wins = 0
    for position in [Position.from_dict(case["position"]) for case in cases if "key" in case][:4]:
        for actions in (rated.turn.split() for rated in analyse(position).turns if rated.proven == "win"):
            lesser = (" ".join(actions[:n] + actions[n + 1 :]) or "pass" for n in range(len(actions)))
            assert not any(check(position, [turn]).legal and forces(position, turn) for turn in lesser)
            wins += 1
    assert wins >= 4


def test_an_ant_that_can_be_moved_onto_the_route_later_is_not_trimmed_away():
    thinking = Thinking(Position.start("standard").play("f13 e12 f11"), EFFORTS[2], 0)
    for turn in ("h11 d20 a25 r13", "g14 o19 v1 l19", "j14 q19 m1 e20"):
        assert thinking._trim(node := thinking.consider(turn)) == node


def test_a_move_from_one_corner_to_another_is_trimmed_away():
    position = Position.parse("board: pocket; red: g11 a1 g7; blue: g3 e9 d10 e11")
    thinking = Thinking(position, EFFORTS[2], 0)
    assert thinking.turn(thinking._trim(thinking.consider("d7 e7 a1-m1 c7"))) == "d7 e7 c7"


def test_the_expected_line_ends_at_a_win_that_the_routes_do_not_show():
    """Red's long way round is whole, but its cheapest route takes a short cut with one new ant."""
    board = Board("ring", ("11122",) * 9, frozenset({"a1", "e1"}), rules=Rules(anthills=2))
    down = " ".join(f"{column}{row}" for column in "ae" for row in range(2, 10))
    position = Position.parse(f"red: a1 e1 b1 d1 {down} b9 d9", board=board)
    thinking = Thinking(position, EFFORTS[2]._replace(search=1e-6), 0, Restraint())
    won = thinking.tree.add(0, position.play("c9"))
    thinking.tree.grow(0.001, won)
    assert not thinking.tree.is_over(won) and thinking.tree.ranked(won)
    thinking.tree.ranked = lambda node, ranked=thinking.tree.ranked: ranked(node) if node else [won]
    thinking._check_expected_line()
    assert thinking.verdict(won) == "win"


@pytest.mark.parametrize("level", [2, 3])
def test_in_a_crowd_a_reply_that_only_cuts_a_route_is_not_taken_for_a_defence(level):
    """Yellow can block Red's cheapest way to win, but Red then has another."""
    position = Position.parse(
        "board: standard; round: 13; to_move: blue;"
        "red: i4 e6 c10 j15 t16 l19 r20 i5 f6 g6 h6 e7 d8 d9 e9 e10 f10 g11 g12 h13 i14 m14 n14 o14 m15 p15 j16 l16"
        " p16 q16 r16 s16 k17 l17 p17 k18 p18 q18 r19;"
        "blue: f3 l7 n11 r13 c16 e20 i22 g3 h3 i3 j3 e4 j4 e5 k5 d6 k6 d7 c8 l8 c9 m9 b10 m10 n12 o13 p13 q13 c14 d15"
        " d16 e17 e18 f19 g19 h20 i21;"
        "yellow: n4 r6 t10 f13 n15 n22 r23 o5 o6 p6 q6 s8 t9 s12 g13 s13 h14 q14 r14 i15 i16 n16 o16 j17 n17 q17 r17"
        " s17 t17 u17 j18 m18 k19 m19 k20 l20 m20 n21"
    )
    (rated,) = analyse(position, level, top=1, also=["b11 b12 c13"]).also
    assert stopping_turn(position.play(rated.turn)) is None and rated.chances["red"] > 0.99


def test_in_a_crowd_each_turn_that_is_shown_has_been_answered():
    turns = analyse(Position.start("standard", 4), level=2, top=3).turns
    assert len(turns) == 3 and all(len(rated.line) > 1 for rated in turns)
