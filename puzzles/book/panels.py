"""What each diagram of an answer shows."""

from __future__ import annotations

from typing import NamedTuple

from analysis.game.notation import PASS
from analysis.game.position import Position
from puzzles.book.marks import Style, Text
from puzzles.book.words import NO_BREAK, Words
from puzzles.puzzle import Puzzle


class Panel(NamedTuple):
    """Turns from a position: the mover's alone, or with `alternate` each colour's in seat order."""

    title: str
    position: Position
    line: tuple[str, ...]
    first_turn: int = 1
    alternate: bool = False


def panels(words: Words, puzzle: Puzzle) -> list[Panel]:
    position, line = puzzle.position, puzzle.line
    if puzzle.kind == "connect":
        before = [position]
        for turn in line[:-1]:
            before.append(before[-1].play_alone(turn))
        return [Panel("", start, (line[turn],), turn + 1) for turn, start in enumerate(before)]
    if puzzle.kind == "stop":
        defence = Panel(words("panel.defence"), position, line, alternate=True)
        failures = [
            Panel(
                words("panel.threat" if turn.turn == PASS else "panel.try"), position, (turn.turn, turn.reply), 1, True
            )
            for turn in puzzle.variations
        ]
        return [*failures[:1], defence, *failures[1:]]
    after_key = position.play(line[0])
    return [
        Panel(words("panel.key"), position, line[:1], alternate=True),
        Panel(words("panel.threat"), after_key, (PASS, line[1]), 2, True),
        *(Panel(words("panel.parry"), after_key, (v.turn, v.reply), 2, True) for v in puzzle.variations),
    ]


def summary(words: Words, puzzle: Puzzle) -> Panel:
    """The answer in one diagram."""
    if puzzle.kind == "connect":
        return Panel("", puzzle.position, puzzle.line)
    title = words("panel.defence" if puzzle.kind == "stop" else "panel.key")
    return Panel(title, puzzle.position, puzzle.line[:1], alternate=True)


def caption(words: Words, panel: Panel, style: Style, prefix: str = "") -> list[list[Text]]:
    """The title, and a row for each turn, numbered as in the diagram."""
    title, position = " · ".join(filter(None, (prefix, panel.title))), panel.position
    rows = [[Text(title, style._replace(face="serif-italic"))]] if title else []
    for number, turn in enumerate(panel.line, panel.first_turn):
        colour = words.term("colours", position.to_move)
        position = position.play(turn) if panel.alternate else position.play_alone(turn)
        if turn != PASS:
            label = words("panel.turn_of" if panel.alternate else "panel.turn", n=number, colour=colour)
            won = [Text(f"{NO_BREAK}{words('panel.wins')}", style)] if position.winner and panel.alternate else []
            rows.append([Text(f"{label} ", style), Text(turn, style.bold), *won])
    return rows
