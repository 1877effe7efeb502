"""Holding the computer to a plan, so that paired games can compare two plans."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from analysis.errors import InputError
from analysis.game.cells import Cell
from analysis.game.position import Position


@dataclass(frozen=True)
class Restraint:
    """Limits on the mover's own plan; it still knows all that its rivals may do.

    They yield to a win in one turn, and to the only way to stop one.
    """

    goals: Collection[Collection[int]] | None = None  # the only goals that it plays for
    sites: Collection[Cell] | None = None  # the only sites that its anthills go on
    may_cross: bool = True  # in this turn

    def wanted_goals(self, position: Position) -> list[bool]:
        """For each of the board's goals, whether it is played for."""
        goals = position.board.goals(position.players)
        wanted = goals if self.goals is None else [frozenset(goal) for goal in self.goals]
        if not wanted or not set(wanted) <= set(goals):
            raise InputError(f"A restraint names some of the board's goals, such as {sorted(goals[0])}.")
        return [goal in wanted for goal in goals]

    def barred_sites(self, position: Position) -> frozenset[Cell]:
        sites = position.board.sites
        allowed = sites if self.sites is None else set(self.sites)
        if others := sorted(map(str, allowed - sites)):
            raise InputError(f"A restraint names sites of the board, and {others[0]} is no site.")
        lands = position.board.territories if self.goals is None else {one for goal in self.goals for one in goal}
        return frozenset(site for site in sites if site not in allowed or position.board.territory[site] not in lands)
