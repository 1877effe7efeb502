"""What a turn is said to do, held against a count of every network on tiny boards."""

import random
from collections import Counter
from dataclasses import asdict, replace
from itertools import combinations

import pytest

from analysis.engine.effects import effects_of
from analysis.engine.sentences import sentence
from analysis.game.board import Board
from analysis.game.position import Position, seen_by
from analysis.game.rules import Rules
from tests.support.brute import under
from tests.support.brute_games import tiny_positions, turns_of, wins

# Two rows of five cells, with a site at each end of each. Any way across takes three ants.
PAIR = Board("pair", ("11122",) * 2, frozenset({"a1", "a2", "e1", "e2"}), rules=Rules(2, placements=1, moves=0))
WALL = under(Position.parse("red: c1 c2; blue: a1 e1", board=PAIR), moves=1)


def networks(position, colour):
    """Every set of cells that would win for the colour, whatever it takes to fill them."""
    board, side = position.board, position[colour]
    barred = (position.occupied & board.sites | position.stacks) - side.cells
    usable = [cell for cell in board.cells if cell not in barred]
    for size in range(len(usable) + 1):
        for cells in map(frozenset, combinations(usable, size)):
            hills = cells & board.sites
            is_goal = frozenset(map(board.territory.get, hills)) in board.goals(position.players)
            is_built = len(hills) == board.rules.anthills and (board.rules.moves or side.hills <= hills)
            if is_goal and is_built and hills <= board.reach([min(hills)], cells):
                yield cells


def way(position, colour):
    """The fewest crossings, and then the fewest new ants."""
    new = (cells - position[colour].cells - position.board.sites for cells in networks(position, colour))
    needs = ((len(cells & position.occupied), len(cells - position.occupied)) for cells in new)
    most = min(position.crossings_left(colour), position[colour].ants_left)
    return min((need for need in needs if need[0] <= most), default=None)


def counted_effects(before, after):
    mover = before.to_move
    rivals = [colour for colour in before.colours if colour != mover]
    old, new = ({colour: way(position, colour) for colour in before.colours} for position in (before, after))
    both = [colour for colour in (*rivals, mover) if old[colour] and new[colour]]
    more = {c: new[c][1] - old[c][1] for c in both if old[c][0] == new[c][0]}
    could, can = ([c for c in before.colours if wins(c, seen_by(p, c), 1)] for p in (before, after))
    return old == new, {
        "threatens": mover in can,
        "stops": tuple(c for c in rivals if c in could and c not in can),
        "allows": tuple(c for c in rivals if c in can),
        "saves": -more.pop(mover, 0),
        "costs": {colour: ants for colour, ants in more.items() if ants},
        "must_cross": tuple(c for c in both if new[c][0] > old[c][0]),
        "spares_crossing": tuple(c for c in both if new[c][0] < old[c][0] and c != mover),
        "shuts_in": tuple(c for c in (*rivals, mover) if old[c] and not new[c]),
        "opens": tuple(c for c in rivals if new[c] and not old[c]),
        "stays_shut_in": tuple(c for c in (*rivals, mover) if not new[c] and not old[c]),
    }


@pytest.mark.slow
def test_each_effect_is_what_counting_gives_and_no_change_is_claimed_only_where_there_is_none():
    rng, seen = random.Random(0), Counter()
    for position in (*tiny_positions(5, 2, 40), *tiny_positions(6, 3, 10), WALL, WALL):
        turns = [turn for turn in turns_of(position) if not position.play(turn).winner]
        for turn in rng.sample(turns, min(4, len(turns))):
            effects, (is_same, counted) = effects_of(position, turn), counted_effects(position, position.play(turn))
            assert {name: asdict(effects)[name] for name in counted} == counted, (position.to_dict(), turn)
            assert is_same or "nobody" not in sentence(effects, None, "en")
            assert "None" not in sentence(effects, None, "fr")
            seen.update(name for name, value in counted.items() if value)
    assert seen.keys() == counted.keys()


@pytest.mark.parametrize(
    ("text", "turn", "english"),
    [
        ("red: a1 b1 c1 e1", "d1", "Wins the game."),
        ("red: a1 b1 e1", "c1", "Threatens to win."),
        ("red: a2 e2", "b2", "Brings the network 1 ant nearer."),
        ("red: a1 c1 e1", "pass", "Makes nobody's way shorter or longer."),
        ("red: a1; blue: a2 b2 c2 e2", "e1", "Puts an anthill on e1, but leaves Blue a win in one turn."),
        ("red: a1; blue: a2 b2 c2 e2", "pass", "Leaves Blue a win in one turn."),
        ("red: a1; blue: a2 b1 c1 d1", "e1", "Stops Blue's win, costs Blue 1 ant and puts an anthill on e1."),
    ],
)
def test_sentences(text, turn, english):
    assert sentence(effects_of(Position.parse(text, board=PAIR), turn), None, "en") == english


def test_a_colour_is_told_that_its_ants_are_too_few():
    position = under(Position.parse("red: a1 e1; blue: a2 c1", board=PAIR), ants=3, crossings=0, moves=1)
    effects = effects_of(position, "b1")
    assert effects.short_of_ants == ("red",) and "Red itself too few ants to win" in sentence(effects, None, "en")
    assert effects_of(under(position, ants=4), "b1").short_of_ants == ()


def test_walls_are_told_as_crossings_and_as_shutting_in():
    position = Position.parse("red: c1; blue: a1 e1", board=PAIR)
    assert effects_of(position, "c2").must_cross == ("blue",)
    spent = replace(position, sides=(position["red"], replace(position["blue"], crossings_used=1)))
    effects = effects_of(spent, "c2")
    assert (effects.shuts_in, effects.must_cross) == (("blue",), ())
    assert sentence(effects, None, "fr").startswith("Enferme Bleu")
