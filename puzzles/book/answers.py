"""The pages of answers: a diagram and its notation for each turn, then the explanation."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from analysis.game.board import Board
from puzzles.book import pictures, wording
from puzzles.book.flow import Flow
from puzzles.book.marks import Anchor, Block, Page, Rule, Text, beside, spaced, stack
from puzzles.book.ornaments import numeral, references, section_head
from puzzles.book.panels import Panel, caption, panels, summary
from puzzles.book.paper import MM, Design, DoesNotFit
from puzzles.book.typeset import line, lines, marked_up, measure, paragraph
from puzzles.book.volume import Entry, Volume
from puzzles.explain import explanation

_MOST_ACROSS = 3
_MOST_PANELS = 6  # further variations are given in notation
_MOST_THEMES = 2
_NARROWEST_NOTES = 10.5  # ems of their type


class Strip:
    """Diagrams of one board in rows across the page. They are large enough to show ants unless that costs a row."""

    def __init__(self, design: Design, board: Board, count: int = _MOST_ACROSS) -> None:
        self.design = design
        cells = {
            across: pictures.largest_cell(
                design, board, (design.width + design.em) / across - design.em, 0.7 * design.height
            )
            for across in range(1, _MOST_ACROSS + 1)
        }
        if cells[1] < design.reading_cell:
            raise DoesNotFit(f"an answer's cells would be {cells[1] / MM:.2f} mm wide, too small to read")
        legible = (across for across, cell in cells.items() if cell >= design.reading_cell)
        self.across = min(legible, key=lambda across: (math.ceil(count / across), across))
        self.cell = min(cells[self.across], design.pencil_cell)

    def rows(self, shown: Sequence[Panel], notes: Sequence[Sequence[Text]], *, prefix: str = "") -> list[Block]:
        """The panels, then the notes: beside the last panel if they fit there."""
        design, rows = self.design, []
        for first in range(0, len(shown), self.across):
            figures = [self._panel(panel, prefix) for panel in shown[first : first + self.across]]
            step = figures[0].width + design.em
            row = beside(*((number * step, figure.block) for number, figure in enumerate(figures)))
            rows.append(spaced(row, 0.6 * design.em, keep_with_next=True))
        start = len(figures) * step + 0.5 * design.em
        room = min(design.width - start, 34 * design.text.size)
        if room >= _NARROWEST_NOTES * design.text.size:
            aside = stack((paragraph(note, room) for note in notes), gap=0.5 * design.em)
            if aside.height + design.em <= rows[-1].height:
                rows[-1].put(start, design.em, aside).keep_with_next = False
                return rows
        for note in notes:
            first_line, *others = lines(note, design.width)
            first_line.space_before = 0.5 * design.em
            rows += [first_line, *others]
        for row in rows[:-1]:
            row.keep_with_next = True
        rows[-1].keep_with_next = False
        return rows

    def _panel(self, panel: Panel, prefix: str) -> pictures.Figure:
        design = self.design
        options = {"line": panel.line, "alternate": panel.alternate, "first_turn": panel.first_turn}
        width, block = pictures.board(design, panel.position, self.cell, **options)
        indent = design.em
        rows = caption(design.words, panel, design.small, prefix)
        text = stack(paragraph(row, width - indent) for row in rows)
        return pictures.Figure(width, block.add(text, x=indent, gap=0.15 * design.em))


def _head(volume: Volume, entry: Entry) -> Block:
    design, words = volume.design, volume.design.words
    number, bookmark = numeral(design, entry.number), words("answer", n=entry.number)
    back = words("refer.puzzle", page=volume.page_of(entry.anchor("puzzle")))
    start, reserved = measure(*number) + 0.7 * design.em, measure(words("refer.puzzle", page="0000"), design.quiet)
    task = paragraph(marked_up(wording.task(words, entry.puzzle), design.task), design.width - start - reserved)
    drop = number.style.baseline - design.task.baseline
    row = Block(max(number.style.leading, drop + task.height)).put(0, 0, line([number])).put(start, drop, task)
    link = references([(back, entry.anchor("puzzle"))], design.quiet, design.width)
    row.put(0, number.style.baseline - design.quiet.baseline, link)
    row.put(0, 0, Anchor(entry.anchor("answer"), bookmark, 1))
    return row if entry.number == 1 else Block(0.1).put(0, 0, Rule(design.width)).add(row, gap=0.7 * design.em)


def answer_rows(design: Design, entry: Entry, prefix: str = "") -> list[Block]:
    """A worksheet's answers have one diagram each, so that they fit one sheet."""
    puzzle, words = entry.puzzle, design.words
    every = panels(words, puzzle)
    shown = [summary(words, puzzle)] if design.layout.worksheet else every[:_MOST_PANELS]
    told = [] if puzzle.kind == "connect" else [panel for panel in every if panel not in shown]
    themes = " · ".join(words.term("themes", theme) for theme in puzzle.themes[:_MOST_THEMES])
    idea = [Text(f"{themes}. ", design.text.bold.inked(design.accent))] if themes else []
    notes = [[*idea, Text(words.polish(explanation(puzzle, words.language)), design.text)]]
    notes += [
        [span for row in caption(words, p, design.small) for span in (*row, Text(" ", design.small))] for p in told
    ]
    strip = Strip(design, puzzle.position.board, _MOST_ACROSS if design.layout.worksheet else len(shown))
    return strip.rows(shown, notes, prefix=prefix)


def _answer(volume: Volume, entry: Entry) -> list[Block]:
    design, head = volume.design, _head(volume, entry)
    rows = answer_rows(design, entry)
    if stack([head, *rows]).height > design.height:  # it runs over a page, so each diagram says whose it is
        rows = answer_rows(design, entry, design.words("puzzle", n=entry.number))
    rows[0].space_before = 0.2 * design.em
    return [spaced(head, design.em, keep_with_next=True), *rows]


def answer_pages(volume: Volume) -> Iterator[Page]:
    design, words = volume.design, volume.design.words
    flow, section = Flow(design), words("section.answers")
    note = words("answers.note_worksheet" if design.layout.worksheet else "answers.note")
    head = spaced(section_head(design, section, note, "answers"), 0, keep_with_next=True)
    blocks = (block for entry in volume.entries for block in [head][: entry.number == 1] + _answer(volume, entry))
    yield from (Page(page, section) for page in flow.run(blocks))
    yield from (Page(page, section) for page in flow.finish())
