"""Compiling inner loops with numba, and keeping the results in the user's cache.

numba's cache misses a change in a called function of another file, and would run the code in a damaged file. So each
kernel has a folder that is named by all the source that goes into it, and that is emptied if its checksum is wrong.
"""

from __future__ import annotations

import hashlib
import re
import shutil
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.extending import overload

from analysis.toolbox.first_run import kernels_folder, say_compiling

Kernel = TypeVar("Kernel", bound=Callable[..., Any])
_CHECKSUM = "checksum"
_choosing_folder = threading.Lock()  # numba takes the folder from a setting that all threads share


def compiled_in_place(function: Kernel) -> Kernel:
    """For a kernel that makes no array, and so need not count references, which can cost more than its work."""
    return compiled(function, _nrt=False)  # the option is documented, with `numba.extending.register_jitable`


def compiled(function: Kernel, **options: Any) -> Kernel:
    """Compile on the first call from Python. Called from another kernel, it is compiled as a part of that one."""
    options |= {"nogil": True, "error_model": "numpy"}
    kernel: Any = None
    folder, versions = Path(), 0

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal kernel, folder, versions
        if kernel is None:
            with _choosing_folder:
                folder = kernels_folder() / f"{function.__name__}-{_digest(_sources(function.__module__))}"
                kernel = kernel or _cached_in(folder, function, options)
        try:
            result = kernel(*arguments)
        except OSError:  # no kernel raises this, so the cache has failed, and nothing has run yet
            kernel = numba.njit(**options)(function)
            result = kernel(*arguments)
        if len(kernel.overloads) > versions:
            versions = len(kernel.overloads)
            _seal(folder, kernel)
        return result

    overload(call, jit_options=options, strict=False)(lambda *_: function)
    return cast(Kernel, call)


def _cached_in(folder: Path, function: Callable[..., Any], options: dict[str, Any]) -> Any:
    usual = numba.config.CACHE_DIR
    try:
        if not _is_sealed(folder):
            say_compiling()
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True, exist_ok=True)
        numba.config.CACHE_DIR = str(folder)
        kernel = numba.njit(cache=True, **options)(function)
        if Path(kernel.stats.cache_path).is_relative_to(folder):  # numba goes elsewhere if it cannot write here
            return kernel
    except (OSError, RuntimeError):  # no writable folder, as with a read-only install and no home
        pass
    finally:
        numba.config.CACHE_DIR = usual  # a user's own kernels stay where they are
    return numba.njit(**options)(function)


def _is_sealed(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / _CHECKSUM).read_bytes() == _digest(folder.glob("*/*.nb?")).encode()
    return False


def _seal(folder: Path, kernel: Any) -> None:
    if kernel.stats.cache_misses:
        with suppress(OSError):
            (folder / _CHECKSUM).write_text(_digest(folder.glob("*/*.nb?")))


def _digest(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).hexdigest()[:16]


@cache
def _sources(name: str) -> frozenset[Path]:
    """A module's file; and if it has compiled code, the sources of what it imports from its package or ours."""
    module, packages = sys.modules[name], tuple(f"{one.partition('.')[0]}." for one in (name, __name__))
    path = Path(str(module.__file__))
    imported = re.findall(r"^from (\S+) import", path.read_text("utf-8"), re.MULTILINE)
    if name == __name__ or not {__name__, "numba", "numba.extending"}.intersection(imported):
        return frozenset([path])
    imported += [value.__name__ for value in vars(module).values() if isinstance(value, ModuleType)]
    return frozenset([path]).union(*(_sources(other) for other in imported if other.startswith(packages)))
