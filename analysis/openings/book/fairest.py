"""The search for the first round that gives two players the most equal chances."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.game.rules import RANGES
from analysis.matches.estimate import Score
from analysis.matches.game_loop import Record

FirstRound = tuple[int, int]  # the pieces that red and blue place
Games = Sequence[tuple[FirstRound, str]]  # each with a name; games of one name share their seed

FEWEST_GAMES = 60
_MOST_EXTRA = 4  # pieces for blue
_FINE = 2_500  # from this many games on, red's number is varied too, which gives steps smaller than a piece
_CHECKING = 0.4  # the share of the games that is kept for the winner
_LAPS, _AT_ONCE = 80, 3  # that all the games would fill, and the first rounds in each
_HOPE = 1.5  # in standard errors
_PIECE = 0.15  # what one piece may well be worth
_BUMPS = (0.01, 0.03, 0.1, 0.3)  # how far a score may lie from what the pieces alone would give


@dataclass(frozen=True)
class Fairest:
    """`red` is red's score in games that were played after the choice. `tried` has its scores during the search."""

    first_round: FirstRound
    red: Score
    tried: Mapping[FirstRound, Score]

    @property
    def is_even(self) -> bool:
        """As far as the fresh games can tell."""
        return self.red.low <= 0.5 <= self.red.high

    def to_dict(self) -> dict[str, Any]:
        tried = [{"first_round": list(pieces), "red": red.to_dict()} for pieces, red in self.tried.items()]
        return {"first_round": list(self.first_round), "red": self.red.to_dict(), "tried": tried}

    @classmethod
    def from_dict(cls, table: Mapping[str, Any]) -> Fairest:
        tried = {tuple(entry["first_round"]): Score(**entry["red"]) for entry in table["tried"]}
        return cls(tuple(table["first_round"]), Score(**table["red"]), tried)


def fairest(reds_pieces: int, games: int, play: Callable[[Games], Sequence[Record]]) -> Fairest:
    """Each lap goes to the few that could be closest to an even score. The best of them then plays fresh games."""
    least, most = RANGES["placements"]
    reds = (reds_pieces, reds_pieces - 1, reds_pieces + 1) if games >= _FINE else (reds_pieces,)
    tried = [(red, red + extra) for red in reds for extra in range(_MOST_EXTRA + 1) if least <= red <= most - extra]
    played: dict[FirstRound, list[Record]] = {pieces: [] for pieces in sorted(tried or [(most, most)])}

    def fairest_first(errors: float) -> list[FirstRound]:
        means, doubts = _pooled(played)
        return [pieces for _, pieces in sorted(zip(abs(means - 0.5) + errors * doubts, played, strict=True))]

    each = max(2, games // _LAPS // _AT_ONCE)
    for _ in range(int((1 - _CHECKING) * games) // each // _AT_ONCE):
        hopeful = sorted(fairest_first(-_HOPE), key=lambda pieces: bool(played[pieces]))[:_AT_ONCE]
        lap = [(pieces, str(len(played[pieces]) + number)) for pieces in hopeful for number in range(each)]
        for (pieces, _), record in zip(lap, play(lap), strict=True):
            played[pieces].append(record)
    best = fairest_first(_HOPE)[0]
    fresh = play([(best, f"fresh/{number}") for number in range(games - sum(map(len, played.values())))])
    return Fairest(best, _score(fresh), {pieces: _score(some, len(played)) for pieces, some in played.items()})


def _pooled(played: Mapping[FirstRound, Sequence[Record]]) -> tuple[np.ndarray, np.ndarray]:
    """Red's scores and their standard errors. Each piece is worth about the same, so all games tell of every round.

    It is a Bayesian regression on the two numbers of pieces, with the size of bump that fits the games best.
    """
    pieces = np.array(list(played)) - np.mean(list(played), axis=0)
    games = np.array([len(some) for some in played.values()]) + 0.01
    leads = np.array([sum(_results(some)) - len(some) / 2 for some in played.values()]) / games
    noise, plane = np.diag(0.25 / games), 0.25 + _PIECE**2 * pieces @ pieces.T
    prior = min(
        (plane + bump**2 * np.eye(len(games)) for bump in _BUMPS),
        key=lambda prior: np.linalg.slogdet(prior + noise)[1] + leads @ np.linalg.solve(prior + noise, leads),
    )
    pull = prior @ np.linalg.inv(prior + noise)
    return (0.5 + pull @ leads).round(6), np.sqrt(np.diag(prior - pull @ prior)).round(6)


def _results(records: Sequence[Record]) -> list[float]:
    return [record.score("red", 2) for record in records]


def _score(records: Sequence[Record], among: int = 1) -> Score:
    return Score.of(_results(records), among=among, different=len(set(records)))
