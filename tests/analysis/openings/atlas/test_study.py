import random
from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest

from analysis.errors import InputError
from analysis.game.position import Position, Side, with_side
from analysis.game.referee import check
from analysis.game.symmetry import symmetries
from analysis.openings.atlas import survey
from analysis.openings.atlas.continuations import continuations
from analysis.openings.atlas.study import openings
from analysis.solvers.fewest_ants import connect
from analysis.solvers.turns.solve import fewest_turns
from tests.support.boards import AWKWARD, TINY
from tests.support.brute import random_board, random_position, small_board, small_position
from tests.support.subsets import WALLED, Subsets, placements


def least(numbers):
    return min((number for number in numbers if number is not None), default=None)


def studies():
    rng = random.Random(3)
    yield from (openings(TINY, 3), openings(WALLED, 4))
    for players in (2, 3, 4) * 4:
        yield continuations(small_position(rng, small_board(rng, 5, 5, 12), players, hills=(0, 5), foreign=0.15))
    for players in (2, 3, 4) * 3:
        board = random_board(rng)
        yield from (openings(board, players), continuations(random_position(rng, board, players, 4)))


@pytest.mark.slow
def test_the_histogram_and_all_values_agree_with_brute_force():
    for study in studies():
        subsets = {hills: Subsets(study.position, hills) for hills in placements(study.position)}
        costs = {hills: ants for hills, sets in subsets.items() if (ants := sets.fewest()) is not None}
        assert (study.placements, study.unconnected) == (len(subsets), len(subsets) - len(costs))
        assert study.histogram == Counter(costs.values())

        def value(wanted, costs=costs, study=study):
            ants = [cost for hills, cost in costs.items() if wanted({*hills, *map(study.board.territory.get, hills)})]
            return least(ants), ants.count(study.ants), pytest.approx(mean(ants)) if ants else None

        for key, found in (study.sites() | study.territories()).items():
            assert found == value(lambda used, key=key: key in used)
        for goal, found in study.goals().items():
            assert found == value(set(goal).issubset)
        for cell, found in study.cells().items():
            through = [sets.fewest(through=cell) for sets in subsets.values()]
            assert found == (least(through), through.count(study.ants) if costs else 0)


@pytest.mark.slow
@pytest.mark.parametrize(("board", "players"), [(TINY, 4), (WALLED, 4), ("pocket", 2)])
def test_the_best_networks_hold_each_placement_once_with_its_mirror_images(board, players):
    study = openings(board, players)
    plans, maps = study.best(120), symmetries(study.board, players)
    images = [{frozenset(image[site] for site in plan.hills) for image in maps} for plan in plans]
    assert [plan.copies for plan in plans] == list(map(len, images))
    assert len(set().union(*images)) == sum(plan.copies for plan in plans)
    costs = [plan.ants for plan in plans for _ in range(plan.copies)]
    assert costs == sorted(Counter(study.histogram).elements())[: len(costs)]
    assert len(plans) == 120 or len(costs) == study.placements - study.unconnected


def assert_builds(plan):
    verdict = check(plan.position, plan.line)
    assert (verdict.wins, verdict.turns) == (True, plan.turns)
    assert set(verdict.filled) == {*plan.hills, *plan.cells} - plan.position.mover.hills


@pytest.mark.parametrize("board", ["pocket", AWKWARD])
def test_each_first_turn_opens_on_its_site_and_begins_the_best_plan_there(board):
    study = openings(board, 4)
    plans, sites = study.first_turns("yellow"), study.sites()
    assert plans.keys() == study.board.sites
    assert [plan.ants for plan in plans.values()] == sorted(value.ants for value in sites.values())
    for site, plan in plans.items():
        assert_builds(plan)
        first = plan.line[0].split()
        assert (first[0], len(first), plan.ants) == (site, 5, sites[site].ants)


def test_the_fewest_turns_are_those_of_the_solver():
    turns = openings(AWKWARD).turns()
    assert [len(seats) for seats in turns.values()] == [2, 3, 4]
    for players, colour in [(2, "red"), (2, "blue"), (4, "red"), (4, "purple")]:
        assert turns[players][colour] == fewest_turns(replace(Position.start(AWKWARD, players), to_move=colour)).turns
    assert turns[2]["red"] > turns[2]["blue"]


