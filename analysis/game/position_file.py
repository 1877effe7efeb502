"""Reading and writing the position format."""

from __future__ import annotations

import json
import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from analysis.game.allowances import COLOURS
from analysis.game.board_file import board_from_dict, built_in_name, load_board
from analysis.game.cells import in_order
from analysis.game.position import Position, Side
from analysis.output import replacing


def load_position(path: str | os.PathLike[str]) -> Position:
    text = Path(path).read_text("utf-8")
    return position_from_dict(json.loads(text) if text.lstrip().startswith("{") else tomllib.loads(text))


def position_from_dict(table: Mapping[str, Any]) -> Position:
    board = load_board(table["board"]) if isinstance(table["board"], str) else board_from_dict(table["board"])
    sides = []
    for colour in COLOURS[: table["players"]]:
        side = table.get(colour, {})
        hills, ants, over = (frozenset(side.get(key, "").split()) for key in ("hills", "ants", "over"))
        sides.append(Side(hills, ants, over, side.get("crossings_used", len(over))))
    return Position(board, tuple(sides), table.get("to_move", "red"), table.get("round", 2))


def position_to_dict(position: Position) -> dict[str, Any]:
    table: dict[str, Any] = {
        "format": 1,
        "board": built_in_name(position.board) or position.board.to_dict(),
        "players": position.players,
        "to_move": position.to_move,
        "round": position.round,
    }
    for colour in position.colours:
        side = position[colour]
        table[colour] = {"hills": " ".join(in_order(side.hills)), "ants": " ".join(in_order(side.ants))}
        if side.crossings_used:
            table[colour] |= {"over": " ".join(in_order(side.over)), "crossings_used": side.crossings_used}
    return table


def save_position(position: Position, path: str | os.PathLike[str]) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(position_to_dict(position)), "utf-8")
