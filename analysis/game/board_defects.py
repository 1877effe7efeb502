"""Everything that can make a board unplayable."""

from __future__ import annotations

from analysis.game.board import TERRITORIES, Board


def board_defects(board: Board) -> list[str]:
    defects = [f"the site {site} is not a cell of the grid" for site in sorted(board.sites - set(board.cells))]
    defects += [f"territory {t} has no site" for t in TERRITORIES if not board.sites_of[t]]
    return defects
