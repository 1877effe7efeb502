"""What the games tell a player to do. Which advice is given follows from each finding's interval."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from analysis.game.position import Position
from analysis.game.rules import first_round_text
from analysis.matches.estimate import Score
from analysis.openings.atlas.study import openings
from analysis.openings.book.fairest import Fairest
from analysis.openings.book.report import comparison, interval_text, points
from analysis.openings.book.results import Finding, OpeningBook
from analysis.openings.tree.results import OpeningTree
from analysis.toolbox.text.wording import joined
from benchmarks.findings.gallery import Gallery
from benchmarks.markdown import text
from figures.charts.frame import dress, save_axes
from figures.charts.openings import save_chart
from figures.diagram.drawing import save_diagram
from figures.render.theme import Theme


class Tip(NamedTuple):
    advice: str
    reason: str  # it begins by saying whether it is estimated or proven
    picture: str

    def __str__(self) -> str:
        return f"{text(f'**{self.advice}** {self.reason}')}\n\n{self.picture}"


# What to tell a player if the forced choice did better, and if it did worse; and its subject, if the games cannot say.
ADVICE = {
    "cross_early": ("Cross as soon as that saves a turn.", "Keep your crossing for late in the game.", "when to cross"),
    "ants": ("Spread your first ants out.", "Place your first ants with care.", "where the first ants go"),
    "centre": ("Start near the centre.", "Start near the edge.", "whether you start near the centre or the edge"),
    "diagonal": ("As Blue, play for Red's diagonal.", "As Blue, play for the other diagonal.", "Blue's diagonal"),
    "atlas": (
        "Build a cheapest network for as long as you are left alone.",
        "Watch your rival from the start, and do not just build the cheapest network.",
        "whether you start on a cheapest network",
    ),
    "cross_never": ("Do without your crossing.", "Do not give up crossing altogether.", "whether you cross at all"),
}
_LAST_CROSSING = "board: starter; red: c3 d3 f3 e4 e5 e6; blue: e3 d2 d4 c4 b3 b2 c2"


def tips(book: OpeningBook, tree: OpeningTree, gallery: Gallery) -> Iterator[Tip]:
    """The opening and the fair game come first, and then the choices that gain the most."""
    start, line = tree.position, tree.turns[0].line[:4]
    fresh = Score(**book.findings["leader"].facts["score"])
    yield Tip(
        f"As Red, open with `{line[0]}`. As Blue, answer it with `{line[1]}`.",
        f"Estimated: this is the book's main line, and in {fresh.games:,} fresh games its first turn scored {fresh}.",
        gallery.picture("line", "The main line", lambda path: save_diagram(start, path, line=line, alternate=True)),
    )
    if fairest := book.fairest:
        yield Tip(
            "For an even game, let Red place {} pieces in the first round and Blue {}.".format(*fairest.first_round),
            f"Estimated: Red then scored {fairest.red}, and with the rulebook's numbers {book.seats['red']}.",
            gallery.picture("fairest", "Red's score with each first round", partial(_save_first_rounds, fairest)),
        )
    clear = {topic: found for topic in ADVICE if (found := book.findings.get(topic)) and found.is_clear}
    by_picture = defaultdict[str, list[str]](list)  # topics that share a picture make one tip
    for topic in sorted(clear, key=lambda topic: -abs(clear[topic].gain)):
        by_picture[_picture(topic, book, gallery)].append(topic)
    for picture, topics in by_picture.items():
        advice = " ".join(ADVICE[topic][clear[topic].gain < 0] for topic in topics)
        yield Tip(advice, f"Estimated: in {' In '.join(_result(topic, clear[topic]) for topic in topics)}", picture)


def _result(topic: str, found: Finding) -> str:
    (choice, other), size = comparison(topic, found), points(round(abs(found.gain), 2))
    more = "more" if found.gain > 0 else "less"
    return f"{found.games:,} games, {choice} scored {size} {more} than {other} ({interval_text(found)})."


def not_told_apart(book: OpeningBook) -> str:
    """Empty if every choice made a difference."""
    subjects = {"leader": "which first turn Red picks"} | {topic: advice[2] for topic, advice in ADVICE.items()}
    alike = [words for topic, words in subjects.items() if (found := book.findings.get(topic)) and not found.is_clear]
    return f"The games showed no clear effect of {joined(alike, ', or ')}." if alike else ""


def _picture(topic: str, book: OpeningBook, gallery: Gallery) -> str:
    def diagram(name: str, description: str, position: Position, **options: Any) -> str:
        return gallery.picture(name, description, lambda path: save_diagram(position, path, **options))

    start, board, facts = Position.start(book.board), book.board, book.findings[topic].facts
    match topic:
        case "ants":
            return diagram(topic, "A first turn with its ants placed with care", start, line=book.first_turns[0].turn)
        case "centre":
            marks = dict.fromkeys(facts["centre"], "circle") | dict.fromkeys(facts["edge"], "square")
            return diagram(topic, "Central sites in circles, and outer ones in squares", start, marks=marks)
        case "diagonal":
            sites = [site for territory in min(map(sorted, board.diagonals)) for site in board.sites_of[territory]]
            return diagram(topic, "The sites in the two corners of one diagonal", start, network=sites)
        case "atlas":
            return plan_picture(gallery)
    position = Position.parse(_LAST_CROSSING)
    assert position.play("^e3").winner
    return diagram("crossing", "Red has kept its crossing, and wins with it", position, line="^e3")


def plan_picture(gallery: Gallery) -> str:
    description = "The cheapest network, with each piece numbered by its turn"
    return gallery.picture("plan", description, lambda path: save_chart(openings().best(1)[0], "plan", path))


def _save_first_rounds(fairest: Fairest, path: Path) -> None:
    inks, scores = Theme().palette(False), {**fairest.tried, fairest.first_round: fairest.red}

    def draw(ax: Axes) -> Axes:
        for pieces, red in sorted(scores.items(), key=lambda item: item[1].share):
            name, ink = first_round_text(pieces), inks.ink if pieces == fairest.first_round else inks.quiet
            ax.plot([red.low, red.high], [name, name], color=ink)
            ax.plot(red.share, name, "o", color=ink, markerfacecolor=ink if ink == inks.ink else inks.paper)
        ax.axvline(0.5, color=inks.quiet, linestyle="--", linewidth=0.9)
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.margins(y=0.5 / len(scores))
        note = "Pieces for Red and Blue. Filled: the one that was chosen, in fresh games."
        dress(ax, inks, title="The fairest first round (estimated)", note=note, x_label="Red's score")
        return ax

    save_axes(draw, path, 1.4 + 0.2 * len(scores), inks)
