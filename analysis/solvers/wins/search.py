"""The search for a forced win of any length. The kernels settle its last two turns.

One winning turn is enough for the attacker, so likely turns are tried first, and all of them only to prove that there
is no win. The defender's turns are always covered in full: before a win in two by the zones of keys, and before a
longer one turn by turn. A turn that has worked is the first to be tried in the next position.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations, islice

from analysis.errors import LimitReached
from analysis.game.board import Board
from analysis.solvers.wins.bits import Army, Duel, Step, bits_of, each_bit
from analysis.solvers.wins.machine import TOO_MANY_TURNS, machine_for
from analysis.toolbox.effort import Effort

WIDTH = 3  # of a quick search: the cells that are tried for each piece of a turn
MOST_REPLIES = 1_000_000  # that are held in memory at once
_KEYS_TO_SPOIL = 100
_REMEMBERED = {"key": 24, "defence": 6}


class Search:
    """`turns` always counts the attacker's. What is found is proven; with `sure`, so is finding nothing."""

    def __init__(self, board: Board, effort: Effort, propose: Callable[[Duel], Iterable[Step]] | None = None) -> None:
        self.board, self.effort, self._propose, self._machine = board, effort, propose, machine_for(board)
        self._cells, self._sites = bits_of(board, board.cells), bits_of(board, board.sites)
        self._recent: dict[tuple[str, int, Army], list[tuple[Step, int]]] = defaultdict(list)

    def key(self, duel: Duel, turns: int, sure: bool, avoid: int = 0) -> Step | None:
        """A turn with which the mover forces a win within `turns`, and which fills none of `avoid`."""
        machine, effort = self._machine, self.effort
        if turns <= 2:
            return machine.key(duel, turns, effort, 0 if sure else WIDTH, avoid)
        if win := machine.key(duel, 1, effort, avoid=avoid):
            return win
        tried = set()
        for step in self.likely_keys(duel, turns, avoid):
            if step not in tried and not step.filled & avoid:
                tried.add(step)
                if self.is_lost(duel.play(step), turns - 1, False):
                    return self.remember("key", duel, turns, step)
        key = next(self.keys(duel, turns, avoid), None) if sure else None
        return key and self.remember("key", duel, turns, key)

    def likely_keys(self, duel: Duel, turns: int, avoid: int = 0) -> Iterator[Step]:
        yield from self._recalled("key", duel, turns)
        if self._propose:
            yield from self._propose(duel)
        yield from self._machine.candidates(duel, turns, self.effort, WIDTH, avoid)

    def keys(self, duel: Duel, turns: int, avoid: int = 0) -> Iterator[Step]:
        """Every key of a mover who has no win in one."""
        return (step for step in self.candidates(duel, turns, avoid) if self.is_lost(duel.play(step), turns - 1, True))

    def candidates(self, duel: Duel, turns: int, avoid: int = 0) -> list[Step]:
        """Every key is among these turns, and the likeliest are first."""
        return self._machine.candidates(duel, turns, self.effort, 0, avoid)

    def is_lost(self, duel: Duel, turns: int, sure: bool) -> bool:
        """Whether the rival wins within `turns`, whatever the mover does."""
        return self.defence(duel, turns, sure) is None

    def defence(self, duel: Duel, turns: int, sure: bool, avoid: int = 0) -> Step | None:
        """A turn after which the rival has no win within `turns`; unless `sure`, none that a quick search finds.

        None always proves that there is no defence that fills none of `avoid`.
        """
        machine, effort = self._machine, self.effort
        if turns == 1:
            return machine.stop(duel, effort, avoid) or machine.key(duel, 1, effort, avoid=avoid)
        return self.ready_defence(duel, turns, sure, avoid) or self._first_to_hold(
            duel, turns, sure, self._open_defences(duel, turns, avoid)
        )

    def stubborn(self, duel: Duel, turns: int, avoid: int = 0) -> Step | None:
        """For a mover who loses within `turns`: a turn that makes the rival use them all, as far as likely turns show.

        It takes cells of one key after another, since even a pass may put off a win that is far away.
        """
        best = self.defence(duel, turns - 1, False, avoid)
        while best and (key := self.key(duel.play(best), turns, False)):
            cells = each_bit(key.filled & ~(avoid | best.filled | duel.mover.cells | duel.rival.cells))
            filled = (best.filled | cell for cell in cells if not best.filled & duel.rival.cells)
            steps = (step for more in filled for step in self._machine.steps_filling(duel, more, self.effort))
            if not (larger := self._first_to_hold(duel, turns - 1, False, steps)):
                break
            best = larger
        return best

    def ready_defence(self, duel: Duel, turns: int, sure: bool, avoid: int = 0) -> Step | None:
        """A defence that has worked lately, or the mover's own win."""
        recent = (step for step in self._recalled("defence", duel, turns) if not step.filled & avoid)
        return self._first_to_hold(duel, turns, sure, recent) or self._machine.key(duel, 1, self.effort, avoid=avoid)

    def _first_to_hold(self, duel: Duel, turns: int, sure: bool, steps: Iterable[Step]) -> Step | None:
        step = next((step for step in steps if self.key(duel.play(step), turns, sure) is None), None)
        return step and self.remember("defence", duel, turns, step)

    def _open_defences(self, duel: Duel, turns: int, avoid: int) -> Iterator[Step]:
        if turns > 2:
            yield from self.replies(duel, turns, avoid)
            return
        for filled in self._machine.gaps(duel, self.effort, WIDTH, avoid):
            yield from self._machine.steps_filling(duel, filled, self.effort)
        yield from self._crossings(duel, avoid)

    def replies(self, duel: Duel, turns: int, avoid: int = 0) -> list[Step]:
        """Every turn of the mover's, those first that take the cells of the rival's likely keys."""
        if len(every := list(islice(self.turns(duel, avoid), MOST_REPLIES + 1))) > MOST_REPLIES:
            raise LimitReached(TOO_MANY_TURNS)
        wanted: Counter[int] = Counter()
        for step in self._machine.candidates(duel.play(Step()), turns, self.effort, 2 * WIDTH)[:_KEYS_TO_SPOIL]:
            wanted.update(each_bit(step.filled))
        return sorted(every, key=lambda step: -sum(map(wanted.__getitem__, each_bit(step.filled))))

    def turns(self, duel: Duel, avoid: int = 0) -> Iterator[Step]:
        """Every turn of the mover's that fills none of `avoid`, the larger ones first."""
        rules, mover = self.board.rules, duel.mover
        free = list(each_bit(self._cells & ~(mover.cells | duel.rival.cells | avoid)))
        most = mover.first or rules.placements + min(rules.moves, mover.cells.bit_count())
        for cells in chain.from_iterable(combinations(free, size) for size in range(most, -1, -1)):
            yield from self._machine.steps_filling(duel, sum(cells), self.effort)
        yield from self._crossings(duel, avoid)

    def _crossings(self, duel: Duel, avoid: int) -> Iterator[Step]:
        mover, rival = duel
        if mover.crossings and not mover.first and (mover.cells & ~self._sites).bit_count() < self.board.rules.ants:
            yield from map(Step, each_bit(rival.cells & ~(mover.cells | self._sites | avoid)))

    def _recalled(self, role: str, duel: Duel, turns: int) -> list[Step]:
        """The same army can play a turn again unless the rival has come to stand in its way."""
        recent = self._recent[role, turns, duel.mover]
        return [step for step, crossed in recent if step.filled & duel.rival.cells == crossed]

    def remember(self, role: str, duel: Duel, turns: int, step: Step) -> Step:
        recent, entry = self._recent[role, turns, duel.mover], (step, step.filled & duel.rival.cells)
        if entry in recent:
            recent.remove(entry)
        recent[:] = entry, *recent[: _REMEMBERED[role] - 1]
        return step
