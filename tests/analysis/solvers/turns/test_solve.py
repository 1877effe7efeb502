import random
from collections import Counter
from dataclasses import replace

import pytest

from analysis.errors import InputError, LimitReached
from analysis.game.position import Position
from analysis.game.referee import check
from analysis.solvers.turns.model import WinModel
from analysis.solvers.turns.schedule import turns_to_build
from analysis.solvers.turns.search import Search
from analysis.solvers.turns.solve import fewest_turns, solve
from analysis.steiner.capped import trees
from tests.support.brute import brute_solve, random_board, random_position, small_board, small_position, under
from tests.support.known import CASES, case_position


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "turns" in case])
def test_the_known_cases(name):
    case, position = CASES[name], case_position(name)
    solution = solve(position)
    assert solution.turns == case["turns"]
    if "unique" in case:
        assert solution.unique == case["unique"]
    if "answer" in case:
        assert set(solution.answer) == set(case["answer"])
    for line in filter(None, (solution.line, case.get("line"))):
        verdict = check(position, line)
        assert (verdict.wins, verdict.turns) == (True, case["turns"])


def agree_with_brute_force(position):
    """Gives what the position has put to the test."""
    turns, answers = brute_solve(position)
    for method in ("table", "cpsat"):
        solution = solve(position, others=1000, method=method)
        found = [frozenset(answer) for answer in (solution.answer, *solution.others)] if solution.turns else []
        assert (solution.turns, Counter(found)) == (turns, Counter(answers)), (method, position.to_dict())
        assert solution.unique == (len(answers) == 1 if turns else None)
    if turns is None:
        assert fewest_turns(position) is None
        return {"never"}
    assert fewest_turns(position).turns == turns
    end, mover = position.play_alone(solution.line).mover, position.mover
    features = {
        "unique": solution.unique,
        "several answers": not solution.unique,
        "several turns": turns > 1,
        "crossing": end.crossings_used > mover.crossings_used,
        "moved anthill": mover.hills - end.hills,
        "moved ant": mover.ants - end.ants,
        "covered ant": mover.ants & position.stacks,
        "empty supply": not end.ants_left,
    }
    return {name for name, present in features.items() if present}


@pytest.mark.slow
def test_turns_and_all_answers_agree_with_brute_force():
    seen = set()
    for seed in range(5, 16):
        rng = random.Random(seed)
        position = small_position(rng, small_board(rng, 4, 5, 10), 2 + seed % 3, hills=(6, 7), foreign=0.45)
        seen |= agree_with_brute_force(position)
    assert seen >= {"unique", "several answers", "several turns", "crossing", "moved anthill", "covered ant", "never"}


@pytest.mark.slow
def test_a_short_supply_agrees_with_brute_force():
    seen = set()
    for seed in range(100, 115):
        rng = random.Random(seed)
        position = small_position(rng, small_board(rng, 4, 4, 9), 2 + seed % 3, hills=(6, 7), own=0.4, foreign=0.15)
        most = max(len(side.ants | side.over) for side in position.sides)
        seen |= agree_with_brute_force(under(position, ants=max(1, most + seed % 2)))
    assert seen >= {"empty supply", "moved ant", "never"}


@pytest.mark.slow
def test_random_rules_on_tiny_boards_agree_with_brute_force():
    seen, rules = set(), set()
    for seed in range(60):
        rng = random.Random(seed)
        position = random_position(rng, random_board(rng, 3, 3 + (seed % 4 == 0)), 2 + seed % 3)
        seen |= agree_with_brute_force(position)
        rules.add(position.rules)
    assert seen >= {"unique", "several turns", "crossing", "moved anthill", "moved ant", "empty supply", "never"}
    assert {r.moves for r in rules} == {0, 1, 2, 3} and {r.crossings for r in rules} == {None, 0, 1, 3}


def test_a_network_is_dealt_in_as_few_turns_as_the_search_needs():
    for seed in range(120):
        rng = random.Random(seed)
        position = random_position(rng, random_board(rng, 4, 5), 2 + seed % 3)
        if win := fewest_turns(position):
            assert turns_to_build(position, win.network) == win.turns, position.to_dict()


@pytest.mark.parametrize("method", ["auto", "table"])
def test_the_table_obeys_the_effort(method):
    with pytest.raises(LimitReached, match="used up its effort"):
        solve(case_position("pocket-2"), method=method, effort=1e-7)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_pruning_keeps_every_answer(seed):
    rng = random.Random(seed)
    position = small_position(rng, small_board(rng, 6, 7, 12), 2 + seed % 3, own=0.2, foreign=0.35)
    if (win := fewest_turns(position)) is None:
        assert WinModel(position, 25).network(60) is None
        return
    search = Search(position, win.turns)
    assert search.cells() <= search.candidates()
    for avoided in [(), *([cell] for cell in win.answer[:3])]:
        networks = [search.network(avoided)]
        for cells in (search.cells(), None):
            model = WinModel(position, win.turns, cells)
            model.avoid(avoided)
            networks.append(model.network(60, smallest=True))
        assert len({network and len(network - position.mover.cells) for network in networks}) == 1


@pytest.mark.parametrize("colour", ["red", "blue", "yellow", "purple"])
def test_round_one_by_both_methods(colour):
    position = replace(Position.start(small_board(random.Random(3), 5, 6, 9), 4), to_move=colour)
    table, cpsat = (solve(position, method=method) for method in ("table", "cpsat"))
    assert (table.turns, table.unique, len(table.answer)) == (cpsat.turns, cpsat.unique, len(cpsat.answer))
    assert table.turns == 7  # one anthill a turn


@pytest.mark.parametrize("seed", range(12))
def test_no_number_of_turns_that_is_skipped_holds_a_win(seed):
    rng = random.Random(seed)
    position = small_position(rng, small_board(rng, 9, 12, 12), 2 + seed % 3, own=0.05 * (seed % 4), foreign=0.25)
    first = next((turns for turns in range(1, 26) if Search(position, turns).exists()), None)
    assert solve(position).turns == first


def test_what_the_table_cannot_hold_goes_to_cpsat(monkeypatch):
    position = case_position("pocket-212-2-gap-e11")
    expected = solve(position)
    monkeypatch.setattr(trees, "MOST_LABELS", 0)
    found = solve(position)
    assert (found.turns, found.unique, len(found.answer)) == (expected.turns, expected.unique, len(expected.answer))
    with pytest.raises(LimitReached, match="out of memory"):
        solve(position, method="table")


@pytest.mark.slow
def test_running_out_of_effort_claims_nothing():
    with pytest.raises(LimitReached, match=r"Not proven.*No line wins in fewer than"):
        solve(case_position("pocket-2"), method="cpsat", effort=1e-4)


def test_a_finished_game():
    position = case_position("pocket-2")
    won = position.play_alone(solve(position).line)
    assert (solve(won).turns, solve(won).line) == (0, ())
    assert solve(replace(won, to_move="blue")).turns is None


@pytest.mark.parametrize(
    "options", [{"method": "guess"}, {"others": -1}, {"others": "3"}, {"effort": 0}, {"effort": "9"}]
)
def test_bad_options(options):
    with pytest.raises(InputError):
        solve(case_position("pocket-2"), **options)


def test_a_text_is_no_position():
    with pytest.raises(InputError, match=r"Position\.load"):
        solve("game.toml")
