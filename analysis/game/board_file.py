"""Reading and writing the board format."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from analysis.game.board import Board
from analysis.game.cells import in_order

BUILT_IN = ("standard", "pocket")


@cache
def built_in_board(name: str) -> Board:
    return board_from_dict(tomllib.loads((files("analysis.game") / "boards" / f"{name}.toml").read_text("utf-8")))


def built_in_name(board: Board) -> str | None:
    """Which built-in board this is, judged by its cells and not by its name."""
    return next((name for name in BUILT_IN if built_in_board(name) == board), None)


def load_board(source: str | os.PathLike[str]) -> Board:
    if source in BUILT_IN:
        return built_in_board(str(source))
    return board_from_dict(tomllib.loads(Path(source).read_text("utf-8")))


def board_from_dict(table: Mapping[str, Any]) -> Board:
    return Board(
        name=table["name"],
        grid=tuple("".join(row.split()) for row in table["grid"].splitlines() if row.strip()),
        sites=frozenset(table["sites"].split()),
        centre=frozenset(table["centre"]),
        diagonals=frozenset(map(frozenset, table["diagonals"])),
        shifted_rows=table["shifted_rows"],
    )


def board_to_dict(board: Board) -> dict[str, Any]:
    return {
        "format": 1,
        "name": board.name,
        "shifted_rows": board.shifted_rows,
        "centre": sorted(board.centre),
        "diagonals": sorted(map(sorted, board.diagonals)),
        "sites": " ".join(in_order(board.sites)),
        "grid": "\n".join(" ".join(row or ".") for row in board.grid),
    }
