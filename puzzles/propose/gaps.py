"""Taking pieces out of the mover's network: their cells are the answer."""

from __future__ import annotations

from analysis.game.cells import Cell
from puzzles.propose.draft import Cells, Draft

_SHARED = 12  # how much likelier a cell is taken that no network of the same size avoids
_BESIDE = 3  # and one that widens a gap


def junctions(draft: Draft) -> list[Cell]:
    """The network's ants at which columns meet."""
    network = draft.network
    ants = sorted(network - draft.board.sites - draft.on_top.keys())
    return [cell for cell in ants if len(network.intersection(draft.board.neighbours[cell])) >= 3]


def take(draft: Draft, cells: Cells, count: int, shared: Cells) -> bool:
    """Take this many of `cells` off the board, leaving no ants without an anthill. False if that cannot be done."""
    for _ in range(count):
        gaps, neighbours = draft.network - draft.own, draft.board.neighbours
        choices = sorted(cells & draft.own - draft.on_top.keys())
        weights = [
            (_SHARED if c in shared else 1) * (1 if gaps.isdisjoint(neighbours[c]) else _BESIDE) for c in choices
        ]
        while choices:
            number = draft.rng.choices(range(len(choices)), weights)[0]
            if lift(draft, choices.pop(number)):
                break
            del weights[number]
        else:
            return False
    return True


def lift(draft: Draft, cell: Cell) -> bool:
    """Take one piece off the board, unless that strands ants. A leaf's anthill may go: its column stays joined."""
    rest = draft.own - {cell}
    if any(part.isdisjoint(draft.board.sites) for part in draft.parts(rest)):
        return False
    draft.cells[draft.mover] = rest
    draft.on_top.pop(cell, None)
    return True
