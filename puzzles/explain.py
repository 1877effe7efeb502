"""A puzzle's hints and explanation, in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from puzzles.ideas import NO_THEME, Idea
from puzzles.puzzle import Puzzle
from puzzles.texts import texts

_MOST_LISTED = 4


def hints(puzzle: Puzzle, language: str = "en") -> tuple[str, ...]:
    """Three hints in rising strength: the idea, the territory, the first cell."""
    if puzzle.kind != "connect":
        from puzzles.duels import explain

        return tuple(explain.hints(puzzle, language))
    words, idea, position = texts(language, "explain"), Idea(puzzle), puzzle.position
    piece = "crossing" if idea.cell in position.occupied else "hill" if idea.cell in position.board.sites else "ant"
    return (
        words["idea"][idea.name],
        words["territory"].format(territory=position.board.territory[idea.cell]),
        words["cell"][piece].format(cell=idea.cell),
    )


def explanation(puzzle: Puzzle, language: str = "en") -> str:
    """Why the answer works, and why the tempting try falls short."""
    if puzzle.kind != "connect":
        from puzzles.duels import explain

        return explain.explanation(puzzle, language)
    words, idea = texts(language, "explain"), Idea(puzzle)
    return " ".join(filter(None, (_why_it_works(idea, words), _why_the_try_fails(idea, words))))


def _counted(words: dict[str, Any], noun: str, count: int) -> str:
    forms = words["counts"][noun]
    return forms.get(str(count), forms["more"]).format(count=count)


def _listed(words: dict[str, Any], items: Sequence[object]) -> str:
    *first, last = map(str, items)
    return f"{', '.join(first)} {words['and']} {last}" if first else last


def _why_it_works(idea: Idea, words: dict[str, Any]) -> str:
    puzzle, lifted = idea.puzzle, idea.lifted
    source = "one" if len(lifted) == 1 else "few" if 0 < len(lifted) <= _MOST_LISTED else "many"
    return words["works"][idea.name].format(
        cell=idea.cell,
        territory=puzzle.position.board.territory[idea.cell],
        origin=idea.hill_moves.get(idea.cell),
        pieces=_counted(words, "pieces", len(puzzle.answer)),
        ants=_counted(words, "ants", len(idea.ants)),
        supply=_counted(words, "supply", puzzle.position.mover.ants_left),
        lifted=words["lifted"][source].format(cells=_listed(words, lifted or [""]), count=len(lifted)),
    )


def _why_the_try_fails(idea: Idea, words: dict[str, Any]) -> str | None:
    if (attempt := idea.attempt) is None:
        return None
    without = attempt.without if attempt.without == idea.name != NO_THEME else "cell"
    other = [cell for cell in idea.tried if cell not in idea.puzzle.answer]
    sites = [cell for cell in other if cell in idea.end.board.sites]
    shown = sites if sites and without in ("site", "corner") else other[:_MOST_LISTED]
    return words["fails" if attempt.turns else "never"][without].format(
        cell=attempt.without,
        turns=_counted(words, "turns", attempt.turns or 0),
        ants=_counted(words, "ants", sum(cell not in idea.end.board.sites for cell in idea.tried)),
        way=words["way"].format(cells=_listed(words, shown)) if shown else "",
    )
