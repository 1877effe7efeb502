"""The mover's pieces that the win does without: columns that took a wrong way, and anthills on the wrong site."""

from __future__ import annotations

from analysis.game.board import TERRITORIES
from analysis.game.cells import Cell
from analysis.turns.handicap import Handicap
from analysis.turns.search import Search
from puzzles.propose.draft import Cells, Draft

_TRIES = 8
_BLOCKED = 2.5
_CHECKS = 40


def misplace_hill(draft: Draft, site: Cell, elsewhere: bool, ants: int, keep_off: Cells) -> int | None:
    """Put the anthill that belongs on `site` on another site, of its own territory or one outside the goal.

    Up to `ants` ants lead from there towards the network. Returns how many, or None if no site is free.
    """
    board = draft.board
    used = {board.territory[hill] for hill in (draft.network | draft.own) & board.sites}
    territories = sorted(set(TERRITORIES) - used - board.centre) if elsewhere else [board.territory[site]]
    closed = draft.taken | keep_off
    if not (sites := [other for t in territories for other in board.sites_of[t] if other not in closed]):
        return None
    ways = {other: draft.path([other], draft.own, draft.round_a(closed)) for other in sites}
    # The nearer the wrong anthill is to being joined, the more it tempts.
    hill = min(sites, key=lambda other: abs((len(ways[other]) or 9) - 2 - ants) + 2 * draft.rng.random())
    column = ways[hill][:-1]
    column = (column if draft.rng.random() < 0.5 else column[::-1])[:ants]
    draft.put(draft.mover, [hill, *column])
    return len(column)


def lay_wrong_ways(draft: Draft, ants: int, keep_off: Cells, whole: bool) -> bool:
    """Lay exactly this many ants in columns between the mover's parts, off the network; `whole` ones, if possible."""
    for _ in range(_TRIES):
        if not ants:
            break
        ways = [way for _ in range(4 if whole else 1) if (way := _wrong_way(draft, keep_off))]
        if column := min(ways, key=lambda way: abs(len(way) - ants), default=[])[:ants]:
            draft.put(draft.mover, column)
            ants -= len(column)
    return not ants


def _wrong_way(draft: Draft, keep_off: Cells) -> list[Cell]:
    """A way from one part to another, or to a free site, as far as the first piece in the way."""
    parts, occupied = draft.parts(draft.own), draft.occupied
    start = draft.rng.choice(parts)
    others = [part for part in parts if part != start]
    ends = draft.rng.choice(others) if others else draft.board.sites - draft.taken
    closed = draft.network | draft.own | keep_off | draft.board.sites
    path = draft.path(start, ends, lambda cell: None if cell in closed else _BLOCKED if cell in occupied else 1.0)[:-1]
    return path[: next((number for number, cell in enumerate(path) if cell in occupied), len(path))]


def use_up_supply(draft: Draft, ants: int, turns: int) -> bool:
    """Lay this many ants in loops and dead ends, none of which gives a win in fewer new cells."""
    gaps = draft.network - draft.own
    cheaper = Handicap(most_filled=len(gaps) - 1, full_supply=True)
    tabu = frozenset(near for cell in gaps for near in draft.board.neighbours[cell])
    for _ in range(_CHECKS):
        if not ants:
            break
        before, column = draft.own, _side_column(draft, tabu)[:ants]
        draft.put(draft.mover, column)
        if shortcut := Search(draft.position(), turns, cheaper).network(smallest=False):
            draft.cells[draft.mover] = before
            tabu |= shortcut.intersection(column) or frozenset(column)
        else:
            ants -= len(column)
    return not ants


def _side_column(draft: Draft, tabu: Cells) -> list[Cell]:
    """A column from one part into open ground, which keeps away from the other parts and does not clump."""
    parts, neighbours = draft.parts(draft.own), draft.board.neighbours
    part = draft.rng.choices(parts, [len(part) ** 2 for part in parts])[0]
    closed = draft.taken | tabu | draft.board.sites
    closed |= {near for cell in draft.own - part for near in neighbours[cell]}
    best: list[Cell] = []
    for _ in range(_TRIES):
        column, cell = [], draft.pick(part)
        while len(column) < 7 and (steps := [n for n in neighbours[cell] if n not in closed and n not in column]):
            laid = part.union(column)
            crowding = {step: len(laid.intersection(neighbours[step])) + draft.rng.random() for step in steps}
            if crowding[cell := min(steps, key=crowding.__getitem__)] >= 3:
                break
            column.append(cell)
        best = max(best, column, key=len)
    return best
