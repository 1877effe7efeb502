"""A default run of pocket puzzles: whether they differ, need their pieces, and grow harder with the grade."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from statistics import mean, median

from analysis.game.cells import Cell
from analysis.game.position import Position
from analysis.game.symmetry import symmetries
from benchmarks.row import Row
from puzzles.kinds.catalogue import idea_of, in_book_order, kind_of
from puzzles.kinds.drafts.economy import idle_pieces
from puzzles.puzzle import GRADES, Puzzle

ORDER = 75
COUNT, SEED = 100, 1
MOST_IDLE, MOST_PIECES = 0.3, 45


def idle_opponents(puzzle: Puzzle) -> list[Cell]:
    """Those that can be taken off one by one, while the length and the only answer of a connect puzzle stay."""
    from analysis.solvers.turns.search import Search

    def holds(position: Position) -> bool:
        if puzzle.turns > 1 and Search(position, puzzle.turns - 1).exists():
            return False
        search = Search(position, puzzle.turns)
        return search.exists() and not any(search.network([cell], smallest=False) for cell in puzzle.answer)

    position = puzzle.position
    return idle_pieces(position, [colour for colour in position.colours if colour != position.to_move], holds)


def _networks_row(made: Sequence[Puzzle]) -> Row:
    images = symmetries(made[0].position.board, 2)
    networks = [kind_of(puzzle).network(puzzle) for puzzle in made]
    different = len({min(tuple(sorted(image[cell] for cell in cells)) for image in images) for cells in networks})
    work = f"Different finished networks in {len(made)} `connect` puzzles"
    note = "Mirror images count as one, and dead ends are left out."
    return Row(work, "the puzzles", str(len(made)), str(different), different == len(made), notes=[note])


def _idle_row(made: Sequence[Puzzle]) -> Row:
    counts = [(p.turns, len(idle_opponents(p)), len(p.position.occupied - p.position.mover.cells)) for p in made]

    def share(lengths: Sequence[int]) -> float:
        return sum(idle for n, idle, _ in counts if n in lengths) / sum(all_ for n, _, all_ in counts if n in lengths)

    lengths = sorted({puzzle.turns for puzzle in made})
    result = f"{share(lengths):.0%} ({', '.join(f'{share([turns]):.0%} in {turns}' for turns in lengths)} turns)"
    return Row("Idle pieces of the opponent", "all its pieces", f"{MOST_IDLE:.0%}", result, share(lengths) <= MOST_IDLE)


def _by_grade(made: Sequence[Puzzle]) -> list[list[Puzzle]]:
    return [[puzzle for puzzle in made if puzzle.grade == grade] for grade in GRADES]


def _listed(values: Sequence[float]) -> str:
    return ", ".join(f"{grade} {value:.3g}" for grade, value in zip(GRADES, values, strict=True))


def _pieces_rows(made: Sequence[Puzzle]) -> list[Row]:
    most = max(len(puzzle.position.occupied) for puzzle in made)
    means = [mean(len(puzzle.position.occupied) for puzzle in some) for some in _by_grade(made)]
    rises = all(lower < higher for lower, higher in pairwise(means))
    return [
        Row("The most pieces in a puzzle", "a limit", str(MOST_PIECES), str(most), most <= MOST_PIECES),
        Row("The mean number of pieces", "the grade below", "higher at every grade", _listed(means), rises),
    ]


def _difficulty_row(made: Sequence[Puzzle]) -> Row:
    medians = [median(puzzle.difficulty or 0 for puzzle in some) for some in _by_grade(made)]
    rises = all(lower < higher for lower, higher in pairwise(medians))
    return Row("The median difficulty", "the grade below", "higher at every grade", _listed(medians), rises)


def _ideas_row(made: Sequence[Puzzle]) -> Row:
    ideas = [idea_of(puzzle) for puzzle in in_book_order(made)]
    alike = sum(one == other for one, other in pairwise(ideas))
    result = f"{alike}; there are {len(set(ideas))} ideas"
    return Row("Neighbours in their book with the same idea", "the puzzles", "none", result, not alike)


def run() -> list[Row]:
    from puzzles.generate.batch import generate

    made = generate(COUNT, seed=SEED, jobs=1)
    return [
        _networks_row(made),
        _idle_row(made),
        *_pieces_rows(made),
        _difficulty_row(made),
        _ideas_row(made),
    ]
