"""Where a game turned: each turn weighed against the best one, by the engine and by the exact searches."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from analysis.engine.advice import Analysis, RatedTurn, analyse
from analysis.engine.proofs import Proof, bare_key
from analysis.errors import LimitReached
from analysis.game.game import Game
from analysis.game.position import Position
from analysis.matches.game_loop import is_deadlocked
from analysis.review.explaining import Explanation, explain
from analysis.solvers.defence.stopping import stopping_turn, win_in_one
from analysis.solvers.turns.search import find_win
from analysis.solvers.wins.forced import ForcedWin, defence_within, forced_win, quick_loss, quick_win
from analysis.toolbox.effort import Effort

LEVEL = 3
LONGEST_FORCE = 3  # turns; longer wins count too where the engine has proven them
FORCE_EFFORT = 8.0  # for each position; a key that exists is nearly always found with far less
_SHARE_FOR_LIKELY_TURNS, _SHARE_FOR_ALL_TURNS = 0.2, 0.05  # of it, on the longest wins
_SHARE_FOR_A_CANDIDATE = 0.15  # of that effort, on whether a better turn loses by force too
LEAST_LOSS, MOST_COSTLY = 0.15, 5
LEAST_OF_A_COLOUR = 0.05  # a game can be lost by small steps, and its loser still asks where
_CANDIDATES = 5
_NEVER_CERTAIN = 0.001  # that every turn found loses is no proof
_WORTH_A_LOOK = 0.05  # by how much a later candidate must seem to beat the best turn so far


@dataclass(frozen=True)
class WeighedTurn:
    """Chances are the engine's estimates, unless they are 0 or 1. What was missed or allowed is proven."""

    number: int  # from 1, counting every colour's turns
    round: int
    colour: str
    turn: str
    chance: float  # the mover's, after the turn
    low: float  # as a rated turn has them
    high: float
    chances: Mapping[str, float]  # every colour's, after the turn
    best: str  # the turn that was played, if none was found to be better
    best_chance: float
    best_line: tuple[str, ...]  # the turns that are expected, from `best` on
    best_does: str  # a sentence
    explanation: Explanation | None  # of each turn that can be a turning point
    missed_win: str | None  # a turn that would have won
    missed_force: str | None  # a turn that would have won against any defence, and sooner than the one played
    missed_force_turns: int | None  # within so many turns, itself included
    missed_defence: str | None  # a turn that would have left the next player without a win
    threat: str | None  # the next player's win after the turn that was played
    forced_threat: str | None  # the next player's turn that now forces a win
    forced_threat_turns: int | None
    within: int | None  # the most turns that the winner needs, if `chance` is proven; the mover's count this one
    force_unsettled: bool  # the search for a forced win used up its effort
    unproven: tuple[str, ...]  # what another search could not settle

    @property
    def loss(self) -> float:
        """The chance that the turn gave away."""
        return round(self.best_chance - self.chance, 4)

    @property
    def is_proven_miss(self) -> bool:
        return bool(self.missed_win or self.missed_force or self.missed_defence)


def turning_points(turns: Iterable[WeighedTurn]) -> tuple[int, ...]:
    """The numbers of the proven misses, of the costliest other turns and of each colour's costliest, in order."""
    turns = sorted(turns, key=lambda turn: -turn.loss)
    costly = [turn for turn in turns if not turn.is_proven_miss and turn.loss >= LEAST_LOSS][:MOST_COSTLY]
    costliest = {turn.colour: turn for turn in reversed(turns) if turn.loss >= LEAST_OF_A_COLOUR}.values()
    return tuple(sorted(turn.number for turn in turns if turn.is_proven_miss or turn in (*costly, *costliest)))


def weigh_turns(game: Game, level: int = LEVEL) -> Iterator[WeighedTurn]:
    """Each turn as soon as it has been weighed."""
    moments = [_Moment(p, turn, level) for p, turn in zip(game.positions, (*game.turns, None), strict=True)]
    moments[-1].is_undecided = is_deadlocked(game.turns, game.start.players)
    for number, turn in enumerate(game.turns, 1):
        yield _weighed(number, turn, moments[number - 1], moments[number])


