"""What the exact solvers can prove for the engine, each question within its own small effort."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from analysis.engine.efforts import Efforts
from analysis.errors import IllegalAction, LimitReached
from analysis.game.notation import format_turn, parse_turn
from analysis.game.position import Position
from analysis.solvers.wins.forced import ForcedWin, Proposer, forced_win, main_defences, quick_loss, quick_win
from analysis.solvers.wins.solved import known_loss, known_win, shipped_solution
from analysis.toolbox.effort import Effort


class Proof(NamedTuple):
    """Of a position: the winner needs at most so many more turns. `key` is the first, if it is the winner's to play."""

    winner: str
    turns: int
    key: str | None = None


def win_of(position: Position, turns: int, effort: float, propose: Proposer | None = None) -> Proof | None:
    if win := quick_win(position, turns, Effort(effort), propose):
        return Proof(position.to_move, win.turns, win.turn)
    return None


def win_in_two(position: Position, effort: float) -> Proof | None:
    """Every turn is tried, as far as the effort reaches."""
    win: ForcedWin | None = None
    with suppress(LimitReached):
        win = forced_win(position, 2, Effort(effort))
    return win and Proof(position.to_move, win.turns, win.turn)


def known_proof(position: Position, efforts: Efforts) -> Proof | None:
    """On a solved board, for a level that looks so far: what is on record, or the win in two at which that ends."""
    solved = shipped_solution(position.board) if position.players == 2 else None
    if not solved or not solved.winner:
        return None
    if position.to_move != solved.winner:
        return Proof(solved.winner, turns) if (turns := known_loss(position)) and turns < efforts.turns else None
    if win := known_win(position):
        return Proof(position.to_move, win.turns, win.turn) if win.turns <= efforts.turns else None
    return win_in_two(position, efforts.keys) if position.round + 1 == solved.turns <= efforts.turns else None


def bare_key(position: Position, proof: Proof, effort: float) -> str:
    """The proof's key, less each action that the win does as well without."""
    turns = proof.turns - 1
    return bare_turn(position, proof.key or "", lambda after: quick_loss(after, turns, Effort(effort)) is not None)


def bare_turn(position: Position, turn: str, is_enough: Callable[[Position], bool]) -> str:
    """The turn less each action without which it still leads to a position that is good enough."""
    actions = list(parse_turn(turn))
    for action in reversed(actions[:]):
        fewer = [other for other in actions if other != action]
        with suppress(IllegalAction):
            if is_enough(position.play(format_turn(fewer))):
                actions = fewer
    return format_turn(actions)


def proven_line(position: Position, proof: Proof, effort: float) -> list[str]:
    """The turns from here to the win against a stubborn defence, as far as the effort reaches."""
    line, turns = ([proof.key], proof.turns - 1) if proof.key else ([], proof.turns)
    with suppress(LimitReached):
        if turns:
            line += main_defences(position.play(line), turns, Effort(effort))[0]
    return line
