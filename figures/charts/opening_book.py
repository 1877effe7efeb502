"""The charts of an opening book: the map of first turns, and the findings with their intervals."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from analysis.formats.provenance import subject_text
from analysis.game.cells import Cell, cell_name, in_order, row_and_column
from analysis.game.symmetry import symmetries
from analysis.matches.estimate import CONFIDENCE, signed
from analysis.openings.book.report import comparison, interval_text, score_text
from analysis.openings.book.results import FirstTurn, OpeningBook
from figures.charts.frame import NOTE, TITLE, dress, rule
from figures.diagram.compose import board_picture, cell_to_fit
from figures.render.lettering import font, printable
from figures.render.look import Look
from figures.render.palette import Palette
from figures.render.picture import Backdrop, Box, Layer, Picture, Stamp, stacked
from figures.render.shapes import oval, strokes
from figures.render.theme import Theme

_TITLE = "Red's first turn against opposition"
_SIDE, _LEAST_CELL, _LARGEST_CELL = 480, 17.0, 40.0  # points
_ROW, _GAP, _BARS = 15.0, 12.0, 110.0


def map_cell(book: OpeningBook) -> float:
    return min(max(cell_to_fit(book.board, _SIDE, _SIDE), _LEAST_CELL), _LARGEST_CELL)


def map_picture(book: OpeningBook, black_and_white: bool, theme: Theme) -> Picture:
    """Each site with the score of opening there, over a key with each turn's interval and best reply."""
    look = Look(map_cell(book), theme.palette(black_and_white))
    inks = look.palette
    on_map = list({entry.sites: entry for entry in reversed(book.first_turns)}.values())  # the best for each site
    scores = {site: round(100 * entry.score) for entry in on_map for site in entry.sites}
    labels = {**_reply_labels(book, on_map), **scores}
    board = board_picture(
        book.board, cell=look.cell, heat=scores, labels=labels, black_and_white=black_and_white, theme=theme
    )
    key = _key(book, look)
    width = max(board.width, key.width)
    about = (
        "Numbers: red's score, in percent, when it opens on that site. Arrows: the anthill of blue's best reply. "
        f"Bars: {CONFIDENCE:.0%} intervals. Dashes: an equal share.\n"
        f"{printable(subject_text(book.board, book.players))}. Estimated from games at level {book.level}."
    )
    title = look.paragraph("caption", _TITLE, TITLE, inks.ink, bold=True)
    return stacked([board, title, key, look.paragraph("caption", about, NOTE, inks.quiet, width=width)], 0.6 * _ROW)


def _reply_labels(book: OpeningBook, entries: Sequence[FirstTurn]) -> dict[Cell, str]:
    """Each site's reply stands in the next cell of its row, if that has room."""
    board, labels = book.board, dict[Cell, str]()
    replies = {
        image[site]: image[answer]
        for image in reversed(symmetries(board, book.players))
        for entry in entries
        for site in board.sites.intersection(entry.turn.split())
        for answer in board.sites.intersection(entry.reply.split())
    }
    for site in in_order(replies):
        row, column = row_and_column(site)
        for step, text in ((1, f"→{replies[site]}"), (-1, f"{replies[site]}←")):
            cell = cell_name(row, column + step)
            if cell in board.territory and cell not in board.sites and cell not in labels:
                labels[cell] = text
                break
    return labels


def _key(book: OpeningBook, look: Look) -> Picture:
    entries, inks = book.first_turns, look.palette
    columns = {
        "First turn": [entry.turn for entry in entries],
        "Red's score": list(map(score_text, entries)),
        "": [],
        "Games": [f"{entry.games:,}" for entry in entries],
        "Best reply": [entry.reply for entry in entries],
    }
    layers: list[Layer] = []
    x = 0.0
    for heading, texts in columns.items():
        if not heading:
            layers += _bars(entries, 1 / book.players, x, look)
            x += _BARS + _GAP
            continue
        layers.append(look.words("key", heading, [(x, 0)], NOTE, inks.ink, bold=True, anchor=0))
        layers += [
            look.words("key", text, [(x, -row * _ROW)], NOTE, inks.ink, anchor=0) for row, text in enumerate(texts, 1)
        ]
        x += max(look.width(heading, NOTE, True), *(look.width(text, NOTE) for text in texts)) + _GAP
    return Picture(tuple(layers), Box(0, -(len(entries) + 0.5) * _ROW, x - _GAP, _ROW / 2))


def _bars(entries: Sequence[FirstTurn], equal: float, left: float, look: Look) -> Iterator[Layer]:
    inks = look.palette
    least = math.floor(10 * min(equal, *(entry.low for entry in entries))) / 10
    most = math.ceil(10 * max(equal, *(entry.high for entry in entries))) / 10

    def x(share: float) -> float:
        return left + _BARS * (share - least) / (most - least)

    yield look.words("key", f"{equal:.0%}", [(x(equal), 0)], NOTE, inks.quiet)
    line = strokes([[(x(equal), -_ROW / 2), (x(equal), -(len(entries) + 0.5) * _ROW)]])
    yield Stamp("equal share", line, edge=inks.quiet, width=0.75, dashes=(2, 2))
    rows, red = [(entry, -row * _ROW) for row, entry in enumerate(entries, 1)], inks.pieces["red"]
    yield Stamp("interval", strokes([[(x(e.low), y), (x(e.high), y)] for e, y in rows]), edge=red.edge, width=1.3)
    yield Stamp(
        "score", oval(0, 0, 2.8, 2.8), [(x(e.score), y) for e, y in rows], fill=red.fill, edge=red.edge, width=0.75
    )


def map_backdrop(book: OpeningBook, paper: str) -> Backdrop:
    rows = (f"{entry.turn} scores {score_text(entry)}, best reply {entry.reply}." for entry in book.first_turns)
    return Backdrop(paper, _TITLE, " ".join([f"{subject_text(book.board, book.players)}.", *rows]))


def findings_height(book: OpeningBook) -> float:
    return 1.5 + 0.46 * len(book.findings)


def draw_findings(book: OpeningBook, ax: Axes, inks: Palette) -> Axes:
    findings = book.findings
    backing = {"facecolor": inks.paper, "edgecolor": "none", "pad": 1}
    for row, (topic, finding) in enumerate(findings.items()):
        name = ", against ".join(comparison(topic, finding))
        words: dict[str, Any] = {"transform": ax.get_yaxis_transform(), "fontproperties": font(NOTE), "va": "center"}
        ax.text(0.005, row - 0.45, name[0].upper() + name[1:], color=inks.ink, bbox=backing, **words)
        ax.hlines(row, finding.low, finding.high, color=inks.ink, linewidth=1.4)
        ax.plot(finding.gain, row, "o", color=inks.ink, markerfacecolor=inks.ink if finding.is_clear else inks.paper)
        ax.text(1.01, row, f"{signed(finding.gain)} ({interval_text(finding)})", color=inks.ink, **words)
    ax.axvline(0, color=inks.quiet, linestyle="--", linewidth=0.9, zorder=1)
    ax.set(yticks=[], ylim=(len(findings) - 0.6, -0.8))
    ax.xaxis.set_major_formatter(FuncFormatter(lambda share, _: signed(share)))
    ax.grid(axis="x", color=rule(inks), linewidth=0.75)
    ax.spines["left"].set_visible(False)
    note = f"{subject_text(book.board, book.players)}\nBars: {CONFIDENCE:.0%} intervals. Hollow: not told apart."
    dress(ax, inks, title="What each choice gains (estimated)", note=note, x_label="Points of score")
    return ax