class _Moment:
    """What is known of one position. `played` is the turn that followed, if any."""

    def __init__(self, position: Position, played: str | None, level: int, share: float = 1) -> None:
        self.position, self.played, self.level, self._share = position, played, level, share
        self.win_unsettled = self.force_unsettled = False
        self.is_undecided = False  # the game ends here, as every seat has passed

    @cached_property
    def analysis(self) -> Analysis:
        if self.played:
            return analyse(self.position, self.level, _CANDIDATES, also=[self.played])
        return analyse(self.position, self.level, 1)

    def rate(self, turns: list[str]) -> tuple[RatedTurn, ...]:
        return analyse(self.position, self.level, top=1, also=turns).also

    @property
    def sure_winner(self) -> str | None:
        return self.position.winner or (self.position.to_move if self.surest else None)

    @property
    def reply(self) -> RatedTurn | None:
        """The best turn here, and a proven one if there is one."""
        if self.position.winner or self.is_undecided:
            return None
        return _winning(self, self.surest) if self.surest else self.analysis.turns[0]

    @property
    def surest(self) -> ForcedWin | None:
        return ForcedWin(self.win, 1) if self.win else self.force

    @cached_property
    def win(self) -> str | None:
        try:
            return win_in_one(self.position)
        except LimitReached:
            self.win_unsettled = True
            return None

    @cached_property
    def force(self) -> ForcedWin | None:
        """The mover's shortest forced win that is found.

        It is sought with two players only: in full for two turns, and for more as far as a little effort reaches.
        """
        position = self.position
        if position.players != 2 or position.winner or self.is_undecided or self.win:
            return None
        win = None
        try:
            if position.mover.hills_left <= LONGEST_FORCE and find_win(position, LONGEST_FORCE):
                win = quick_win(position, LONGEST_FORCE, self._effort(_SHARE_FOR_LIKELY_TURNS))
                if not win or win.turns > 2:
                    win = forced_win(position, 2, self._effort()) or win
                with suppress(LimitReached):  # only a small board can be searched in full so far
                    win = win or forced_win(position, LONGEST_FORCE, self._effort(_SHARE_FOR_ALL_TURNS))
        except LimitReached:
            self.force_unsettled = True
        if win:
            effort = self._effort(_SHARE_FOR_LIKELY_TURNS).allowed
            return ForcedWin(bare_key(position, Proof(position.to_move, win.turns, win.turn), effort), win.turns)
        best = self.analysis.turns[0]
        return ForcedWin(best.turn, best.within) if best.proven == "win" and best.within else None

    @cached_property
    def keeps_force(self) -> bool | None:
        """Whether the turn that was played wins as fast as `force` does. None if that is not settled."""
        if not (self.force and self.played):
            return None
        after, turns = self.position.play(self.played), self.force.turns - 1
        try:
            if quick_loss(after, turns, self._effort(_SHARE_FOR_LIKELY_TURNS)) is not None:
                return True
            return defence_within(after, turns, self._effort()) is None
        except LimitReached:
            self.force_unsettled = True
            return None

    def _effort(self, share: float = 1) -> Effort:
        return Effort(share * self._share * FORCE_EFFORT)


class _Choice(NamedTuple):
    rated: RatedTurn
    chance: float
    line: tuple[str, ...]


def _weighed(number: int, turn: str, before: _Moment, after: _Moment) -> WeighedTurn:
    position, mover = before.position, before.position.to_move
    missed_win = None if after.position.winner else before.win
    missed_force = before.force if before.keeps_force is False else None
    missed_defence, is_settled = None, True
    if after.win and not missed_win:
        try:
            missed_defence = stopping_turn(position)
        except LimitReached:
            is_settled = False

    played = before.analysis.also[0]
    if before.force and before.keeps_force:
        played = replace(played, proven="win", within=before.force.turns)
    chances = _chances(mover, played, after)
    best = _Choice(played, chances[mover], played.line)
    missed = missed_win or missed_force
    if before.surest and (missed or chances[mover] < 1):
        rated = _winning(before, before.surest)
        best = _Choice(rated, 1.0, rated.line)
    elif missed_defence:
        best = _best_defence(before, missed_defence)
    elif best.chance < 1:
        best = _better(before, best)

    explanation = None
    if missed or missed_defence or round(best.chance, 4) - round(chances[mover], 4) >= LEAST_OF_A_COLOUR - 1e-9:
        explanation = explain(position, turn, best.rated.turn, after.reply, before.rate)

    low, high = _bounds(chances[mover], played, after)
    is_settled = is_settled and not (before.win_unsettled or after.win_unsettled)
    return WeighedTurn(
        number=number,
        round=position.round,
        colour=mover,
        turn=turn,
        chance=round(chances[mover], 4),
        low=round(low, 4),
        high=round(high, 4),
        chances={colour: round(chance, 4) for colour, chance in chances.items()},
        best=best.rated.turn,
        best_chance=round(best.chance, 4),
        best_line=best.line,
        best_does=best.rated.sentence(),
        explanation=explanation,
        missed_win=missed_win,
        missed_force=missed_force.turn if missed_force else None,
        missed_force_turns=missed_force.turns if missed_force else None,
        missed_defence=missed_defence,
        threat=after.win,
        forced_threat=after.force.turn if after.force else None,
        forced_threat_turns=after.force.turns if after.force else None,
        within=None if after.is_undecided else after.surest.turns if after.surest else played.within,
        force_unsettled=before.force_unsettled,
        unproven=() if is_settled else ("whether a win or a defence was missed",),
    )


