"""`stop` and `force` puzzles: how many ideas a run has, and how many idle pieces."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from benchmarks.row import Row

if TYPE_CHECKING:
    from puzzles.puzzle import Puzzle

ORDER = 77
SEED = 1
COUNT, IDEAS, MOST_PIECES, IDLE = 12, 6, 45, 0.3
_MEASURED = 3  # puzzles of a kind; each piece costs a proof


def ideas_row(stops: list[Puzzle], forces: list[Puzzle]) -> Row:
    from puzzles.kinds.catalogue import idea_of

    counts = [len(set(map(idea_of, puzzles))) for puzzles in (stops, forces)]
    result = f"{counts[0]} in `stop`, {counts[1]} in `force`"
    return Row(f"Different ideas in {COUNT} pocket puzzles", "a count", f"{IDEAS} each", result, min(counts) >= IDEAS)


def idle_share(puzzles: list[Puzzle]) -> float:
    """Of the opponent's pieces, those that can be taken off one after the other while the only answer stays."""
    from analysis.errors import LimitReached, NoPuzzle
    from analysis.game.position import Position
    from analysis.solvers.defence.proof import prove_key, prove_stop
    from analysis.toolbox.effort import Effort
    from puzzles.kinds.drafts.economy import idle_pieces
    from puzzles.kinds.kind import next_colour

    def idle(puzzle: Puzzle) -> int:
        def holds(position: Position) -> bool:
            prove = prove_stop if puzzle.kind == "stop" else prove_key
            with suppress(NoPuzzle, LimitReached):
                return prove(position, Effort(1), confirmed=False).filled == frozenset(puzzle.answer)
            return False

        return len(idle_pieces(puzzle.position, [next_colour(puzzle.position)], holds))

    return sum(map(idle, puzzles)) / sum(len(each.position[next_colour(each.position)].cells) for each in puzzles)


def economy_row(stops: list[Puzzle], forces: list[Puzzle]) -> Row:
    shares = [idle_share(puzzles[:_MEASURED]) for puzzles in (stops, forces)]
    most = max(sum(len(side.cells) for side in puzzle.position.sides) for puzzle in stops + forces)
    result = f"{shares[0]:.0%} in `stop`, {shares[1]:.0%} in `force`; {most} pieces"
    notes = [f"Idle pieces are counted in the first {_MEASURED} of each kind. One whose proof gives up is not idle."]
    reached = max(shares) <= IDLE and most <= MOST_PIECES
    work = "Idle pieces of the opponent, and most pieces, in the same puzzles"
    return Row(work, "a limit", f"{IDLE:.0%}; {MOST_PIECES}", result, reached, notes=notes)


def run() -> list[Row]:
    from puzzles.generate.batch import generate

    stops, forces = (generate(COUNT, kind=kind, seed=SEED, jobs=1) for kind in ("stop", "force"))
    return [ideas_row(stops, forces), economy_row(stops, forces)]
