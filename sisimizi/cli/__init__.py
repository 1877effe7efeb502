"""The command line. Each command lives in the module of its name, and imports its solvers only when it runs."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

import click

from analysis.errors import LimitReached, RefereeError, SisimiziError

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
BAD_INPUT, LIMIT_REACHED, OUR_FAULT, INTERRUPTED = 2, 3, 70, 130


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
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print(f"Warning: {message}", file=sys.stderr)
            return cli.main(arguments, prog_name="sisimizi", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        print("Interrupted.", file=sys.stderr)
        return INTERRUPTED
    except SisimiziError as error:
        print(f"sisimizi: {error}", file=sys.stderr)
        if isinstance(error, RefereeError):
            return OUR_FAULT
        return LIMIT_REACHED if isinstance(error, LimitReached) else BAD_INPUT
