import random
from dataclasses import replace
from itertools import product

import networkx as nx
import numpy as np
import pytest

from analysis.errors import InputError
from analysis.game.board import Board
from analysis.game.cells import cell_name
from analysis.game.position import Position
from analysis.game.rules import Rules
from analysis.openings.atlas import kernels
from analysis.openings.atlas.networks import cells_of_networks
from analysis.openings.atlas.study import openings
from analysis.openings.atlas.terrain import Terrain
from analysis.openings.atlas.valuation import value_placements
from analysis.solvers.sites import connect_sites
from analysis.steiner.plain.tree import steiner_tree
from tests.support.boards import AWKWARD, TINY
from tests.support.brute import random_board, random_position, small_board, small_position
from tests.support.subsets import WALLED, Subsets, placements


def sample(board, players, count):
    rng = random.Random(players)
    return [[rng.choice(board.sites_of[t]) for t in sorted(rng.choice(board.goals(players)))] for _ in range(count)]


def assert_exact(position):
    atlas = value_placements(Terrain.of(position))
    expected = {hills: Subsets(position, hills).fewest() for hills in placements(position)}
    assert {hills: atlas.of(hills) for hills in expected} == expected
    assert dict(atlas.cheapest_first()) | dict.fromkeys(atlas.unconnected()) == expected
    return set(expected.values())


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_all_of_a_small_board_agrees_with_brute_force(players):
    assert len(assert_exact(Position.start(TINY, players))) > 1


@pytest.mark.slow
def test_placements_that_cannot_be_joined_are_told_from_those_that_can():
    assert assert_exact(Position.start(WALLED, 4)) > {None}


@pytest.mark.slow
def test_positions_agree_with_brute_force():
    rng, seen = random.Random(1), set()
    for players in (2, 3, 4) * 10:
        seen |= assert_exact(small_position(rng, small_board(rng, 5, 6, 14), players, hills=(0, 6), foreign=0.2))
    assert seen >= {None, 1, 2, 3, 4}


@pytest.mark.slow
def test_any_number_of_anthills_and_any_goals_agree_with_brute_force():
    rng, anthills = random.Random(2), set()
    for players in (2, 3, 4) * 10:
        board = random_board(rng, 4, 4, most_anthills=7)
        assert_exact(Position.start(board, players))
        assert_exact(random_position(rng, board, players))
        anthills.add(board.rules.anthills)
    assert anthills == set(range(2, 8))


@pytest.mark.slow
@pytest.mark.parametrize("anthills", [2, 3, 4, 5, 6])
def test_with_fewer_anthills_a_sample_of_a_large_board_agrees_with_single_solves(anthills):
    board = replace(Board.load("pocket"), rules=Rules(anthills=anthills))
    atlas, chosen = value_placements(Terrain(board, 2)), sample(board, 2, 60)
    assert [atlas.of(hills) for hills in chosen] == [connect_sites(board, hills).cost for hills in chosen]


@pytest.mark.slow
def test_all_of_an_owners_board_agrees_with_single_solves():
    atlas = value_placements(Terrain(AWKWARD, 2))
    costs = dict(atlas.cheapest_first())
    assert costs == {hills: connect_sites(AWKWARD, hills).cost for hills in placements(Position.start(AWKWARD))}


@pytest.mark.slow
@pytest.mark.parametrize("board", [Board.load("standard"), Board.load("pocket"), AWKWARD], ids=lambda b: b.name)
def test_a_seeded_sample_agrees_with_single_solves_and_with_cpsat(board):
    atlas, chosen = value_placements(Terrain(board, 4)), sample(board, 4, 100)
    assert [atlas.of(hills) for hills in chosen] == [connect_sites(board, hills).cost for hills in chosen]
    for hills in sorted(chosen, key=atlas.of)[:3]:
        # CP-SAT is slow on a whole board, so the subset table first drops the cells that are too dear.
        graph = nx.Graph(board.graph.subgraph([*hills, *cells_of_networks(atlas.terrain, hills, atlas.of(hills))]))
        assert steiner_tree(graph, [[hill] for hill in hills], method="cpsat").cost == atlas.of(hills) + 7


def test_a_seeded_sample_agrees_with_cpsat_unaided():
    board = small_board(random.Random(5), 7, 7, 14)
    atlas, chosen = value_placements(Terrain(board, 4)), sample(board, 4, 6)
    assert [atlas.of(hills) for hills in chosen] == [connect_sites(board, h, method="cpsat").cost for h in chosen]


@pytest.mark.slow
def test_the_standard_board_has_the_placements_of_its_goals():
    assert [openings("standard", players).placements for players in (2, 3, 4)] == [2 * 4**7, 6 * 4**7, 36 * 4**7]


def grid_board(side, sites):
    """Nine square territories, with `sites(row, column)` saying which cells of each are sites."""
    lines = range(3 * side)
    grid = tuple("".join(str(3 * (row // side) + column // side + 1) for column in lines) for row in lines)
    chosen = frozenset(cell_name(r + 1, c + 1) for r, c in product(lines, lines) if sites(r % side, c % side))
    return Board("large", grid, chosen, TINY.centre, TINY.diagonals)


@pytest.mark.slow
def test_costs_beyond_a_byte_are_exact():
    board = grid_board(24, lambda row, column: row == column and row in (1, 22))
    atlas, chosen = value_placements(Terrain(board, 2)), sample(board, 2, 8)
    assert min(atlas.histogram) < 127 < max(atlas.histogram)
    assert sum(atlas.histogram.values()) == 2 * 2**7
    assert [atlas.of(hills) for hills in chosen] == [connect_sites(board, hills).cost for hills in chosen]


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (grid_board(9, lambda row, column: row % 3 == column % 3 == 1), "172,186,884 placements"),
        (grid_board(30, lambda row, column: row == column and row % 6 == 1), "needs a table"),
    ],
)
def test_a_board_that_is_too_large_is_refused_before_any_work(board, cause, monkeypatch):
    monkeypatch.setattr(np, "full", None)
    with pytest.raises(InputError, match=cause):
        openings(board, 4)


def test_an_interrupt_leaves_nothing_in_the_cache(run, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setenv("SISIMIZI_CACHE", str(tmp_path))
    monkeypatch.setattr(kernels, "join", interrupt)
    assert run("openings", "--board", "pocket")[:2] == (130, "")
    assert not list(tmp_path.iterdir())
