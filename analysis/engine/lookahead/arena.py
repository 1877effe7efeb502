"""The search's own compact state: a tree of positions, each with every colour's route, in flat arrays.

A cell is one byte. Bit `seat` says that the seat has a piece there, and bit `COVERED + seat` that an ant lies on it.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from analysis.engine.lookahead.table import Grid, Table, aligned, grid_of, new_table
from analysis.engine.lookahead.vectors import UNITS
from analysis.engine.lookahead.weights import LAYERS, MARKS, MEASURES, OF_A_COLOUR, OF_THE_GAME, WIDE, Network, Weights
from analysis.game.board import RULEBOOK_TERRITORIES
from analysis.game.position import Position
from analysis.game.rules import COLOURS
from analysis.toolbox.compiled import compiled_in_place

SEATS = COVERED = len(COLOURS)
UNDECIDED = SEATS  # the outcome after each seat's win
NONE = -1
NEW = 12  # the price of a new piece
LONGEST_WALL = 6
MOST_PATHS = 16  # a network of seven anthills has at most thirteen
_SLOTS = 24
_MODULUS = 2**31 - 1


def _record(whole_numbers: str, *others: tuple[object, ...]) -> np.dtype:
    return np.dtype([*((name, np.int32) for name in whole_numbers.split()), *others], align=True)


RULES = _record("players placements moves anthills", ("first_round", np.int32, SEATS))
NODE = _record(
    "parent child sibling tries visits mover round winner",
    ("first_look", np.float64, SEATS + 1),  # the chance of each outcome, before any search
    ("outcomes", np.float64, SEATS + 1),
)
# `stale` is how many surveys the route needs. A new one takes two, since its prices depend on the route before.
SIDE = _record(
    "ants_left hills_left crossings_left"  # the supply; the rest is about the route
    " stale cost goal other_goal gaps new_ants new_hills crossings kept spare turns lacking",
    ("hill", np.int32, RULEBOOK_TERRITORIES),  # in each territory
    ("path_gaps", np.int32, MOST_PATHS),
)
# A cell that a route has yet to fill. The wall begins on it, and its first n + 1 cells add `harm[n]` to the cost.
GAP = np.dtype(
    [("path", np.int16), ("length", np.int16), ("wall", np.int16, LONGEST_WALL), ("harm", np.int16, LONGEST_WALL)]
)
PART = _record("subset cell path rest")  # a branch of a network: the territories that it joins to a cell
TURN = _record(
    "placements moves supply loose may_cross"  # what it may use
    " filled lifted hills_placed hills_moved is_lifting"
    " slot unseen hits"  # the last look, the cells filled since, and how many of them lay on a rival's route
    " options chosen",  # of the last step
    ("stage", np.int32, 4),
)
OPTION = _record("cell kind touch", ("odds", np.float32))


class Tree(NamedTuple):
    nodes: np.ndarray
    cells: np.ndarray  # [node, cell]
    sides: np.ndarray  # [node, seat]
    gaps: np.ndarray  # [node, seat, number]
    on_route: np.ndarray  # [node, seat, cell]
    slack: np.ndarray  # [node, seat, cell]: what more the route would cost through this cell, were it free


class Scratch(NamedTuple):
    dice: np.ndarray
    surveys: np.ndarray  # how many there have been
    parts: np.ndarray
    paths: np.ndarray
    beyond: np.ndarray  # [path]: the territories on its far side
    under: np.ndarray  # [cell]: the territories that the route joins through it
    ring: np.ndarray  # [cell or cost, place]: the cheapest ways round a gap
    goal_costs: np.ndarray  # [goal]: what it costs more than the route; FAR if it is ruled out


class Look(NamedTuple):
    """What the network is shown of one position, and all that it computes from that."""

    seats: np.ndarray  # [rank]: the seat whose view it is, and then its rivals, the strongest first
    marks: np.ndarray  # [cell, rank, mark]
    measures: np.ndarray
    layers: np.ndarray  # [layer, cell, unit]
    around: np.ndarray  # [cell, unit]: the mean of the neighbours
    sums: np.ndarray  # [cell, unit]
    summary: np.ndarray  # what the measures come to, and the last layer's sums and peaks
    shifts: np.ndarray  # what the measures add to all cells of each layer
    hidden: np.ndarray
    outputs: np.ndarray  # what the position adds to every step, and then the outcomes' log odds
    colours: np.ndarray  # [seat, measure]: the game's, and then the seat's own
    standings: np.ndarray  # [seat, unit]
    circles: np.ndarray  # [seat, unit]: all standings in the order of play, from the seat's own
    prospects: np.ndarray  # [seat, unit]


class Draft(NamedTuple):
    """The turn that is being drawn. What the network says of a position's cells is kept in one of a few slots."""

    turn: np.ndarray
    options: np.ndarray
    touches: np.ndarray  # [cell]: how it lies to the steps so far
    leaning: np.ndarray  # [cell]: what the search adds to the log odds of a step there
    owners: np.ndarray  # [slot]: the node
    cells: np.ndarray  # [slot, cell, unit]; the cell after the board's last is for ending the turn
    contexts: np.ndarray  # [slot, unit]


