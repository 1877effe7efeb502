"""The words of books and pages: one folder a language, one TOML file a part."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from analysis.errors import InputError


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in files(__name__).iterdir() if (folder / "terms.toml").is_file()))


@cache
def texts(language: str, part: str) -> dict[str, Any]:
    if language not in languages():
        raise InputError(f"There are no texts in {language!r}. Choose one of: {', '.join(languages())}.")
    return tomllib.loads((files(__name__) / language / f"{part}.toml").read_text("utf-8"))
