"""What the engine calls proven, held against a game solver that tries every turn."""

from collections import Counter

import pytest

from analysis.engine.advice import analyse
from analysis.game.board import Board
from analysis.game.position import Position
from tests.support.brute import sides_after_a_turn
from tests.support.brute_games import solver, state_of, tiny_positions, turns_of, wins

pytestmark = pytest.mark.slow


def test_the_game_solver_plays_by_the_referees_rules():
    for position in (*tiny_positions(0, 2, 40), *tiny_positions(3, 3, 15)):
        brute, state = solver(position.board, position.players), state_of(position)
        afters = [position.play(turn) for turn in turns_of(position)]
        assert set(brute.afters(state)) == set(map(state_of, afters))
        assert {after[position.to_move] for after in afters} == sides_after_a_turn(position, {position.mover})
        assert all(brute.is_won(after[position.to_move].cells) == bool(after.winner) for after in afters)


def test_with_two_players_every_verdict_is_right_and_level_4_finds_every_forced_win(monkeypatch):
    from analysis.engine.efforts import EFFORTS

    monkeypatch.setitem(
        EFFORTS, 4, EFFORTS[4]._replace(search=0.002, proving=0.02, turns=3)
    )  # its proofs are what is tested
    seen = Counter()
    for position in tiny_positions(0, 2, 70):
        mover, rival = position.to_move, position.play("pass").to_move
        analysis = analyse(position, level=4, top=4, also=["pass"])
        for rated in (*analysis.turns, *analysis.also):
            after = position.play(rated.turn)
            assert (rated.chance in (0, 1)) == bool(rated.proven)
            assert ((rated.proven, rated.within) == ("loss", 1)) == (not after.winner and wins(rival, after, 1))
            if rated.proven:
                winner, plies = (
                    (mover, 2 * rated.within - 2) if rated.proven == "win" else (rival, 2 * rated.within - 1)
                )
                assert wins(winner, after, plies) and position.play(rated.line).winner == winner, position.to_dict()
                assert rated.chance == (rated.proven == "win")
                seen[rated.proven, rated.within] += 1
            else:
                assert not after.winner and not wins(rival, after, 1)
        best = analysis.turns[0]
        assert (best.proven == "win" and best.within <= 2) == wins(mover, position, 3), position.to_dict()
        assert bool(position.play(best.turn).winner) == wins(mover, position, 1)
        assert wins(rival, position.play(best.turn), 1) == wins(rival, position, 2)
    assert len(seen) == 6, "the sample holds wins and losses in one, two and three turns"


def test_a_loss_in_one_that_the_routes_do_not_show_is_not_called_a_loss_in_two():
    text = "red: h2 g4 c6 f6 h6 i4 g5 d6 e6 g6; blue: e3 j4 e5 g2 f3 h3 h4 b5 c5 d5; to_move: blue; round: 5"
    for rated in analyse(Position.parse(f"board: junior; {text}"), top=2).turns:
        assert (rated.within == 1) == bool(rated.effects.allows)


def test_a_colour_whose_ants_fit_only_another_route_is_not_shut_in():
    text, board = "red: c3 c2 b3 a4; blue: c1 e1 d1 d2 e3; round: 3", Board.load("starter").with_rules(ants=4)
    (rated,) = analyse(Position.parse(text, board=board), level=4, top=1, also=["c2-d3 a5"]).also
    assert (rated.proven, rated.within) == ("win", 3)


@pytest.mark.parametrize("players", [3, 4])
def test_with_more_players_only_a_win_at_once_is_proven(players):
    seen = set()
    for position in tiny_positions(players, players, 25):
        analysis = analyse(position, level=2, also=["pass"])
        for rated in (*analysis.turns, *analysis.also):
            after = position.play(rated.turn)
            assert rated.proven == ("win" if after.winner else "loss" if wins(after.to_move, after, 1) else None)
            seen.add(rated.proven)
        assert (analysis.turns[0].proven == "win") == wins(position.to_move, position, 1)
    assert seen == {"win", "loss", None}
