"""The numbers and goals of the game, as a value. It travels with the board, and defaults to the rulebook."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Any, Literal

from analysis.errors import DefectsError, InputError
from analysis.toolbox.text.parsing import shown

COLOURS = ("red", "blue", "yellow", "purple")  # in seat order
PLAYERS = (2, 3, 4)
ANY: Literal["any"] = "any"

# The least and the most that each number may be.
RANGES = {"anthills": (2, 7), "ants": (1, 999), "placements": (1, 20), "moves": (0, 20), "crossings": (0, 9)}
_RULEBOOK_CROSSINGS = {2: 1, 3: 1, 4: 2}

Goal = frozenset[int]  # a set of territories


@dataclass(frozen=True)
class Rules:
    """What each colour has, and may do in a turn. At most one anthill is placed in a turn, and at most one moved."""

    anthills: int = 7
    ants: int = 60
    placements: int = 3
    moves: int = 3
    crossings: int | None = None  # None is the rulebook's number, which depends on the players
    first_round: tuple[int, ...] = (3, 4, 5, 6)  # each seat's placements
    goals: Literal["any"] | tuple[Goal, ...] | None = None  # None: the rulebook's where they fit, and else any

    def __post_init__(self) -> None:
        object.__setattr__(self, "first_round", tuple(self.first_round))
        if self.goals is not None and self.goals != ANY:
            object.__setattr__(self, "goals", tuple(sorted(set(map(frozenset[int], self.goals)), key=sorted)))
        if defects := list(self._defects()):
            raise DefectsError("These rules cannot be played", defects)

    def crossings_for(self, players: int) -> int:
        """How often each colour may cross in a game."""
        return _RULEBOOK_CROSSINGS[players] if self.crossings is None else self.crossings

    def placements_in(self, round: int, colour: str) -> int:
        """How many pieces a colour may place in its turn of this round."""
        return self.first_round[COLOURS.index(colour)] if round == 1 else self.placements

    def moves_in(self, round: int) -> int:
        """How many pieces a colour may move in its turn of this round."""
        return 0 if round == 1 else self.moves

    def changes(self) -> dict[str, Any]:
        """What differs from the rulebook, as a board file's `[rules]` holds it. IDs depend on its form and order."""
        table = {f.name: getattr(self, f.name) for f in fields(self) if getattr(self, f.name) != f.default}
        if "first_round" in table:
            table["first_round"] = list(self.first_round)
        if isinstance(self.goals, tuple):
            table["goals"] = [sorted(goal) for goal in self.goals]
        return table

    def _defects(self) -> Iterator[str]:
        for name, (least, most) in RANGES.items():
            value = getattr(self, name)
            if not (_is_within(value, least, most) or (name == "crossings" and value is None)):
                yield f"`{name}` is a whole number from {least} to {most}, not {shown(value)}"
        least, most = RANGES["placements"]
        if len(self.first_round) != len(COLOURS) or not all(_is_within(n, least, most) for n in self.first_round):
            yield f"`first_round` has a number from {least} to {most} for each seat, such as [3, 4, 5, 6]"
        if self.goals == ():
            yield '`goals` is empty, so nobody could win; write "any", or a list such as [[2, 4, 5, 6, 8]]'
        for goal in self.goals if isinstance(self.goals, tuple) else ():
            if len(goal) != self.anthills:
                yield f"a goal has a territory for each of the {self.anthills} anthills, but one is {sorted(goal)}"


def _is_within(value: object, least: int, most: int) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and least <= value <= most


RULEBOOK = Rules()


def first_round_text(pieces: Iterable[int]) -> str:
    """Such as 3/4/5."""
    return "/".join(map(str, pieces))


def check_players(players: object) -> None:
    if players not in PLAYERS:
        raise InputError(f"The game is for 2, 3 or 4 players, not {players!r}.")
