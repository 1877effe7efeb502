"""Making one new puzzle: sketch a game, spoil the rival answers, prove what is left."""

from __future__ import annotations

import random
from itertools import islice

from analysis.errors import InputError, LimitReached
from analysis.game.board import Board
from puzzles.aims import Aim
from puzzles.mix import aim_of, other_aim
from puzzles.propose.repair import spoil_rivals
from puzzles.propose.sketch import sketches
from puzzles.prove import prove
from puzzles.puzzle import Puzzle
from puzzles.request import Request

_PATIENCE = 80  # attempts at a slot's first aim, before others that meet the request get their turn
_REPAIRS = 3


def propose(request: Request, slot: int, attempt: int) -> Puzzle | None:
    """One bounded attempt at a slot's puzzle. The same arguments give the same result anywhere."""
    rng = random.Random(f"{request.seed} {slot} {attempt}")
    aim = aim_of(request, slot)
    if attempt >= _PATIENCE:
        aim = other_aim(request, aim, rng)
    try:
        if request.kind == "connect":
            return propose_connect(request.board, request.players, aim, rng)
        from puzzles.duels.propose import propose_duel

        return propose_duel(request.kind, request.board, request.players, aim.colour, rng)
    except LimitReached:
        return None  # what is not proven is not printed


def propose_connect(board: Board, players: int, aim: Aim, rng: random.Random) -> Puzzle | None:
    for draft in islice(sketches(board, players, aim, rng), _REPAIRS):
        if not spoil_rivals(draft, aim.turns):
            continue
        try:
            puzzle = prove("connect", draft.position(), aim.turns)
        except InputError:
            continue
        if puzzle.grade == aim.grade and set(aim.themes) <= set(puzzle.themes):
            return puzzle
    return None
