"""Noticing a user's own module that has the name of one of our packages."""

from __future__ import annotations

import sys
from importlib.util import find_spec
from pathlib import Path

PACKAGES = ("analysis", "figures", "puzzles")


def _source_of(name: str) -> Path | None:
    """The file that `import name` runs, found without running it."""
    if name in sys.modules:
        origin = getattr(sys.modules[name], "__file__", None)
    else:
        spec = find_spec(name)
        origin = spec.origin if spec else None
    return Path(origin).resolve() if origin else None


def refuse_shadowed_packages() -> None:
    """Raise an `ImportError` that says what to rename, if anything hides one of our packages.

    A plain folder hides nothing: Python prefers a package with `__init__.py`, wherever it stands on the path.
    """
    root = Path(__file__).parent.parent
    hiding = [
        source.parent if source.stem == "__init__" else source
        for name in PACKAGES
        if (source := _source_of(name)) and source != (root / name / "__init__.py").resolve()
    ]
    if hiding:
        renames = "".join(f"\n  - rename {path}, for example to my_{path.name}" for path in hiding)
        raise ImportError(
            f"sisimizi's own packages ({', '.join(PACKAGES)}) are hidden by others of that name:{renames}"
        )