class Arena(NamedTuple):
    grid: Grid
    table: Table
    tree: Tree
    scratch: Scratch
    look: Look
    draft: Draft
    network: Network
    rules: np.ndarray
    habits: np.ndarray  # [seat]
    barred: np.ndarray  # [seat, cell]: what the seat's route may not use
    wanted: np.ndarray  # [seat, goal]: which goals it plays for


def new_arena(position: Position, nodes: int, weights: Weights) -> Arena:
    """Room for a tree of this many nodes on the position's board."""
    grid, rules, players = grid_of(position.board, position.players), position.rules, position.players
    table = new_table(grid)
    width, span = len(table.price), len(position.board.grid) + max(map(len, position.board.grid))
    gaps = min(grid.cells, 2 * span) + RULEBOOK_TERRITORIES  # of a longer route, only so many are built on at once
    tree = Tree(
        np.zeros(nodes, NODE),
        np.empty((nodes, width), np.uint8),
        np.zeros((nodes, players), SIDE),
        np.empty((nodes, players, gaps), GAP),
        np.zeros((nodes, players, width), np.uint8),
        np.empty((nodes, players, width), np.int16),
    )
    scratch = Scratch(
        np.ones(1, np.int64),
        np.zeros(1, np.int64),
        np.zeros(MOST_PATHS, PART),
        np.zeros(MOST_PATHS, PART),
        np.zeros(MOST_PATHS, np.int32),
        np.zeros(width, np.int16),
        np.zeros((2, LONGEST_WALL + 1), np.int32),
        np.zeros(len(grid.goals), np.int32),
    )
    slots = min(nodes, _SLOTS) + 1  # the last is for a look in the middle of a turn
    draft = Draft(
        np.zeros(1, TURN),
        np.zeros(width, OPTION),
        np.zeros(width, np.uint8),
        np.zeros(width, np.float32),
        np.full(slots, NONE, np.int32),
        aligned((slots, width, UNITS), np.float32),
        aligned((slots, UNITS), np.float32),
    )
    return Arena(
        grid,
        table,
        tree,
        scratch,
        new_look(width, players),
        draft,
        weights.network,
        np.array([(players, rules.placements, rules.moves, rules.anthills, rules.first_round)], RULES),
        weights.habits.repeat(players),
        np.zeros((players, width), np.uint8),
        np.ones((players, len(grid.goals)), np.uint8),
    )


def new_look(width: int, players: int) -> Look:
    layer, rows = (width, UNITS), (WIDE + 2 * UNITS, (LAYERS + 1) * UNITS, WIDE, 2 * UNITS)
    shapes = (MEASURES,), (LAYERS + 1, *layer), layer, layer, *((size,) for size in rows)
    by_seat = ((players, size) for size in (OF_THE_GAME + OF_A_COLOUR, UNITS, SEATS * UNITS, UNITS))
    numbers = (aligned(shape, np.float32) for shape in (*shapes, *by_seat))
    return Look(np.zeros(players, np.int32), np.zeros((width, players, MARKS), np.uint8), *numbers)


def seed_dice(arena: Arena, number: int) -> None:
    arena.scratch.dice[0] = 1 + number % (_MODULUS - 1)


def put_position(arena: Arena, node: int, position: Position) -> None:
    """Write the pieces and the supplies. The routes are left for `survey`."""
    board, cells = position.board, arena.tree.cells[node]

    def numbers(names: Iterable[str]) -> list[int]:
        return [board.index[name] for name in names]

    cells[:] = 0
    for seat, (colour, side) in enumerate(zip(position.colours, position.sides, strict=True)):
        cells[numbers(side.cells)] |= 1 << seat
        cells[numbers(side.ants & position.stacks)] |= 1 << COVERED + seat
        record = arena.tree.sides[node, seat]
        record["ants_left"], record["hills_left"] = side.ants_left, side.hills_left
        record["crossings_left"], record["stale"], record["hill"] = position.crossings_left(colour), 2, NONE
        for hill in side.hills:
            record["hill"][board.territory[hill] - 1] = board.index[hill]
    arena.tree.nodes[node]["mover"] = position.colours.index(position.to_move)
    arena.tree.nodes[node]["round"] = position.round


@compiled_in_place
def roll(dice: np.ndarray) -> float:
    """A number between 0 and 1, by Park and Miller's rule."""
    dice[0] = dice[0] * 48271 % _MODULUS
    return dice[0] / _MODULUS
