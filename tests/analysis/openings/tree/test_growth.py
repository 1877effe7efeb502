import pytest

from analysis.game.position import Position
from analysis.openings.tree.graph import Graph, Played
from analysis.openings.tree.keys import Frame
from analysis.openings.tree.proposals import Search, propose
from tests.support.worlds import World

pytestmark = pytest.mark.slow


def test_the_games_are_as_many_as_asked_and_go_where_the_choice_is_real():
    world = World(0, 0, first_turns=6)
    world.grown(0)
    good, alike, *bad = world.graph.nodes[Frame(world.start).key].choices
    world.truth |= {good: 0.6, alike: 0.6} | dict.fromkeys(bad, 0.2)
    tree = world.grown(600)
    games = {Frame(world.start).after(turn.turn).key: turn.games for turn in tree.turns}
    assert sum(isinstance(fact, Played) for fact in world.facts) == tree.games == 600
    assert games[good] + games[alike] > 3 * sum(games[key] for key in bad) and max(games[key] for key in bad) < 30
    assert world.worth(tree.turns[0]) == 0.6


def test_the_main_lines_are_filled_to_three_rounds_of_three_choices_and_ship_unchanged():
    world = World(1, 0.1)
    world.grown(100)
    list(world.grower.fill_main_lines(world.start))
    tree = world.tree
    for turn in tree.turns[:3]:
        assert len(turn.line) >= 6 and all(len(tree.after(turn.line[:depth]).turns) >= 3 for depth in range(1, 6))
    text = world.graph.to_text(world.start, 2)
    world.graph = Graph.from_text(text, world.start, 2)
    assert world.tree.turns == tree.turns
    assert not Graph.from_text(text, world.start, 3).nodes and not Graph.from_text(text, Position.start(), 2).nodes


def test_the_engine_proposes_other_anthills_first_and_other_ants_only_if_they_may_matter():
    frame = Frame(Position.start("starter").play("c3 d3"))

    def proposed(known, earlier, by_anthill):
        choices = propose(Search(frame.position, 2, "0", known, earlier, by_anthill))
        return list({choice.after: frame.played(choice.turn) for choice in choices}.values())

    first = proposed((), 0, False)
    assert len({frame.sites(turn) for turn in first}) >= 3
    for by_anthill, variations in ((False, 2), (True, 0)):
        later = [turn for turn in proposed(tuple(first), 2, by_anthill) if turn not in first]
        assert [frame.sites(turn) for turn in later].count(frame.sites(first[0])) == variations < len(later)
