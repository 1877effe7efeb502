"""Reading and writing the board format."""

from __future__ import annotations

import os
import re
import tomllib
import unicodedata
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from analysis.errors import InputError
from analysis.game.board import Board
from analysis.game.cells import in_order
from analysis.game.grid_text import Grid, check_rows, parse_grid
from analysis.game.limits import MAX_NAME_LENGTH
from analysis.game.tables import FORMAT, Table, looks_like_table, parse_table, plain_key
from analysis.game.text_file import is_usable_path, named_file, read_text
from analysis.game.typed import (
    as_cells,
    as_choice,
    as_list,
    as_number,
    as_text,
    as_words,
    located,
    plain,
    shown,
    suggestion,
)

BUILT_IN = ("standard", "pocket")
KEYS = ("format", "name", "shifted_rows", "centre", "diagonals", "sites", "grid")
# For territories numbered in reading order, three by three.
USUAL_CENTRE = frozenset({2, 4, 5, 6, 8})
USUAL_DIAGONALS = frozenset({frozenset({1, 9}), frozenset({3, 7})})
_HERE = Path()

# Every record of a long list holds the same board; this checks it, and works out its neighbours, once.
_board = lru_cache(maxsize=8)(Board)


def built_in_text(name: str) -> str:
    return (Path(__file__).parent / "boards" / f"{name}.toml").read_text("utf-8")


@cache
def built_in_board(name: str) -> Board:
    return board_from_dict(tomllib.loads(built_in_text(name)))


def built_in_name(board: Board) -> str | None:
    """Which built-in board this is, judged by its cells and not by its name."""
    return next((name for name in BUILT_IN if built_in_board(name) == board), None)


def load_board(source: str | os.PathLike[str]) -> Board:
    if isinstance(source, str) and plain(source) in BUILT_IN:
        return built_in_board(plain(source))
    if not is_usable_path(source) or not os.path.exists(source):
        raise _no_such_board(str(source))
    path = Path(source)
    with located(path):
        text = read_text(path)
        is_table = looks_like_table(text) or not text.strip() or path.suffix.lower() in (".toml", ".json")
        table = parse_table(text) if is_table else _sheet_table(text)
        return board_from_dict(table, folder=path.parent, name=path.stem)


def as_board(value: object, folder: Path = _HERE) -> Board:
    """The `board` of another file: a built-in name, a path relative to that file, or a table in place."""
    if not isinstance(value, str):
        return board_from_dict(value, folder=folder)
    if plain(value) in BUILT_IN:
        return built_in_board(plain(value))
    if path := named_file(value.strip(), folder):
        return load_board(path)
    is_path = re.search(r"[./\\].", value)
    raise _no_such_board(str(folder / value) if is_path and folder != _HERE else value)


def _no_such_board(name: str) -> InputError:
    quoted = repr(name) if len(name) < 300 else shown(name)
    return InputError(f"{quoted} is neither a file nor a built-in board. {suggestion(plain(name), BUILT_IN)}")


def board_from_dict(value: object, *, folder: Path = _HERE, name: str = "board") -> Board:
    table = Table(value, KEYS, "a board")
    grid = table.need("grid", partial(_as_grid, folder=folder))
    as_shift = partial(as_choice, known=("even", "odd"))
    if grid.shifted_rows and table.get("shifted_rows", as_shift, grid.shifted_rows) != grid.shifted_rows:
        raise InputError(f"`shifted_rows`: the grid shows that the {grid.shifted_rows} rows are shifted.")
    sites = table.get("sites", as_cells, grid.sites)
    if not sites:
        raise InputError("the board has no sites. List them under `sites`, or mark them in the grid, as in 5*.")
    if grid.sites and sites != grid.sites:
        cell = in_order(sites ^ grid.sites)[0]
        raise InputError(f"`sites` and the stars in the grid differ at {cell}. Keep one of the two.")
    return _board(
        table.get("name", _as_name, _printable(name)[:MAX_NAME_LENGTH]),
        grid.rows,
        sites,
        table.get("centre", _as_territories, USUAL_CENTRE),
        table.get("diagonals", _as_diagonals, USUAL_DIAGONALS),
        grid.shifted_rows or table.need("shifted_rows", as_shift),
    )


def _printable(text: str) -> str:
    return " ".join("".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text).split())


def _as_name(value: object) -> str:
    name = shown(value) if isinstance(value, int) else as_text(value)
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"is longer than the limit of {MAX_NAME_LENGTH} characters.")
    return _printable(name)


def _as_grid(value: object, folder: Path) -> Grid:
    if isinstance(value, list | tuple):
        return parse_grid("\n".join(map(_as_row, value)))
    text = as_text(value)
    if not re.search(r"\.(?:csv|tsv|txt)$", plain(text)):
        return parse_grid(text)
    path = named_file(text.strip(), folder)
    if path is None:
        raise InputError(f"there is no file {shown(text)} beside the board's file.")
    with located(path):
        return parse_grid(read_text(path))


def _as_row(value: object) -> str:
    if not isinstance(value, list | tuple):
        return as_text(value)
    return " ".join((cell.strip() or ".") if isinstance(cell, str) else shown(cell) for cell in value)


def _numbers(value: object) -> list[int]:
    return [as_number(item) for item in (as_words(value) if isinstance(value, str) else as_list(value))]


def _as_territories(value: object) -> frozenset[int]:
    numbers = _numbers(value)
    if len(set(numbers)) < len(numbers):
        raise InputError("names a territory twice.")
    return frozenset(numbers)


def _as_diagonals(value: object) -> frozenset[frozenset[int]]:
    if isinstance(value, str):
        numbers = _numbers(value)
        value = [numbers[start : start + 2] for start in range(0, len(numbers), 2)]
    pairs = [_as_territories(pair) for pair in as_list(value)]
    if len(set(pairs)) < len(pairs):
        raise InputError("names a pair twice.")
    return frozenset(pairs)


def _sheet_table(text: str) -> dict[str, str]:
    """A board saved from a spreadsheet: its grid, perhaps a title, and rows that begin with a key."""
    table: dict[str, str] = {}
    grid: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        first, *rest = [field.strip("\"' ") for field in re.split(r"[\t;,:]", line.strip(" \t;,\"'"))]
        key, value = plain_key(first), " ".join(filter(None, rest))
        if key.startswith(("#", "sep=")) or (key == "grid" and not value):
            continue
        if key in table:
            raise InputError(f"line {number}: `{key}` is given twice. Keep one.")
        if not re.search(r"[^\W\d]{3}", key):
            grid += [line] if key or value else []
        elif key in KEYS:
            table[key] = value
        elif value or grid or table:
            problem = f"{shown(first)} is neither a row of the grid nor a key of a board"
            raise InputError(f"line {number}: {problem}. {suggestion(key, KEYS)}")
        else:
            table["name"] = first
        check_rows(len(grid))
    table["grid"] = "\n".join(grid)
    if "shifted_rows" not in map(plain_key, table) and not parse_grid(table["grid"]).shifted_rows:
        table["shifted_rows"] = "even"
    return table


def board_to_dict(board: Board) -> dict[str, Any]:
    shifted = 0 if board.shifted_rows == "even" else 1
    rows = (" " * (number % 2 == shifted) + " ".join(row or ".") for number, row in enumerate(board.grid, 1))
    return {
        "format": FORMAT,
        "name": board.name,
        "shifted_rows": board.shifted_rows,
        "centre": sorted(board.centre),
        "diagonals": sorted(map(sorted, board.diagonals)),
        "sites": " ".join(in_order(board.sites)),
        "grid": "\n".join(rows),
    }
