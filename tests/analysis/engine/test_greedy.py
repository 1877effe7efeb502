import json
import random
from pathlib import Path

import pytest

from analysis.engine.greedy.builder import builder_turn
from analysis.engine.greedy.route import Route
from analysis.engine.levels import computer_turn
from analysis.errors import InputError
from analysis.game.board import Board
from analysis.game.game import Game
from analysis.game.position import Position, with_side
from analysis.matches.game_loop import Pairing, play
from analysis.solvers.defence.stopping import stopping_turn, win_in_one
from analysis.solvers.fewest_ants import connect
from analysis.solvers.turns.solve import solve
from tests.support.boards import AWKWARD, TINY
from tests.support.brute import random_board, sides_after_a_turn, small_board, small_position
from tests.support.subsets import WALLED

POCKET = Board.load("pocket")
RELEASED = [json.loads(line) for line in (Path(__file__).parents[2] / "cases/level-1-games.jsonl").open()]


@pytest.mark.slow
@pytest.mark.parametrize("game", RELEASED, ids=lambda game: f"{game['board']}-{game['players']}")
def test_it_plays_the_turns_of_the_first_release(game):
    """These games were played by the commit 4c08286, and never change."""
    position = Position.start(game["board"], game["players"])
    for turn in game["turns"]:
        assert computer_turn(position, seed=game["seed"]) == turn
        position = position.play(turn)


@pytest.mark.parametrize("seed", range(40))
def test_it_follows_any_rules(seed):
    rng = random.Random(seed)
    position = Position.start(random_board(rng, 4, 5), rng.choice((2, 2, 3, 4)))
    while not position.winner and position.round < 7:
        before, position = position, position.play(computer_turn(position, seed=seed))
        assert bool(position.winner) == bool(win_in_one(before))
        assert not win_in_one(position) or stopping_turn(before) is None


@pytest.mark.parametrize("rules", [{}, {"moves": 0}, {"placements": 1}, {"anthills": 2, "crossings": 0}], ids=str)
def test_left_alone_it_wins_nearly_as_fast_as_the_rules_allow(rules):
    position = Position.start(Board.load("junior").with_rules(**rules))
    for _ in range(solve(position).turns + 1):
        position = position if position.winner else position.play_alone(computer_turn(position))
    assert position.winner == "red"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "players"),
    [(POCKET, 3), (AWKWARD, 2), (TINY, 4), (WALLED, 2)],
    ids=lambda value: getattr(value, "name", None),
)
def test_whole_games_are_legal_and_miss_no_win_and_no_defence(board, players):
    start = Position.start(board, players)
    record = play(Pairing(start, (1,) * start.players, "1", rounds=14))
    game = Game(start, record.turns)
    assert game.winner == record.winner
    assert game.winner or len(game.turns) == 14 * players or set(game.turns[-players:]) == {"pass"}
    for before, after in zip(game.positions, game.positions[1:], strict=False):
        assert bool(after.winner) == bool(win_in_one(before))
        assert not win_in_one(after) or stopping_turn(before) is None


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_takes_each_win_in_one_that_brute_force_finds(players):
    rng, wins = random.Random(players), 0
    for _ in range(6):
        position = small_position(rng, small_board(rng), players, hills=(6, 7), own=0.4, foreign=0.5)
        colour, sides = position.to_move, sides_after_a_turn(position, {position.mover})
        can_win = any(with_side(position, colour, side).has_won(colour) for side in sides if not side.hills_left)
        assert (position.play(computer_turn(position)).winner == colour) == can_win
        wins += can_win
    assert wins


def test_the_builder_is_no_straw_man():
    """Left alone, it wins in the fewest turns that the board allows."""
    position, rng, turns = Position.start(POCKET), random.Random(0), 0
    while not position.winner:
        turn = " ".join(map(str, builder_turn(position, rng, 3)))
        position, turns = position.play_alone(turn), turns + 1
    assert turns == 7


def test_a_route_on_the_empty_board_is_a_cheapest_network():
    for board in (POCKET, AWKWARD):
        start = Position.start(board, 3)
        cells = set(Route(start, "red", random.Random(0)).cells)
        assert len(cells - board.sites) == connect(start).ants
        assert board.reach([min(cells)], cells) == cells


def test_a_seed_chooses_among_equal_turns():
    start = Position.start(POCKET)
    turns = [computer_turn(start, seed=seed) for seed in (0, 1, 2, 3, 0)]
    assert turns[0] == turns[-1] and len(set(turns)) > 1


def test_bad_calls_are_refused():
    won = Position.start(TINY).play_alone(solve(Position.start(TINY)).line)
    for position, seed, cause in (
        ("pocket", 0, "not a str"),
        (won, 0, "red has won"),
        (Position.start(TINY), "x", "seed"),
    ):
        with pytest.raises(InputError, match=cause):
            computer_turn(position, seed=seed)
