"""A mark that tells this engine's games from those of another version."""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path

_CODE = ("engine/**/*.py", "engine/**/data/*", "solvers/**/*.py")


@cache
def engine_mark(*more_code: str) -> str:
    """A digest of the code and the weights that decide how a game goes, and of `more_code` within the package."""
    package = Path(__file__).parents[1]
    code = b"".join(path.read_bytes() for files in (*_CODE, *more_code) for path in sorted(package.glob(files)))
    return hashlib.sha256(code).hexdigest()[:8]
