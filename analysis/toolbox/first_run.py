"""Where compiled loops are kept, and the notice of the wait while there are none."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path

from analysis.toolbox.cache import cache_folder

NOTICE = "Compiling the solvers. This happens once after an install, and can take a minute."
_RUN = "SISIMIZI_RUN"  # a command's workers inherit it


def kernels_folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder(), "kernels")


def announce_compiles() -> None:
    """For a command. A program that imports sisimizi is told nothing."""
    os.environ[_RUN] = os.urandom(8).hex()


def say_compiling() -> None:
    """Of all the processes of a command, only the first to get here can make the folder, and so speaks."""
    with suppress(KeyError, OSError):
        (kernels_folder() / "announced" / os.environ[_RUN]).mkdir(parents=True)
        print(NOTICE, file=sys.stderr)
