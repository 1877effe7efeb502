import json
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from analysis.formats.games.game_file import game_from_dict
from analysis.game.game import Game
from analysis.game.position import Position
from analysis.matches.match import match
from analysis.review import turning
from analysis.review.turning import turning_points, weigh_turns
from analysis.solvers.defence.stopping import stopping_turn
from analysis.solvers.wins.forced import quick_loss
from analysis.toolbox.effort import Effort
from sisimizi.app.annotated_game.review import review
from tests.support.brute_games import tiny_positions, turns_of, wins

pytestmark = pytest.mark.slow
CASES = Path(__file__).parents[2] / "cases" / "missed-wins.jsonl"
MISSED = [
    (game_from_dict(case["game"]), int(number), key)
    for case in map(json.loads, CASES.read_text().splitlines())
    for number, key in case["missed"].items()
]


@pytest.mark.parametrize(("game", "number", "key"), MISSED, ids=[key for *_, key in MISSED])
def test_a_forced_win_that_was_thrown_away_is_found_and_one_that_was_played_is_not(game, number, key):
    position = game.positions[number - 1]
    (missed,) = weigh_turns(Game(position, (game.turns[number - 1],)), 2)
    assert stopping_turn(position.play(missed.missed_force)) is None
    assert (missed.best, missed.best_chance, turning_points([missed])) == (missed.missed_force, 1, (1,))
    (played,) = weigh_turns(Game(position, (key,)), 2)
    assert (played.missed_force, played.chance, played.loss, played.best) == (None, 1, 0, key)


@pytest.mark.parametrize(("players", "count"), [(2, 60), (3, 20)])
def test_all_that_is_called_proven_is_what_a_brute_force_finds(players, count):
    rng, seen = random.Random(0), Counter()
    for position in tiny_positions(players, players, count):
        turn = rng.choice(turns_of(position))
        (weighed,) = weigh_turns(Game(position, (turn,)), rng.choice((1, 2)))
        after, mover, rival = position.play(turn), position.to_move, position.play("pass").to_move
        could_win, is_threatened, is_duel = wins(mover, position, 1), wins(rival, after, 1), players == 2
        has_won = after.winner or (is_duel and wins(mover, after, 2))
        found = {
            "missed_win": weighed.missed_win,
            "missed_force": weighed.missed_force_turns == 2,
            "missed_defence": weighed.missed_defence,
            "threat": weighed.threat,
            "forced_threat": weighed.forced_threat_turns == 2,
        }
        truth = {
            "missed_win": could_win and not after.winner,
            "missed_force": is_duel and not could_win and wins(mover, position, 3) and not has_won,
            "missed_defence": is_threatened and not could_win and not wins(rival, position, 2),
            "threat": is_threatened,
            "forced_threat": is_duel and not is_threatened and wins(rival, after, 3),
        }
        assert {name: bool(value) for name, value in found.items()} == truth, (position.to_dict(), turn)
        seen.update(name for name, holds in truth.items() if holds)

        better = position.play(weighed.best)
        if turns := weighed.missed_force_turns:
            assert wins(mover, position.play(weighed.missed_force), 2 * turns - 2)
            assert not wins(mover, after, 2 * turns - 2)
        if turns := weighed.forced_threat_turns:
            assert wins(rival, after.play(weighed.forced_threat), 2 * turns - 2)
        assert weighed.chance == 1 or not has_won
        assert 0 <= weighed.low <= weighed.chance <= weighed.high <= 1
        assert weighed.low < weighed.high or not 0.01 < weighed.chance < 0.99 or weighed.chance == 0.5  # both shut in
        assert weighed.chance == 0 or not (is_threatened or truth["forced_threat"])
        assert weighed.chance < 1 or wins(mover, after, 2 * weighed.within - 2)
        assert weighed.chance > 0 or wins(rival, after, 2 * weighed.within - 1)
        assert weighed.best_chance < 1 or wins(mover, better, 2) or wins(mover, better, 6)
        assert weighed.best_chance == 0 or not wins(rival, better, 3 if is_duel else 1)
        assert weighed.best_chance > 0 or any(wins(rival, better, turns) for turns in (1, 3, 5, 7))
        assert not (truth["missed_defence"] and wins(rival, better, 1))
        assert weighed.loss >= 0 and position.play(weighed.best_line) and not weighed.force_unsettled
    assert seen.keys() >= (truth.keys() if players == 2 else {"missed_win", "threat"})


