"""Marks, labels and heat values as they are typed on a command line or saved from a spreadsheet."""

from __future__ import annotations

import csv
import os
import re
from collections.abc import Iterable

from analysis.errors import InputError
from analysis.game.cells import CELL_PATTERN
from analysis.game.tables import looks_like_table, parse_table
from analysis.game.text_file import read_text
from analysis.game.typed import located, plain, shown


def pairs(texts: Iterable[str], option: str, default: str | None = None) -> dict[str, str]:
    """`["d4 e4=cross", "f5"]` as a value for each cell; `default` serves where there is no `=`."""
    table: dict[str, str] = {}
    for text in texts:
        cells, equals, value = text.partition("=")
        names = re.findall(r"[^\s,;]+", plain(cells))
        if not names or (not equals and default is None):
            raise InputError(f"{option}: {shown(text)} should be a cell, `=` and its value, as in `d4=1`.")
        for name in names:
            if name in table:
                raise InputError(f"{option}: {name} is given twice. Keep one.")
            table[name] = value if equals or default is None else default
    return table


def heat_values(source: str) -> dict[str, object]:
    """From `d4=1 e4=2.5`, a JSON or TOML table, or rows of a cell and its value with or without a heading."""
    if "=" in source and not os.path.exists(source):
        return _numbers(re.split(r"[\s,;]+(?=\w+=)", re.sub(r" *= *(?!\w+=)", "=", source.strip())))
    with located(source):
        text = read_text(source)
        if not looks_like_table(text):
            return _rows(text)
        table = parse_table(text)
        if not isinstance(table, dict):
            raise InputError('should be a table of cells and values, as in {"d4": 1, "e4": 2.5}.')
        return table


def _rows(text: str) -> dict[str, object]:
    lines = [line.strip(" ") for line in text.splitlines() if line.strip(" \t,;") and "sep=" not in line[:5]]
    delimiter = next((mark for mark in "\t;," if lines and mark in lines[0]), " ")
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"cannot be read as rows ({error}). Save it as CSV.") from None
    if rows and not re.fullmatch(CELL_PATTERN, plain(rows[0][0])):
        del rows[0]
    if short := next((row for row in rows if len(row) < 2), None):
        raise InputError(f"the row {shown(short[0])} has no second column. Give a cell and its value in each row.")
    # Where commas do not part the columns, a spreadsheet may have used them as decimal points.
    return _numbers(f"{row[0]}={row[1] if delimiter == ',' else row[1].replace(',', '.')}" for row in rows)


def _numbers(texts: Iterable[str]) -> dict[str, object]:
    return {cell: plain(value) or None for cell, value in pairs(texts, "heat").items()}
