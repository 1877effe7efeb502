"""Compiling inner loops with numba."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def compiled(function: Kernel) -> Kernel:
    """Compile on the first call, and keep the result on disk where there is a place for it."""
    try:
        return cast(Kernel, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # no writable cache folder: a read-only install without a home
        return cast(Kernel, numba.njit(nogil=True)(function))
