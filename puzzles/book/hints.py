"""The pages of hints: one list for each level, so that a hint never stands beside the next one for its puzzle."""

from __future__ import annotations

from collections.abc import Iterator

from puzzles.book.flow import Flow
from puzzles.book.marks import Anchor, Block, Page, Text, spaced
from puzzles.book.ornaments import section_head, subhead
from puzzles.book.typeset import line, measure, plain
from puzzles.book.volume import HINT_LEVELS, Entry, Volume
from puzzles.explain import hints


def _hint(volume: Volume, entry: Entry, level: int) -> Block:
    design = volume.design
    number = design.text.bold.inked(design.accent)
    indent, gap = measure(str(len(volume.entries)), number), 0.8 * design.em
    block = Block().put(0, 0, Anchor(entry.anchor(f"hint{level}")))
    block.put(0, 0, line([Text(str(entry.number), number)], indent, align=1, link=entry.anchor("puzzle")))
    text = hints(entry.puzzle, design.layout.language)[level - 1]
    width = design.column(design.text_columns) - indent - gap
    return spaced(block.add(plain(design.words.polish(text), design.text, width), x=indent + gap), 0.5 * design.em)


def hint_pages(volume: Volume) -> Iterator[Page]:
    design, words = volume.design, volume.design.words
    flow, section = Flow(design), words("section.hints")
    for level in HINT_LEVELS:
        title = words(f"hints.level{level}")
        head = spaced(subhead(design, title, design.width), 2 * design.em).put(0, 0, Anchor(f"hints{level}", title, 1))
        if level == 1:
            head = section_head(design, section, words("hints.note"), "hints").add(head, gap=-design.em)
        blocks = (_hint(volume, entry, level) for entry in volume.entries)
        yield from (Page(page, section) for page in flow.run(blocks, columns=design.text_columns, head=head))
    yield from (Page(page, section) for page in flow.finish())
