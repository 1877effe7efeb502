import json
import pickle
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from analysis.engine.levels import Computer, computer_turn
from analysis.engine.restraint import Restraint
from analysis.errors import InputError
from analysis.game.board import Board
from analysis.game.game import Game
from analysis.game.position import Position
from analysis.game.rules import Rules
from analysis.solvers.defence.judging import forces
from analysis.solvers.defence.stopping import stopping_turn, win_in_one
from analysis.solvers.turns.solve import solve
from benchmarks.styles import STYLES
from tests.support.boards import AWKWARD
from tests.support.brute import random_board, small_board, small_position
from tests.support.subsets import WALLED

CASES = Path(__file__).parents[2] / "cases"
POCKET = Board.load("pocket")


def played(start, bots, rounds):
    positions, turns = [start], []
    while not (position := positions[-1]).winner and position.round <= rounds:
        turns.append(bots[position.colours.index(position.to_move)](position, 1))
        positions.append(position.play(turns[-1]))
    return Game(start, tuple(turns))


def misses_no_win_and_no_defence(game):
    for before, after in zip(game.positions, game.positions[1:], strict=False):
        assert bool(after.winner) == bool(win_in_one(before))
        assert not win_in_one(after) or stopping_turn(before) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "players"),
    [(POCKET, 2), (POCKET, 4), (AWKWARD, 3), (WALLED, 2)],
    ids=["pocket", "four", "awkward", "walled"],
)
def test_whole_games_miss_no_win_and_no_defence(board, players):
    misses_no_win_and_no_defence(played(Position.start(board, players), [Computer(2)] * players, 12))


@pytest.mark.parametrize("seed", range(30))
def test_it_follows_any_rules(seed):
    rng = random.Random(seed)
    start = Position.start(random_board(rng, 4, 5, most_anthills=7), rng.choice((2, 2, 3, 4)))
    misses_no_win_and_no_defence(played(start, [Computer(2)] * start.players, 5))


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 2])
def test_it_stops_a_win_in_one_whenever_that_can_be_done(level):
    rng, stopped = random.Random(0), set()
    for players in (2, 3, 4) * 12:
        attack = small_position(rng, small_board(rng, 5, 6, 12), players, hills=(6, 7), own=0.35, foreign=0.15)
        position = replace(attack, to_move=attack.colours[attack.colours.index(attack.to_move) - 1])
        if win_in_one(attack) and stopping_turn(position):
            assert win_in_one(position.play(computer_turn(position, level=level))) is None
            stopped.add(players)
    assert stopped == {2, 3, 4}


@pytest.mark.parametrize("rules", [{}, {"moves": 0}, {"placements": 1}, {"anthills": 2, "crossings": 0}], ids=str)
def test_left_alone_it_wins_nearly_as_fast_as_the_rules_allow(rules):
    position = Position.start(Board.load("junior").with_rules(**rules))
    for _ in range(solve(position).turns + 2):
        position = position if position.winner else position.play_alone(computer_turn(position, level=2))
    assert position.winner == "red"


@pytest.mark.slow
def test_level_3_takes_the_six_forced_wins_that_level_1_threw_away():
    positions = [
        Game(Position.start(case["game"]["board"]), case["game"]["turns"]).positions[int(number) - 1]
        for case in map(json.loads, (CASES / "missed-wins.jsonl").read_text().splitlines())
        for number in case["missed"]
    ]
    assert [forces(position, computer_turn(position, level=3)) for position in positions] == [True] * 6


@pytest.mark.slow
def test_it_beats_the_builder_of_walls():
    games = [played(Position.start("standard"), [Computer(2), STYLES["walls"]][::way], 25) for way in (1, -1)]
    assert [game.winner for game in games] == ["red", "blue"]


@pytest.mark.slow
def test_it_plays_with_the_most_placements_and_moves():
    start = Position.start(POCKET.with_rules(placements=20, moves=20, first_round=[20] * 4))
    misses_no_win_and_no_defence(played(start, [Computer(2)] * 2, 8))


@pytest.mark.parametrize("level", [2, 3])
def test_in_a_deadlock_it_passes_since_opening_a_wall_could_only_lose(level):
    case = json.loads((CASES / "missed-wins.jsonl").read_text().splitlines()[0])
    position = Position.start(POCKET).play(case["game"]["turns"])
    assert solve(position).turns is None and solve(position.play("pass")).turns is None
    assert {computer_turn(position, seed=seed, level=level) for seed in range(5)} == {"pass"}


def test_a_seed_gives_the_same_game_on_any_machine():
    """Remake the line when the engine or its weights change; the opening books are then out of date too."""
    game = played(Position.start(POCKET), [Computer(2)] * 2, 3)
    assert game.turns == (
        "e1 f10 g3",
        "g6 g7 e11 g11",
        "j6 k10 e1-f6 f10-f9 k7",
        "e3 k9 g6-g4 g7-f4 e11-e4 c7",
        "d10 e10 f6-g9 j6-g10 k10-h11 c10",
        "c9 b10 e3-h3 e4-c6 k9-i3 c4",
    )
    assert len({computer_turn(game.positions[2], seed=seed, level=2) for seed in range(6)}) > 1


@pytest.mark.parametrize("diagonal", [{1, 9}, {3, 7}])
def test_a_restraint_holds_it_to_a_goal_and_to_sites(diagonal):
    goal, sites = POCKET.centre | diagonal, {POCKET.sites_of[territory][0] for territory in POCKET.territories}
    position, bot = Position.start(POCKET), pickle.loads(pickle.dumps(Computer(2, Restraint([goal], sites))))
    for _ in range(7):
        position = position.play_alone(bot(position))
        assert position.mover.hills <= sites
    while not position.winner:
        position = position.play_alone(bot(position))
    assert {POCKET.territory[hill] for hill in position.mover.hills} == goal


def test_a_restraint_keeps_the_crossing():
    board = Board(
        "corridor", ("1112222",) * 2, frozenset({"a1", "a2", "g1", "g2"}), rules=Rules(2, moves=0, crossings=2)
    )
    position = Position.parse("red: a1 b1 c1 f1 g1; blue: d1 d2 e1 e2 c2", board=board)
    assert "^" in Computer(2)(position) and "^" not in Computer(2, Restraint(may_cross=False))(position)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda start: computer_turn(start, level=5), "from 1 to 4, not 5"),
        (lambda start: computer_turn(start, level=True), "not True"),
        (lambda start: computer_turn(start, level="3"), "not '3'"),
        (lambda start: Computer(1, Restraint()), "Level 1 cannot"),
        (lambda start: Computer(2, Restraint(goals=[[1, 2]]))(start), "some of the board's goals"),
        (lambda start: Computer(2, Restraint(sites=["e5"]))(start), "e5 is no site"),
    ],
)
def test_bad_calls_are_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        call(Position.start(POCKET))


def test_importing_the_engine_loads_no_kernel():
    code = "import sys, analysis.engine.advice, analysis.engine.levels; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=CASES.parents[1]).returncode == 0
