"""Self-play and matches as plain text."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from analysis.formats.provenance import subject_text
from analysis.game.notation import format_line
from analysis.game.rules import first_round_text
from analysis.matches.deadlocks import causes_text
from analysis.matches.engine_mark import engine_mark
from analysis.matches.estimate import CONFIDENCE, Estimate
from analysis.matches.game_loop import without_compensation
from analysis.matches.saved_games import UNKNOWN_ENGINE
from analysis.toolbox.text.tables import text_table
from analysis.toolbox.text.wording import counted, joined

if TYPE_CHECKING:
    from analysis.matches.selfplay import SelfPlay

CAVEAT = f"Estimates about this computer player, not about perfect play, with {CONFIDENCE:.0%} confidence intervals."


def first_round(run: SelfPlay) -> str:
    board = run.board if run.compensation else without_compensation(run.board, run.players)
    return first_round_text(board.rules.first_round[: run.players])


def setting(run: SelfPlay) -> str:
    opening = f", opening {format_line(run.opening)}" if run.opening else ""
    return f"First round {first_round(run)}{opening}"


def selfplay_text(runs: Sequence[SelfPlay]) -> str:
    """Runs on one board with one number of players."""
    heading = f"{subject_text(runs[0].board, runs[0].players)}\n{CAVEAT}"
    return "\n\n".join([heading, *map(run_text, runs)])


def endings_text(deadlocked: Estimate, out_of_rounds: Estimate, rounds: int) -> str:
    return (
        f"  Undecided: {deadlocked.count:,} deadlocked (every seat passed in turn), "
        f"{out_of_rounds.count:,} still going after round {rounds}."
    )


def repeats_text(played: int, different: int) -> str:
    """Empty if no game repeats."""
    repeats = f"{played - different:,} of the {played:,} games repeated an earlier one"
    return f"{repeats}, so the intervals rest on {counted(different, 'different game')}." if different < played else ""


def caution_lines(cautions: Iterable[str]) -> list[str]:
    return [textwrap.fill(caution, 100, initial_indent="  ", subsequent_indent="  ") for caution in cautions if caution]


def engines_text(engines: Mapping[str, Sequence[int]]) -> str:
    """Which games are whose. Empty if this version played them all."""
    names = {engine_mark(): "this version", UNKNOWN_ENGINE: "an earlier version"}
    shares = (f"{_spans(numbers)} by {names.get(mark, f'version {mark}')}" for mark, numbers in engines.items())
    return f"The engine has changed since the run began: {joined(shares)}." if set(engines) - {engine_mark()} else ""


def _spans(numbers: Sequence[int]) -> str:
    """Such as `games 1-4, 6`."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    spans = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"{'games' if numbers[1:] else 'game'} {spans}"


def run_text(run: SelfPlay) -> str:
    decided, games = run.decided_wins, run.undecided.total
    rows = [("", "games", "of all games", "of decided games")]
    rows += [(colour, f"{wins.count:,}", str(wins), str(decided[colour])) for colour, wins in run.wins.items()]
    rows += [("undecided", f"{run.undecided.count:,}", str(run.undecided), "")]
    length = [f"  Decided games took {counted(run.median_rounds, 'round')} (median)."] if run.median_rounds else []
    return "\n".join(
        [
            textwrap.fill(f"{setting(run)}: {counted(games, 'game')}, level {run.level}, seed {run.seed}", 100),
            text_table(rows, "<><<", indent=2),
            endings_text(run.deadlocked, run.out_of_rounds, run.rounds),
            *caution_lines([causes_text(run.deadlock_causes)]),
            *length,
            *caution_lines([repeats_text(games, run.different_games), engines_text(run.engines)]),
        ]
    )
