"""The command line. Each command lives in the module of its name, and imports its solvers only when it runs."""

from __future__ import annotations

import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

import click

from analysis.errors import LimitReached, RefereeError, SisimiziError
from sisimizi.cli.interrupts import INTERRUPTED, MESSAGE, interruptible

COMMANDS = (
    "book",
    "solve",
    "connect",
    "check",
    "draw",
    "threats",
    "verify",
    "board",
    "openings",
    "selfplay",
    "review",
)
BAD_INPUT, LIMIT_REACHED, OUR_FAULT = 2, 3, 70


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="sisimizi")
def cli() -> None:
    """Proven puzzles, diagrams and opening studies for Alex Randolph's ant game (unofficial).

    Start with `sisimizi book`, which writes a PDF of 12 new puzzles with their answers.
    """


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors in ("strict", "surrogateescape"):
        # A pipe on Windows has a narrow encoding, and a board's name may lie outside it.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with interruptible(), warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print(f"Warning: {message}", file=sys.stderr)
            return cli.main(arguments, prog_name="sisimizi", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        print(MESSAGE, file=sys.stderr)
        return INTERRUPTED
    except SisimiziError as error:
        print(f"sisimizi: {error}", file=sys.stderr)
        if isinstance(error, RefereeError):
            return OUR_FAULT
        return LIMIT_REACHED if isinstance(error, LimitReached) else BAD_INPUT
    except MemoryError:
        print("sisimizi: ran out of memory, so nothing is claimed. Try a smaller board or request.", file=sys.stderr)
        return LIMIT_REACHED
    except OSError as error:
        # Our own files name themselves in an InputError, so this is mostly standard output on a full disk.
        print(f"sisimizi: {error.filename or 'the output'}: {error.strerror or error}.", file=sys.stderr)
        _drop_unwritten_output()
        return BAD_INPUT


def _drop_unwritten_output() -> None:
    """Python would try it again as it exits, and fail with a status of its own."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
