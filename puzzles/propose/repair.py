"""Hexagonal grids are full of equal paths, so a sketch has rival answers. The opponents spoil them one by one."""

from __future__ import annotations

from analysis.game.allowances import ANTS
from analysis.game.cells import Cell
from analysis.turns.search import Search
from puzzles.propose.draft import Draft
from puzzles.propose.opponents import block

_LEAD = 6  # pieces that an opponent may be ahead of the mover


def spoil_rivals(draft: Draft, turns: int) -> bool:
    """Let the opponents play on until every win fills the planned cells. False if no natural play does that.

    Their pieces never help the mover, so one table serves throughout, and a cell once needed stays needed.
    """
    search, index = Search(draft.position(), turns), draft.board.index
    most_pieces = min(ANTS, max(len(draft.own), len(draft.network) - turns) + _LEAD)
    blocked: list[Cell] = []
    for cell in sorted(draft.network - draft.own, key=index.__getitem__):
        while rival := search.network([cell, *blocked], smallest=False):
            if not (pieces := block(draft, rival, most_pieces)):
                return False
            blocked += pieces
    return True