@pytest.mark.slow
def test_under_any_rules_the_lines_win_in_the_solvers_fewest_turns():
    rng, lengths = random.Random(6), set()
    for players in (2, 3, 4) * 8:
        study = openings(random_board(rng), players)
        for colour, turns in study.turns()[players].items():
            win = fewest_turns(replace(study.position, to_move=colour))
            assert turns == (win.turns if win else None)
            lengths.add(turns)
        later = continuations(random_position(rng, study.board, players))
        for plan in (*study.first_turns().values(), *later.best(2)):
            assert plan.line or plan.ants > plan.position.mover.ants_left
            assert not plan.line or check(plan.position, plan.line).wins
        assert f"of {study.board.rules.anthills} anthills" in study.summary(top=1)
    assert len(lengths) > 3


@pytest.mark.slow
def test_continuations_agree_with_connect_and_price_the_others_pieces():
    rng, prices = random.Random(4), set()
    for players in (2, 3, 4) * 12:
        position = small_position(rng, small_board(rng, 5, 6, 11), players, hills=(2, 7), foreign=0.25)
        study = continuations(position)
        assert study.ants == connect(position).ants
        for plan in study.best(3):
            assert_builds(plan)
        mover, alone = position.mover, Position.start(position.board, players)
        alone = replace(alone, round=2, to_move=position.to_move)
        assert (
            study.ants_alone
            == connect(with_side(alone, alone.to_move, Side(mover.hills, mover.ants | mover.over))).ants
        )
        prices.add(study.cost_of_others)
    assert prices >= {None, 0, 1}


def test_the_cost_is_laid_on_the_colour_that_is_in_the_way():
    position = Position.parse("board: pocket; players: 3; red: g3 c4 a6 k7 h8 j10 g11; blue: a4 b5 b6; yellow: m1")
    study = continuations(position)
    assert (study.ants, study.ants_alone, study.cost_of_others) == (17, 13, 4)
    assert study.ants_without == {"blue": 13, "yellow": 17}
    assert "without blue's: 13 ants, so they have cost 4" in str(study)


def test_a_line_moves_idle_ants_when_the_supply_is_spent():
    board = openings("standard").board
    idle = [cell for cell in board.cells if cell not in board.sites][:60]
    plan = continuations(Position(board, (Side(ants=frozenset(idle)), Side()))).best(1)[0]
    assert_builds(plan)
    assert all("-" in action for turn in plan.line for action in turn.split() if action not in plan.hills)


def test_too_many_ties_leave_a_cells_uses_unknown(monkeypatch):
    monkeypatch.setattr(survey, "MOST_BEST_PLACEMENTS", 1)
    assert {value.uses for value in openings("pocket").cells().values()} == {None}


def test_a_plan_of_ones_own_is_read_as_people_type_it():
    plan = openings("pocket").plan("K7, G3; c4 a6 h8 j10 g11")
    assert_builds(plan)
    assert (plan.ants, plan.line[0].split()[0]) == (13, "k7")


@pytest.mark.parametrize(
    ("hills", "cause"),
    [
        ("g3 c4 a6 k7 h8 j10 g12", "no site on g12"),
        ("g3 c4 a6 k7 h8 j10", "7 sites in 7 different"),
        ("g3 c4 a6 c7 h8 j10 g11", "7 sites in 7 different"),
        ("g3 c4 a6 k7 h8 j4 g11", "no goal with 2 players"),
        ("g3 a2 a6 k7 h8 j10 g11", "Add c4"),
        ("g3 c4 a6 k7 e6 j10 g11", "stands on e6"),
        ("g3 c4 a6 k7 h8 j13 g11", "No ants can join"),
        (None, "no site on none"),
    ],
)
def test_a_plan_that_cannot_be_is_refused_with_its_cause(hills, cause):
    with pytest.raises(InputError, match=cause):
        continuations(Position.parse("board: pocket; red: c4; blue: e6 i12 j12 i13 k13")).plan(hills)


def test_a_finished_game_has_no_continuations():
    plan = openings(TINY).best(1)[0]
    with pytest.raises(InputError, match="red has won"):
        continuations(plan.position.play_alone(plan.line))