def _better(before: _Moment, played: _Choice) -> _Choice:
    """The best of the engine's candidates that a second look bears out, or else the turn that was played."""
    best, margin, reached = played, 0.0, before.position.play(played.rated.turn)
    for rated in before.analysis.turns:
        if rated.chance > best.chance + margin and before.position.play(rated.turn) != reached:
            best = max(best, _second_look(before, rated), key=lambda choice: choice.chance)
        margin = _WORTH_A_LOOK if best.chance else 0.0
    return best


def _best_defence(before: _Moment, stop: str) -> _Choice:
    """A turn that leaves the next player no win in one. `stop` is one, though it may lose later."""
    for rated in before.analysis.turns:
        if not rated.proven and (choice := _second_look(before, rated)).chance:
            return choice
    return _second_look(before, _rated(before, stop))


def _second_look(before: _Moment, rated: RatedTurn) -> _Choice:
    """A candidate, valued as the turn that was played is."""
    mover = before.position.to_move
    after = _Moment(before.position.play(rated.turn), None, before.level, _SHARE_FOR_A_CANDIDATE)
    chance = _chances(mover, rated, after)[mover]
    if refutation := after.surest:
        return _Choice(replace(rated, proven="loss", within=refutation.turns), chance, (rated.turn, refutation.turn))
    return _Choice(rated, chance, (rated.turn, *after.analysis.turns[0].line))


def _winning(moment: _Moment, win: ForcedWin) -> RatedTurn:
    return replace(_rated(moment, win.turn), proven="win", within=win.turns)


def _rated(moment: _Moment, turn: str) -> RatedTurn:
    known = [rated for rated in moment.analysis.turns if rated.turn == turn]
    return (known or moment.rate([turn]))[0]


def _chances(mover: str, rated: RatedTurn, after: _Moment) -> dict[str, float]:
    """Every colour's chance after a turn. Of the two searches, that after the turn has seen further."""
    position = after.position
    if after.is_undecided:
        return dict.fromkeys(position.colours, 1 / position.players)
    if winner := mover if rated.proven == "win" else position.to_move if rated.proven else after.sure_winner:
        return {colour: float(colour == winner) for colour in position.colours}
    if _is_locked_out(rated) and after.analysis.chances[mover] > 0.5:
        return dict.fromkeys(position.colours, 0.5)
    share = 1 - position.players * _NEVER_CERTAIN
    return {colour: _NEVER_CERTAIN + share * chance for colour, chance in after.analysis.chances.items()}


def _bounds(chance: float, rated: RatedTurn, after: _Moment) -> tuple[float, float]:
    """The mover keeps its share of whatever the reply's range leaves."""
    if chance in (0, 1) or after.is_undecided or (reply := after.analysis.turns[0]).proven:
        return chance, chance
    low, high = (chance * (1 - end) / (1 - reply.chance) for end in (reply.high, reply.low))
    return low, min(high, 0.5 if _is_locked_out(rated) else 1)


def _is_locked_out(rated: RatedTurn) -> bool:
    """Whether the mover is one of two, and cannot win if its rival passes for ever."""
    effects = rated.effects
    locked_out = (*effects.shuts_in, *effects.stays_shut_in, *effects.short_of_ants)
    return len(rated.chances) == 2 and effects.mover in locked_out
