"""What a turn does, as exact facts about the positions before and after it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analysis.errors import LimitReached
from analysis.game.notation import parse_turn
from analysis.game.position import Position, seen_by
from analysis.solvers.defence.stopping import win_in_one
from analysis.solvers.masks import Masks, territory_bits
from analysis.solvers.turns.solve import fewest_turns
from analysis.steiner.capped.trees import Resource, bounds

_MOST = 2**14 - 2  # what the subset table can count
_DEAREST_CROSSING = 1000


@dataclass(frozen=True)
class Effects:
    """A colour's way is its shortest network with the fewest crossings, wherever its anthills may yet go.

    It crosses no more often than the colour still can, but may take more ants than the colour has.
    """

    mover: str
    wins: bool
    threatens: bool  # the mover would win next turn, if nobody else played
    stops: tuple[str, ...]  # the colours that threatened to win, and no longer do
    allows: tuple[str, ...]  # the colours that would win now, if it were their turn
    crosses: str | None  # the cell
    anthill: str | None  # the site of a new anthill
    moved_anthill: str | None  # the site that an anthill moves to
    saves: int  # how many fewer new ants the mover needs
    costs: Mapping[str, int]  # how many more a rival needs; below 0 if the turn helps it
    must_cross: tuple[str, ...]  # the colours that need more crossings, and have them; the mover may be one
    spares_crossing: tuple[str, ...]  # the rivals that need fewer crossings
    shuts_in: tuple[str, ...]  # the colours left with no way until another moves a piece; the mover may be one
    opens: tuple[str, ...]  # the rivals that had no way, and now have one
    stays_shut_in: tuple[str, ...] = ()  # the colours that had no way, and still have none; the mover may be one
    short_of_ants: tuple[str, ...] = ()  # the colours that have a way, but the ants for none; the mover may be one


class _Need(NamedTuple):
    crossings: int
    ants: int


def effects_of(before: Position, turn: str) -> Effects:
    after, mover, sites = before.play(turn), before.to_move, before.board.sites
    actions, rivals = parse_turn(turn), [] if after.winner else [c for c in before.colours if c != mover]
    old, new = ({colour: _need(position, colour) for colour in before.colours} for position in (before, after))
    allows = tuple(colour for colour in rivals if win_in_one(after, colour))

    def more_ants(colour: str) -> int:
        one, other = old[colour], new[colour]
        return other.ants - one.ants if one and other and one.crossings == other.crossings else 0

    def more_crossings(colour: str) -> int:
        one, other = old[colour], new[colour]
        return other.crossings - one.crossings if one and other else 0

    return Effects(
        mover=mover,
        wins=after.winner == mover,
        threatens=bool(win_in_one(after, mover)),
        stops=tuple(colour for colour in rivals if colour not in allows and win_in_one(before, colour)),
        allows=allows,
        crosses=next((action.cell for action in actions if action.kind == "cross"), None),
        anthill=next((action.cell for action in actions if action.kind == "place" and action.cell in sites), None),
        moved_anthill=next((action.cell for action in actions if action.origin in sites), None),
        saves=-more_ants(mover),
        costs={colour: more_ants(colour) for colour in rivals if more_ants(colour)},
        must_cross=tuple(colour for colour in (*rivals, mover) if more_crossings(colour) > 0),
        spares_crossing=tuple(colour for colour in rivals if more_crossings(colour) < 0),
        shuts_in=tuple(colour for colour in (*rivals, mover) if old[colour] and not new[colour]),
        opens=tuple(colour for colour in rivals if new[colour] and not old[colour]),
        stays_shut_in=tuple(colour for colour in (*rivals, mover) if not old[colour] and not new[colour]),
        short_of_ants=tuple(colour for colour in (*rivals, mover) if _is_short_of_ants(after, colour)),
    )


def _is_short_of_ants(position: Position, colour: str) -> bool:
    if (need := _need(position, colour)) and need.crossings + need.ants > position[colour].ants_left:
        with suppress(LimitReached):
            return fewest_turns(seen_by(position, colour)) is None
    return False


@lru_cache(maxsize=16)
def _need(position: Position, colour: str) -> _Need | None:
    """None if the colour has no way with the crossings that it has left."""
    masks, board = Masks(seen_by(position, colour)), position.board
    goals = tuple(map(territory_bits, board.goals(position.players)))
    crossing = min(len(board.cells), _DEAREST_CROSSING)
    price = np.full(len(board.cells), _MOST + 1)
    price[masks.own | masks.new_hill], price[masks.new_ant], price[masks.crossing] = 0, 1, crossing
    if not position.rules.moves:
        price[masks.new_hill & masks.settled] = _MOST + 1
        settled = territory_bits(board.territory[hill] for hill in position[colour].hills)
        goals = tuple(goal for goal in goals if goal & settled == settled)
    crossings = min(position.crossings_left(colour), position[colour].ants_left)  # a crossing ant is from the supply
    cap = min(_MOST, crossing * (crossings + 1) - 1)
    room = int(bounds(masks.graph, goals, Resource(np.minimum(price, cap + 1), cap))[1][0].max()) if goals else -1
    return _Need(*divmod(cap - room, crossing)) if room >= 0 else None
