"""The opening tree at one position, as plain text."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from analysis.formats.provenance import subject_text
from analysis.game.notation import format_line
from analysis.matches.estimate import CONFIDENCE
from analysis.toolbox.text.tables import text_table
from analysis.toolbox.text.wording import counted

if TYPE_CHECKING:
    from analysis.openings.tree.results import OpeningTree, TreeTurn

WIDTH = 100
_GROWING = "To grow it, add --deepen 100."
_SHOWN_TURNS = 2  # of each turn's main line; the best turn's is given whole


def tree_text(tree: OpeningTree) -> str:
    return "\n\n".join([subject_text(tree.position.board, tree.position.players), *tree_parts(tree)])


def tree_parts(tree: OpeningTree) -> Iterator[str]:
    position = tree.position
    heading = f"{position.to_move.capitalize()} to move in round {position.round}"
    if position.winner:
        yield f"The game is over: {position.winner} has won."
    elif not tree.turns:
        yield f"{heading}. The opening tree {'is still empty' if tree.is_start else 'ends here'}. {_GROWING}"
    else:
        yield from _turns(tree, heading)
    if tree.own_turns:
        rows = [(own.turn, own.games, own.wins, own.draws, own.losses) for own in tree.own_turns]
        table = text_table([("turn", "games", "won", "undecided", "lost"), *rows], "<>>>>", indent=2)
        yield f"Your games, as they ended for {position.to_move}\n{table}"


def _turns(tree: OpeningTree, heading: str) -> Iterator[str]:
    sites = tree.is_start
    rows = [["turn", f"{tree.position.to_move}'s score", "games", "draws", "then", *["sites"] * sites]]
    rows += [
        [
            turn.turn,
            score_text(turn),
            f"{turn.games:,}",
            f"{turn.draws:.0%}" if turn.games else "",
            format_line(turn.line[1 : _SHOWN_TURNS + 1 - sites]),
            *[" ".join(turn.sites)] * sites,
        ]
        for turn in tree.turns
    ]
    yield f"{heading} (mirror images count as one)\n" + text_table(rows, "<<>><" + "<" * sites, indent=2)
    if len(line := tree.turns[0].line) > 1:
        tested = tree.turns[0].tested
        thin = f". After turn {tested} it rests on few games." * (tested < len(line))
        main_line = f"Main line: {format_line(line)}{'' if tree.turns[0].proven else thin}"
        yield textwrap.fill(main_line, WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    if not tree.games:
        yield f"The tree has no games here yet. {_GROWING}"
        return
    earlier = f" An earlier engine played {tree.earlier_games:,} of them, which count for less."
    yield textwrap.fill(
        f"The tree has {counted(tree.games, 'game')} of the engine at level {tree.level} from here."
        f"{earlier if tree.earlier_games else ''} A score is the share of games won along the turn's main line, "
        f"with its {CONFIDENCE:.0%} range. It is an estimate about the engine, unless it is proven. {_GROWING}",
        WIDTH,
    )


def score_text(turn: TreeTurn) -> str:
    if turn.proven:
        return f"{'wins' if turn.proven == 'win' else 'loses'} in {turn.within} (proven)"
    return f"{turn.score:.0%} ({turn.low:.0%} to {turn.high:.0%})"
