"""Three other statements of what one turn can do, each against the rules engine's own walk through all actions."""

import random

import pytest

from analysis.game.cells import in_order
from analysis.game.position import Position
from analysis.solvers.defence.legal_turns import Change, LegalTurns
from analysis.solvers.defence.model import TurnModel
from tests.support.boards import TINY
from tests.support.brute import sides_after_a_turn, small_board, small_position, under
from tests.support.brute_duels import afters, fills


def outcome(position, side):
    return Change(side.cells - position.mover.cells, position.mover.cells - side.cells)


def legal_changes(position):
    return {outcome(position, side) for side in sides_after_a_turn(position, {position.mover})}


def crowded(seed):
    rng = random.Random(seed)
    return small_position(rng, small_board(rng), players=rng.choice((2, 3)), own=0.25, foreign=0.5)


def offered(position):
    legal = LegalTurns(position)
    changes = {Change(frozenset([cell])) for cell in legal.crossable}
    for filled in fills(position):
        if filled <= legal.free:
            changes.update(legal.changes(filled, in_order(position.mover.cells)))
    assert all(outcome(position, position.play_alone(legal.turn(change)).mover) == change for change in changes)
    return changes


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_search_and_the_brute_force_know_just_the_legal_turns(seed):
    position = crowded(seed)
    if seed % 2:
        most = max(len(side.ants | side.over) for side in position.sides)
        position = under(position, ants=max(most, 1))
    legal = legal_changes(position)
    assert offered(position) == legal
    played = (after[position.to_move] for filled in fills(position) for after in afters(position, filled))
    assert {outcome(position, side) for side in played} == legal


def test_the_first_round_has_its_own_allowance():
    position = Position.start(TINY).play("a1 b1 a2")
    legal, ants = LegalTurns(position), in_order(LegalTurns(position).free - TINY.sites)
    assert legal.can_fill(frozenset(ants[:4])) and not legal.can_fill(frozenset(ants[:5])) and not legal.crossable
    assert not legal.can_fill(frozenset(["c1", "e1"]))


def test_a_turn_that_must_move_an_anthill_is_not_offered_without_one():
    legal = LegalTurns(Position.parse("board: pocket; red: c4 d4"))
    assert list(legal.changes(frozenset(["a2"]), ["d4"])) == []
    assert list(legal.changes(frozenset(["a2"]), ["c4", "d4"])) == [Change(frozenset(["a2"]), frozenset(["c4"]))]


@pytest.mark.parametrize("seed", range(4))
def test_cp_sat_knows_just_the_legal_turns(seed):
    position = crowded(seed)
    legal = sorted(legal_changes(position), key=lambda change: tuple(map(in_order, change)))
    for kept in [None, legal[-1], *random.Random(seed).sample(legal, 2)]:
        model = TurnModel(position)
        model.differ_from(change for change in legal if change != kept)
        assert model.change(10) == kept
