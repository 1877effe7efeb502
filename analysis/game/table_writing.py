"""Writing our tables as files that are pleasant to edit."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from analysis.output import replacing


def save_table(table: Mapping[str, Any], path: str | os.PathLike[str]) -> None:
    """JSON if the path ends in `.json`, else TOML."""
    is_json = Path(path).suffix.lower() == ".json"
    text = json.dumps(table, indent=2, ensure_ascii=False) + "\n" if is_json else toml_text(table)
    with replacing(path) as draft:
        draft.write_text(text, "utf-8", newline="\n")


def toml_text(table: Mapping[str, Any], prefix: str = "") -> str:
    """Our own tables only: their keys are bare words, and only grids and turns run over several lines."""
    text = "".join(f"{key} = {_value(value)}\n" for key, value in table.items() if not isinstance(value, Mapping))
    for key, value in table.items():
        if isinstance(value, Mapping):
            text += f"\n[{prefix}{key}]\n{toml_text(value, f'{prefix}{key}.')}"
    return text


def _value(value: object) -> str:
    if isinstance(value, str) and "\n" in value:
        return f'"""\n{value}\n"""'
    if isinstance(value, list) and value and isinstance(value[0], str):
        return "[\n" + "".join(f"  {_value(item)},\n" for item in value) + "]"
    return json.dumps(value, ensure_ascii=False)
