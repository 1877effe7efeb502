"""Writing files so that a failure never leaves half of one."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from analysis.errors import InputError


def _draft_beside(path: Path) -> Path:
    # The same folder keeps the rename atomic; the same ending lets libraries tell the format.
    return path.with_name(f".sisimizi-{secrets.token_hex(4)}{path.suffix}")


def cannot_write(path: str | os.PathLike[str], error: OSError) -> InputError:
    return InputError(f"{path}: cannot be written ({error.strerror or error}). Make room or choose another path.")


def check_output(path: str | os.PathLike[str]) -> Path:
    """Refuse a path that cannot be written, before any work is spent on it."""
    path = Path(path)
    if "\0" in str(path):
        raise InputError(f"{str(path)!r} is not a possible name for a file.")
    try:
        if path.is_dir():
            raise InputError(f"{path}: is a folder. Name a file inside it.")
        if not path.parent.is_dir():
            raise InputError(f"{path}: the folder {path.parent} does not exist. Create it or choose another path.")
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: is not an ordinary file. Choose another path.")
        draft = _draft_beside(path)
        draft.touch()
        draft.unlink()
    except OSError as error:
        raise cannot_write(path, error) from error
    return path


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a draft path to write; it replaces `path` only if the block ends well."""
    target = check_output(path).resolve()
    draft = _draft_beside(target)
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no old file, or no permissions on this disk
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        draft.unlink(missing_ok=True)
