"""A colour's cheapest network at given prices, exactly, in some tens of microseconds.

`rows[row_of[S], v]` is the price of joining the territories S to the cell v, which is not counted. Every tree has a
centre at which no branch holds more than half of its anthills, so only sets up to that size spread over the board,
each in one lane of a vector. A site counts as the anthill of its territory: only a set with that territory leaves it.
"""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from analysis.game.board import RULEBOOK_TERRITORIES, Board
from analysis.game.cells import row_and_column
from analysis.solvers.masks import board_graph, territory_bits
from analysis.steiner.capped.lanes import LANES, MOST, below, capped_plus, lesser, load, same, store, transpose
from analysis.toolbox.compiled import compiled_in_place

FAR = MOST  # the price where there is no way
SIDES = 6
SWEEP_ORDERS = 3


class Grid(NamedTuple):
    """A board and its goals. The cell after the last stands for what is off the board."""

    near: np.ndarray  # [cell, side], in order round the cell
    territory: np.ndarray  # [cell]: of a site, from 0; -1 for other cells
    sites: np.ndarray
    sweeps: np.ndarray  # [order, step]: a cell that is no site and its neighbours, each times LANES
    goals: np.ndarray
    subsets: np.ndarray  # [row]: the set of territories; 0 pads a batch
    row_of: np.ndarray  # [set of territories]: -1 if it has no row
    splits: np.ndarray  # pairs of rows that add up to a row, or to a goal
    first_split: np.ndarray  # [row, and then goal]
    spreading: int  # how many of the rows spread
    cells: int


class Table(NamedTuple):
    """Room to work in. After the grid's rows come one for each goal, and then a batch for `routes.py`."""

    price: np.ndarray  # [cell]
    rows: np.ndarray  # [row, cell]
    lanes: np.ndarray  # [cell, lane]
    offers: np.ndarray  # [cell, lane]: what a neighbour pays to go on from this cell
    holds: np.ndarray  # [territory, has it or lacks it, lane]: FAR where that is so, else 0


