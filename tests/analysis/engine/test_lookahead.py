import random

import numpy as np
import pytest

from analysis.engine.lookahead.arena import NEW
from analysis.engine.lookahead.prospects import add_prospects
from analysis.engine.lookahead.search import ROOT
from analysis.engine.lookahead.tree import SearchTree
from analysis.engine.lookahead.vectors import UNITS
from analysis.engine.lookahead.weights import OF_A_COLOUR, OF_THE_GAME, SHIPPED, Weights, shipped_weights
from analysis.game.board import Board
from analysis.game.position import Position
from analysis.game.rules import Rules
from analysis.solvers.defence.stopping import win_in_one
from analysis.solvers.masks import board_graph, territory_bits
from analysis.solvers.turns.schedule import turns_to_build
from analysis.steiner.capped.trees import Resource, bounds
from tests.support.boards import AWKWARD
from tests.support.brute import random_board, random_position
from tests.support.playouts import random_game


def positions():
    rng = random.Random(0)
    yield from (random_game(seed).positions[-2] for seed in range(8))
    yield from (random_position(rng, AWKWARD.with_rules(anthills=anthills), 3, 12) for anthills in range(2, 8))
    yield from (random_position(rng, random_board(rng, 4, 5, 7), rng.choice((2, 3, 4)), 14) for _ in range(60))


@pytest.mark.slow
def test_the_route_table_finds_the_cost_that_the_solvers_table_finds():
    for position in positions():
        arena, board, cap = SearchTree(position, 0.001).arena, position.board, 10_000
        grid, price = arena.grid, np.minimum(arena.table.price[: len(board.cells)], cap + 1).astype(np.int64)
        goals = tuple(map(territory_bits, board.goals(position.players)))
        ours = arena.table.rows[len(grid.subsets) :][: len(goals)].min()
        assert min(ours, cap + 1) == cap - bounds(board_graph(board), goals, Resource(price, cap))[1][0].max()


@pytest.mark.slow
def test_every_draft_is_legal_and_every_route_can_be_built_in_the_turns_that_it_claims():
    drafts = wins = 0
    for start in positions():
        tree, reached = SearchTree(start, 0.01), [(ROOT, start)]
        tree.grow(0.01)
        for node, position in reached:
            reached += [(child, position.play(tree.turn(child, position))) for child in tree.children(node)]
            seat, turns = position.colours.index(position.to_move), tree.turns_needed(node, position.to_move)
            route = frozenset(position.board.cells[n] for n in np.flatnonzero(tree.arena.tree.on_route[node, seat]))
            assert turns > 20 or position.winner or turns == turns_to_build(position, route)
            assert tree.arena.tree.sides[node, seat]["ants_left"] == position.mover.ants_left
            assert sum(tree.chances(node)) == pytest.approx(1)
            if tree.is_over(node):
                assert position.winner or win_in_one(position)
                wins += 1
        drafts += len(reached)
    assert drafts > 500 and wins > 20


def test_a_wall_across_a_corridor_takes_two_ants_and_costs_a_crossing():
    board = Board("corridor", ("1112222",) * 2, frozenset({"a1", "a2", "g1", "g2"}), rules=Rules(anthills=2))
    tree = SearchTree(Position.parse("red: a1 g1", board=board), 0.001).arena.tree
    gaps = tree.gaps[ROOT, 0, : tree.sides[ROOT, 0]["gaps"]]
    middle = next(gap for gap in gaps if board.cells[gap["wall"][0]] == "d1")
    assert len(gaps) == 5 and middle["length"] == 2 and board.cells[middle["wall"][1]] in ("c2", "d2")
    assert 0 < middle["harm"][0] <= NEW and middle["harm"][1] > 3 * NEW


def test_it_drafts_a_crossing_that_only_takes_the_cell_from_a_rival():
    board = Board("lane", ("1112222", "1.....2"), frozenset({"a1", "a2", "g1", "g2"}), rules=Rules(anthills=2))
    position = Position.parse("blue: a1 b1 c1 e1 f1 g1; yellow: d1", board=board, players=3)
    tree = SearchTree(position, 0.01)
    tree.grow(0.01)
    assert "^d1" in [tree.turn(node, position) for node in tree.children(ROOT) if not tree.is_lost(node)]


@pytest.mark.parametrize("players", [3, 4])
def test_in_a_crowd_several_turns_are_followed_once_round_the_table(players):
    tree = SearchTree(Position.start("pocket", players), 0.02)
    tree.grow(0.02)

    def depth(node):
        return 1 + max(map(depth, tree.children(node)), default=0)

    depths = [depth(turn) for turn in tree.children(ROOT)]
    assert set(depths) <= {1, players + 1} and depths.count(players + 1) > 1


def test_a_seat_that_can_stop_the_next_ones_win_is_expected_to():
    parried, start = 0, Position.start("junior", 3)
    while not start.winner and start.round < 12:
        tree = SearchTree(start, 0.05)
        tree.grow(0.05)
        nodes = tree.arena.tree.nodes
        for turn in tree.children(ROOT):
            replies, next_seat = list(tree.children(turn)), (tree.seat + 2) % start.players
            if 0 < len(parries := [reply for reply in replies if not tree.is_lost(reply)]) < len(replies):
                most = max(nodes["first_look"][turn, next_seat], *nodes["outcomes"][parries, next_seat])
                assert nodes["outcomes"][turn, next_seat] <= most + 1e-9
                parried += 1
        start = start.play(tree.turn(tree.ranked()[0], start))
    assert parried > 3


@pytest.mark.parametrize("players", [3, 4])
def test_a_colours_prospects_do_not_depend_on_its_seat_or_its_rank(players):
    arena = SearchTree(Position.start("pocket", players).play(["c3 d3", "f6", "k9 j9 i9"]), 1e-6).arena
    look, colours = arena.look, arena.look.measures[OF_THE_GAME:].reshape(-1, OF_A_COLOUR)[:players]

    def prospects():
        look.outputs[:] = 0
        add_prospects(arena.network, look)
        return look.outputs[UNITS:][:players].tolist()

    before = prospects()
    look.seats[:], colours[:] = (look.seats[::-1] + 1) % players, colours[::-1].copy()
    assert prospects() == before[::-1] and len(set(before)) == players


def test_the_tree_makes_room_for_any_number_of_given_turns():
    start = Position.start("pocket")
    tree, cells = SearchTree(start, 1e-6), sorted(start.board.cells)[:100]
    nodes = [tree.add(ROOT, start.play(cell)) for cell in cells]
    assert [tree.turn(node, start) for node in nodes] == cells and tree.add(ROOT, start.play(cells[0])) == nodes[0]


def test_the_weights_are_saved_as_they_are_shipped(tmp_path):
    shipped_weights().save(tmp_path)
    assert (tmp_path / "habits.json").read_text() == (SHIPPED / "habits.json").read_text()
    assert all(map(np.array_equal, Weights.load(tmp_path).network, shipped_weights().network))
