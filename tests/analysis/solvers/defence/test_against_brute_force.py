"""Whether there is a defence or a key, and whether its answer is the only one: searches, proofs and brute force agree.

Most cases cut the rulebook's three placements and three moves down, which keeps the brute force quick and lets a few
cells be too many to block.
"""

import random

import pytest

from analysis.errors import RefereeError
from analysis.game.board import Board
from analysis.game.notation import PASS
from analysis.game.position import Position
from analysis.game.rules import Rules
from analysis.solvers.defence import forcing
from analysis.solvers.defence.forcing import Keys
from analysis.solvers.defence.judging import refutation
from analysis.solvers.defence.proof import prove_key
from analysis.solvers.defence.stopping import Stops, win_in_one
from analysis.toolbox.effort import Effort
from tests.support.brute import random_board, random_position, under
from tests.support.brute_duels import afters, agreed_answer, can_win, crossing_in_hand, small_duel, small_race

EVERY_OUTCOME = {(False, None), (True, False), (True, True)}


def cut_down(position, placements=1, moves=1):
    return under(position, placements=placements, moves=moves)


def race(seed):
    return cut_down(small_race(random.Random(seed)))


def outcomes(positions, kind):
    open_games = [position for position in positions if not can_win(position)]
    cases = [position for position in open_games if kind == "force" or can_win(position.play(PASS))]
    return {(feat.possible, feat.unique) for feat in (agreed_answer(position, kind) for position in cases)}


def duels(seeds, turn=(1, 1), **options):
    return [cut_down(small_duel(random.Random(seed), free=(1, 4), **options), *turn) for seed in seeds]


@pytest.mark.slow
@pytest.mark.parametrize(("placements", "moves", "players"), [(3, 3, 2), (1, 1, 2), (2, 1, 3), (2, 2, 4)])
def test_stops(placements, moves, players):
    assert (
        outcomes(duels(range(30), (placements, moves), attacker_moves=False, players=players), "stop") == EVERY_OUTCOME
    )


def drawn_games(seeds, players, columns=4):
    rngs = map(random.Random, seeds)
    return [random_position(rng, random_board(rng, 3, columns, most_anthills=3), players) for rng in rngs]


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3])
def test_stops_under_random_rules(players):
    assert outcomes(drawn_games(range(120), players), "stop") == EVERY_OUTCOME


@pytest.mark.slow
def test_keys_under_random_rules():
    assert outcomes(drawn_games(range(40), 2, columns=3), "force") == EVERY_OUTCOME


def first_rounds(seeds):
    """Only two anthills can be joined in two turns. Half of these first turns are larger than the later ones."""
    for rng in map(random.Random, seeds):
        start = Position.start(random_board(rng, 2, rng.choice((3, 4)), most_anthills=2))
        position = under(start, placements=rng.choice((1, 1, 2)), moves=min(1, start.rules.moves))
        yield position.play(rng.choice(position.board.cells)) if rng.random() < 0.5 else position


@pytest.mark.slow
def test_keys_in_the_first_round():
    assert outcomes(first_rounds(range(30)), "force") == EVERY_OUTCOME


def two_rows(sites, first_round=(2, 1, 1, 1), **rules):
    rules = Rules(anthills=2, placements=1, first_round=first_round, **rules)
    return Position.start(Board("two rows", ("112", "112"), frozenset(sites.split()), rules=rules))


def test_a_first_turn_that_is_larger_than_later_ones_can_be_a_key():
    assert agreed_answer(two_rows("a1 c1 a2 c2", ants=1, moves=0), "force").possible
    assert agreed_answer(two_rows("c1 a2 b2 c2", moves=1, crossings=0), "force").unique is False


def test_cp_sat_objects_to_cuts_that_forget_the_larger_first_turn(monkeypatch):
    monkeypatch.setattr(forcing, "Stops", lambda *given, first_round=False, **more: Stops(*given, **more))
    with pytest.raises(RefereeError, match="CP-SAT finds a win"):
        prove_key(two_rows("c1 a2 b2 c2", moves=1, crossings=0), Effort())


@pytest.mark.slow
def test_stops_in_races():
    races = [race(seed) for seed in (*range(20), 154, 251, 353, 597, 602, 645, 720)]
    assert outcomes(races, "stop") == EVERY_OUTCOME


@pytest.mark.slow
def test_keys():
    assert outcomes(duels((12, 23, 24, 29, 36, 60, 73, 82, 95, 121), attacker_moves=True), "force") == EVERY_OUTCOME


@pytest.mark.slow
def test_keys_in_races():
    assert outcomes([race(seed) for seed in (0, 2, 12, 16)], "force") == EVERY_OUTCOME


@pytest.mark.slow
def test_keys_where_only_late_cuts_rule_turns_out():
    positions = [crossing_in_hand(random.Random(seed)) for seed in (156, 1156, 1174, 1230, 1251, 1372, 1705)]
    for position in positions:
        keys = Keys(position, Effort())
        if key := keys.find():
            keys.only(key)
        assert any(late.reply.freed for late in keys.late_cuts)
    assert outcomes(positions, "force") == EVERY_OUTCOME


def test_keys_with_the_full_allowance():
    assert outcomes(duels((2022, 2024), (3, 3), attacker_moves=True), "force") >= {(True, True)}


def test_the_one_defence_may_be_a_crossing_that_pins_the_spare_ant():
    position = race(653)
    feat = agreed_answer(position, "stop")
    assert feat.unique and feat.turn == "^f3" and "f3-" in win_in_one(position, "blue")


def test_a_defence_fails_if_it_frees_the_wrong_cell():
    position = race(1)
    feat = agreed_answer(position, "stop")
    assert feat.unique and {can_win(after) for after in afters(position, frozenset(feat.answer))} == {True, False}


@pytest.mark.parametrize("seed", [142, 172])
def test_a_key_must_not_let_the_opponent_win_first(seed):
    position = race(seed)
    assert agreed_answer(position, "force").possible
    assert position.play([PASS, refutation(position, PASS)]).winner == "blue"