@lru_cache(maxsize=16)
def grid_of(board: Board, players: int) -> Grid:
    cells, anthills = len(board.cells), board.rules.anthills
    near = np.full((cells, SIDES), cells, np.int32)
    for number, cell in enumerate(board.cells):
        for other in board.neighbours[cell]:
            across, up = np.subtract(board.xy(other), board.xy(cell))
            near[number, round(math.atan2(up, across) / math.tau * SIDES)] = board.index[other]
    territory = np.array([int(bit).bit_length() - 1 for bit in board_graph(board).bit], np.int8)
    goals, half = [territory_bits(goal) for goal in board.goals(players)], anthills // 2

    subsets: list[int] = []
    for size in range(1, half + 1):
        subsets += sorted({part for goal in goals for part in _parts(goal, size)})
        subsets += [0] * (-len(subsets) % LANES)
    spreading = len(subsets)
    subsets += sorted({part for goal in goals for part in _parts(goal, half + 1)})
    row_of = np.full(1 << RULEBOOK_TERRITORIES, -1, np.int32)
    row_of[subsets], row_of[0] = np.arange(len(subsets)), -1

    splits = [
        [
            (row_of[whole ^ part], row_of[part])
            for size in range(1, whole.bit_count() // 2 + 1)
            for part in _parts(whole, size)
            if row_of[whole ^ part] > row_of[part]
        ]
        for whole in subsets + goals
    ]
    return Grid(
        near,
        territory,
        np.flatnonzero(territory >= 0).astype(np.int32),
        _sweeps(board, near, territory),
        np.array(goals, np.int32),
        np.array(subsets, np.int32),
        row_of,
        np.array([pair for pairs in splits for pair in pairs], np.int32),
        np.cumsum([0, *map(len, splits)], dtype=np.int32),
        spreading,
        cells,
    )


def _parts(whole: int, size: int) -> list[int]:
    return list(map(sum, combinations([1 << n for n in range(whole.bit_length()) if whole >> n & 1], size)))


def _sweeps(board: Board, near: np.ndarray, territory: np.ndarray) -> np.ndarray:
    """Across the board in three directions. Any straight run of cells lies in order in one of them."""
    across = np.array([round(2 * board.xy(cell)[0]) for cell in board.cells])
    down = np.array([3 * row_and_column(cell)[0] for cell in board.cells])
    orders = [np.argsort(key, kind="stable") for key in (across, down - across, -down - across)]
    plain = [order[territory[order] < 0] for order in orders]
    return np.array([np.column_stack([order, near[order]]) * LANES for order in plain], np.int32, order="C")


def new_table(grid: Grid) -> Table:
    width = grid.cells + 1 + (-grid.cells - 1) % LANES
    rows = len(grid.subsets) + len(grid.goals) + LANES
    shapes = (width,), (rows, width), (width, LANES), (width, LANES), (RULEBOOK_TERRITORIES, 2, LANES)
    return Table(*(aligned(shape, np.int16, FAR) for shape in shapes))


def aligned(shape: tuple[int, ...], kind: type, value: int = 0) -> np.ndarray:
    """A vector that straddles two cache lines takes twice as long to read."""
    size = math.prod(shape)
    room: np.ndarray = np.full(size + LANES, value, kind) if value else np.zeros(size + LANES, kind)
    return room[-room.ctypes.data // room.itemsize % LANES :][:size].reshape(shape)


@compiled_in_place
def fill(grid: Grid, table: Table) -> None:
    """Every row, for `table.price`. A goal's row gets the price of the network that has its centre on each cell."""
    rows, width, subsets = table.rows, len(table.price), grid.subsets
    for row in range(len(subsets) + len(grid.goals)):
        is_goal = row >= len(subsets)
        whole = grid.goals[row - len(subsets)] if is_goal else subsets[row]
        for cell in range(0, width if whole else 0, LANES):
            best = same(FAR)
            for split in range(grid.first_split[row], grid.first_split[row + 1]):
                one, other = grid.splits[split, 0] * width, grid.splits[split, 1] * width
                best = lesser(best, capped_plus(load(rows, one + cell), load(rows, other + cell)))
            store(rows, row * width + cell, capped_plus(best, load(table.price, cell)) if is_goal else best)
        if is_goal or row < LANES:
            for site in grid.sites:
                if is_goal and not whole >> grid.territory[site] & 1:
                    rows[row, site] = FAR
                elif whole == 1 << grid.territory[site]:
                    rows[row, site] = 0
        if row < grid.spreading and row % LANES == LANES - 1:
            spread(grid, table, row + 1 - LANES, subsets[row + 1 - LANES : row + 1])


@compiled_in_place
def spread(grid: Grid, table: Table, first_row: int, subsets: np.ndarray) -> None:
    """Let a batch of rows, which hold these sets of territories, reach out along the cheapest paths."""
    price, rows, lanes, offers, holds = table
    width, territory = len(price), grid.territory
    for number in range(len(holds)):
        for lane in range(LANES):
            has = lane < len(subsets) and subsets[lane] >> number & 1
            holds[number, 0, lane], holds[number, 1, lane] = FAR if has else 0, 0 if has else FAR
    for cell in range(0, width, LANES):
        transpose(rows, first_row * width + cell, width, lanes, cell * LANES, LANES)
    for cell in range(grid.cells):
        store(offers, cell * LANES, capped_plus(load(lanes, cell * LANES), same(price[cell])))
    for site in grid.sites:
        store(
            offers,
            site * LANES,
            capped_plus(load(offers, site * LANES), load(holds, (2 * territory[site] + 1) * LANES)),
        )

    sweeps, order, changed, used = grid.sweeps, 0, 1, (1 << len(subsets)) - 1
    while changed & used:
        changed = 0
        for step in range(sweeps.shape[1]):
            here = sweeps[order, step, 0]
            best = load(offers, sweeps[order, step, 1])
            for side in range(2, SIDES + 1):
                best = lesser(best, load(offers, sweeps[order, step, side]))
            old, new = load(offers, here), capped_plus(best, same(price[np.uint32(here) // np.uint32(LANES)]))
            changed |= below(new, old)
            store(offers, here, lesser(old, new))
        order = (order + 1) % SWEEP_ORDERS

    for cell in range(grid.cells):
        best = load(offers, grid.near[cell, 0] * LANES)
        for side in range(1, SIDES):
            best = lesser(best, load(offers, grid.near[cell, side] * LANES))
        if territory[cell] >= 0:
            best = capped_plus(best, load(holds, 2 * territory[cell] * LANES))
        store(lanes, cell * LANES, lesser(load(lanes, cell * LANES), best))
    for cell in range(0, width, LANES):
        transpose(lanes, cell * LANES, LANES, rows, first_row * width + cell, width)
