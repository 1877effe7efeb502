"""An opening book as plain text. Every verdict in it follows from an interval."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from analysis.formats.provenance import subject_text
from analysis.game.rules import first_round_text
from analysis.matches.deadlocks import causes_text
from analysis.matches.estimate import CONFIDENCE, Score, signed
from analysis.openings.tree.report import WIDTH, tree_parts
from analysis.toolbox.text.tables import text_table
from analysis.toolbox.text.wording import counted, joined

if TYPE_CHECKING:
    from analysis.openings.book.fairest import Fairest
    from analysis.openings.book.results import Finding, FirstTurn, OpeningBook

# A topic's question, the choice that was forced, and the one that it is compared with.
TOPICS = {
    "leader": ("Does the first turn matter?", "opening {best}", "opening {worst}"),
    "first_turn": ("What is a whole turn worth?", "playing the first turn", "passing it"),
    "ants": ("Do the first turn's ants matter?", "scattering the first turn's ants", "placing them with care"),
    "diagonal": ("The rival's diagonal, or the other?", "blue on red's diagonal", "blue on the other"),
    "centre": ("Centre or edge first?", "opening near the centre", "opening near the edge"),
    "cross_early": ("When should you cross?", "crossing as soon as it saves a turn", "the engine's own timing"),
    "cross_never": ("What is the crossing worth?", "never crossing", "the engine's own timing"),
    "atlas": (
        "Do the atlas's cheapest plans survive?",
        "following a cheapest plan until it is blocked",
        "playing freely",
    ),
    "compensation": ("What does the compensation do?", "red with the compensation", "red without it"),
}
_JOINED = "The games with these turns have joined the opening tree, which --deepen 0 shows."


def book_text(book: OpeningBook) -> str:
    heading = (
        f"Estimates from {counted(book.games, 'game')} of {book.played_by} at level {book.level}, not about perfect "
        f"play. A score is the share of games won, an undecided game being shared. Intervals are {CONFIDENCE:.0%}."
    )
    answers = [(fairness_question(book), fairness(book))]
    answers += [("Which first round is fairest?", fairest_text(book.fairest))] if book.fairest else []
    answers += [(TOPICS[topic][0], answer(topic, finding)) for topic, finding in book.findings.items()]
    solved = f"This board is solved.\n{_indented(str(book.solved))}\n\n" if book.solved else ""
    return "\n\n".join(
        [
            f"{subject_text(book.board, book.players)}\n{solved}{textwrap.fill(heading, WIDTH)}",
            *(tree_parts(book.tree) if book._is_shipped else [_first_turns(book), _JOINED]),
            "\n".join(f"{question}\n{_indented(text)}" for question, text in answers),
        ]
    )


def _first_turns(book: OpeningBook) -> str:
    """What its own games found, since the user's tree may hold others too."""
    rows = [(e.turn, score_text(e), f"{e.games:,}", e.reply, " ".join(e.sites)) for e in book.first_turns]
    table = text_table([("turn", "red's score", "games", "best reply", "sites"), *rows], "<<><<", indent=2)
    return f"First turns for red (mirror images count as one)\n{table}"


def fairest_text(fairest: Fairest) -> str:
    uneven = "" if fairest.is_even else " That is still not an even game."
    return (
        f"Of the {len(fairest.tried)} that were tried, {first_round_text(fairest.first_round)}. "
        f"In {counted(fairest.red.games, 'fresh game')} with it, red scored {fairest.red}.{uneven}"
    )


def _indented(text: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)


def score_text(entry: FirstTurn) -> str:
    if entry.low == entry.high:
        return f"{entry.score:.0%} (proven)"
    return str(Score(entry.score, entry.low, entry.high, entry.games))


def fairness_question(book: OpeningBook) -> str:
    return f"Is a first round of {first_round_text(book.board.rules.first_round[: book.players])} fair?"


def fairness(book: OpeningBook) -> str:
    undecided = book.deadlocked.count + book.out_of_rounds.count
    games = f"{counted(book.deadlocked.total, 'game')} ({undecided:,} undecided)"
    return f"{seat_verdict(book)} In {games}, {_seats_text(book.seats)}. {causes_text(book.deadlock_causes)}".strip()


def seat_verdict(book: OpeningBook) -> str:
    equal, seats = 1 / book.players, book.seats
    more = joined(colour for colour, score in seats.items() if score.low > equal)
    less = joined(colour for colour, score in seats.items() if score.high < equal)
    if more or less:
        clauses = [f"favours {more}"] * bool(more) + [f"is hard on {less}"] * bool(less)
        return f"It {joined(clauses)}."
    bound = max(max(score.high - equal, equal - score.low) for score in seats.values())
    return f"Every seat is within {points(bound)} of an equal share."


def _seats_text(seats: Mapping[str, Score]) -> str:
    return joined(f"{colour} scored {score}" for colour, score in seats.items())


def answer(topic: str, finding: Finding) -> str:
    return " ".join([verdict(topic, finding), *_details(topic, finding.facts, finding.games)])


def comparison(topic: str, finding: Finding) -> tuple[str, str]:
    _, choice, other = TOPICS[topic]
    return choice.format_map(finding.facts), other.format_map(finding.facts)


def verdict(topic: str, finding: Finding) -> str:
    choice, other = comparison(topic, finding)
    if not finding.is_clear:
        text = f"{choice} is within {points(finding.bound)} of {other}"
    else:
        size = counted(abs(round(100 * finding.gain)), "point")
        text = f"{choice} scores {size} {'more' if finding.gain > 0 else 'less'} than {other}"
    return f"{text[0].upper()}{text[1:]} ({interval_text(finding)}, {counted(finding.games, 'game')})."


def interval_text(finding: Finding) -> str:
    return f"{signed(finding.low)} to {signed(finding.high)}"


def points(bound: float) -> str:
    """A bound is rounded up, so that it stays true."""
    return counted(math.ceil(round(100 * bound, 6)), "point")


def _details(topic: str, facts: Mapping[str, Any], games: int) -> Iterator[str]:
    match topic:
        case "leader":
            yield "They came first and last in the list, and these games were played afterwards."
            yield f"In them, {facts['best']} scored {Score(**facts['score'])}."
        case "centre":
            yield f"The sites were {' '.join(facts['centre'])} against {' '.join(facts['edge'])}."
        case "cross_early":
            yield f"That player {_crossed(facts['forced'], games)}; the engine {_crossed(facts['engine'], games)}."
        case "atlas":
            yield f"The plan was built unchanged in {facts['completed']:,} of these games."
            if (followed := facts["median_followed"]) is not None:
                yield f"In the others it was typically given up after {followed} of its {facts['turns']} turns."
        case "compensation":
            seats = {colour: Score(**score) for colour, score in facts["seats"].items()}
            yield f"With {first_round_text(facts['first_round'])}, {_seats_text(seats)}."


def _crossed(facts: Mapping[str, Any], games: int) -> str:
    if not facts["crossed"]:
        return "never crossed"
    return f"crossed in {facts['crossed'] / games:.0%} of the games, typically in round {facts['median_round']}"
