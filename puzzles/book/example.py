"""The worked examples, which are saved puzzles: the rules engine replays them as they are read."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from importlib.resources import as_file, files

from puzzles.book import pictures, wording
from puzzles.book.answers import Strip, answer_rows
from puzzles.book.marks import Block, beside, spaced
from puzzles.book.ornaments import subhead
from puzzles.book.panels import Panel, panels
from puzzles.book.paper import Design
from puzzles.book.typeset import rich
from puzzles.book.volume import Entry
from puzzles.puzzle import Puzzle
from puzzles.records import read_puzzles


@cache
def examples() -> tuple[Puzzle, ...]:
    with as_file(files(__package__) / "examples.jsonl") as path:
        return tuple(read_puzzles(path))


def example(kind: str, players: int) -> Puzzle:
    """The one of this kind whose number of players is nearest."""
    return min((p for p in examples() if p.kind == kind), key=lambda p: abs(p.position.players - players))


def example_blocks(design: Design, kind: str, players: int) -> Iterator[Block]:
    puzzle, words = example(kind, players), design.words
    title = words("example.title", task=wording.task(words, puzzle).replace("*", ""))
    yield spaced(subhead(design, title, design.width), 1.3 * design.em, keep_with_next=True)
    if kind == "connect":
        yield from _step_by_step(design, puzzle)
    else:
        yield from answer_rows(design, Entry(0, puzzle, puzzle.id))


def _step_by_step(design: Design, puzzle: Puzzle) -> Iterator[Block]:
    """The position and each turn, each with its own words: under it, or beside it on a narrow page."""
    strip, words = Strip(design, puzzle.position.board), design.words
    steps = [Panel("", puzzle.position, ()), *panels(words, puzzle)]
    texts = [words(f"example.step{number}", turn=" ".join(step.line)) for number, step in enumerate(steps)]
    figures = [pictures.board(design, s.position, strip.cell, line=s.line, first_turn=s.first_turn) for s in steps]
    style = design.text._replace(size=design.prose.size - 0.5 * (not design.layout.large_print))
    if strip.across == len(steps):
        for (width, block), text in zip(figures, texts, strict=True):
            block.add(rich(text, style, width - design.em), x=design.em / 2, gap=0.3 * design.em)
        yield spaced(beside(*((n * strip.step, f.block) for n, f in enumerate(figures))), 0.4 * design.em)
        return
    for (width, block), text in zip(figures, texts, strict=True):
        start = width + 1.5 * design.em
        if design.width - start >= 11 * style.size:
            aside = Block(design.em).add(rich(text, style, design.width - start))
            yield spaced(beside((0, block), (start, aside)), 0.5 * design.em)
        else:
            yield spaced(block, design.em, keep_with_next=True)
            yield spaced(rich(text, style, design.width), 0.3 * design.em)