@pytest.mark.parametrize("number", [0, 10], ids=["a likely key", "an unlikely key"])
def test_a_win_in_three_is_found_whether_it_is_missed_or_played(number):
    case = json.loads(CASES.with_name("wins-in-three.jsonl").read_text().splitlines()[number])
    position = Position.from_dict(case["position"])
    missed, played = (review(Game(position, (turn,)), level=2) for turn in ("pass", case["key"]))
    assert (missed.turns[0].missed_force_turns, missed.turning_points) == (3, (1,))
    assert "which wins in 3" in " ".join(str(missed).split())
    assert (played.missed_forces, played.turns[0].chance, played.turns[0].within) == ((), 1, 3)
    assert "wins in 3 (proven)" in str(played)


def test_a_missed_win_is_named_without_idle_actions():
    position = Position.start("junior").play(
        "h2 e6 h3; h6 i5 h5 g5; c6 f4 e6-d5; e5 d3; g4 e6 d5-f5; j4 e7 g5-d4 h5-d6"
    )
    (turn,) = weigh_turns(Game(position, ("c2 f7",)), 2)
    for fewer in combinations(actions := turn.missed_force.split(), len(actions) - 1):
        assert quick_loss(position.play(" ".join(fewer)), turn.missed_force_turns - 1, Effort(0.5)) is None


def test_a_turn_that_misses_a_forced_win_and_allows_one_is_told_as_both():
    game, number, _ = MISSED[-1]
    result = review(Game(game.positions[number - 1], game.turns[number - 1 : number + 1]), level=1)
    missed, answer = result.turns
    assert (missed.chance, missed.within, answer.chance, answer.within) == (0, 2, 1, 2)
    assert f"and instead allowed a forced win in 2 with {missed.forced_threat} (proven)" in " ".join(
        str(result).split()
    )


def test_a_game_in_which_every_seat_has_passed_ends_with_equal_chances():
    *_, last = weigh_turns(Game(Position.start("starter"), ("c3 d3", "f3", "pass", "pass")), 2)
    assert last.chances == {"red": 0.5, "blue": 0.5}


def test_a_search_for_a_forced_win_that_runs_out_is_said_to_be_unsettled(monkeypatch):
    game, number, _ = MISSED[0]
    monkeypatch.setattr(turning, "FORCE_EFFORT", 1e-6)
    result = review(Game(game.positions[number - 1], (game.turns[number - 1],)), level=2)
    assert result.turns[0].force_unsettled and not result.missed_forces and not result.unproven
    assert "Whether a forced win was missed at turn 1" in str(result)


@pytest.mark.parametrize("players", [2, 3])
def test_a_turn_that_is_thrown_away_is_a_turning_point_and_each_better_turn_is_legal(players):
    (game,) = match([1] * players, "junior", games=1, rounds=2, jobs=1).games
    game = Game(game.start, (*game.turns[:-1], "pass"))
    turns = list(weigh_turns(game, 2))
    for position, turn in zip(game.positions, turns, strict=False):
        position.play(turn.best_line)
        assert turn.best_line[0] == turn.best and 0 <= turn.chance <= turn.best_chance <= 1
        assert turn.chances[turn.colour] == pytest.approx(turn.chance, abs=0.001)
        assert sum(turn.chances.values()) == pytest.approx(1, abs=0.001)
    assert turns[-1].loss > 0 and turns[-1].best != "pass"


def test_the_turning_points_are_every_proven_miss_and_the_five_costliest_other_turns():
    game, number, _ = MISSED[0]
    (missed,) = weigh_turns(Game(game.positions[number - 1], ("pass",)), 2)
    losses = (0.2, 0.05, 0.6, 0.3, 0.4, 0.5, 0.25)
    turns = [replace(missed, number=n, missed_force=None, chance=1 - loss) for n, loss in enumerate(losses, 1)]
    assert turning_points([*turns, replace(missed, number=8, chance=0.99)]) == (3, 4, 5, 6, 7, 8)
    assert turning_points(turns[:2]) == (1,)
    slips = [replace(turns[1], number=n, colour="blue", chance=1 - loss) for n, loss in ((8, 0.07), (9, 0.1))]
    assert turning_points([*turns, *slips]) == (3, 4, 5, 6, 7, 9), "each colour is told of its costliest turn"
