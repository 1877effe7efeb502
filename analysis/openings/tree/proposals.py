"""Finding turns that are worth a place in the tree, as a task for any worker.

The engine's next best turns mostly differ from its favourite by one ant, which is no choice to offer a player. So new
anthills come first, and other ants are tried only for the turn that leads.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from analysis.engine.advice import RatedTurn, analyse
from analysis.engine.levels import Computer
from analysis.engine.restraint import Restraint
from analysis.engine.sentences import Verdict
from analysis.errors import IllegalAction, InputError, LimitReached
from analysis.game.cells import Cell, in_order
from analysis.game.notation import PASS
from analysis.game.position import Position
from analysis.game.referee import check
from analysis.openings.tree.graph import Choice
from analysis.openings.tree.keys import Frame

FEWEST_CHOICES, MOST_FIRST_TURNS = 3, 40
_LISTED, _VARIED = 12, 6  # the turns that one search rates: its own, and those with one of the leader's ants elsewhere


@dataclass(frozen=True)
class Search:
    """A request for more turns than those that are `known`, of which the first leads."""

    start: Position
    level: int
    seed: str
    known: tuple[str, ...]
    earlier: int  # searches of this position
    by_anthill: bool


def propose(search: Search) -> list[Choice]:
    """The first search brings three turns. Each later one brings a new anthill, and ever more tries of other ants."""
    position, lots, offers = search.start, Random(search.seed), _Offers(search)
    seed = lots.getrandbits(31)
    tries = search.earlier if search.known and not (search.by_anthill and position.round == 1) else 0
    varied = list(filter(offers.is_new, _with_an_ant_elsewhere(position, search.known[0]))) if tries else []
    analysis = analyse(position, search.level, _LISTED, seed, also=lots.sample(varied, min(_VARIED, len(varied))))

    if not search.earlier:
        for turn in _atlas_turns(offers.frame):
            offers.add(turn, "atlas")
    if not search.earlier or analysis.turns[0].proven == "win":
        offers.add_rated(analysis.turns[0])
    if tries:
        alike = [r for r in analysis.turns if offers.frame.sites(r.turn) == offers.frame.sites(search.known[0])]
        offers.fill(sorted([*alike, *analysis.also], key=lambda rated: -rated.chance), len(offers.reached) + tries)

    wanted = max(FEWEST_CHOICES, len(offers.reached) + bool(search.earlier))
    offers.fill((rated for rated in analysis.turns if offers.has_new_anthill(rated.turn)), wanted)
    for _ in range(wanted - len(offers.reached)):
        if position.mover.hills_left and (sites := position.board.sites - position.occupied - offers.sites):
            turn = Computer(search.level, Restraint(sites=sites | position.mover.hills))(position, seed)
            if not offers.frame.sites(turn) and (settling := list(_with_an_anthill(position, turn, sites))):
                turn = max(analyse(position, search.level, 1, seed, also=settling).also, key=lambda r: r.chance).turn
            offers.add(turn, "engine")
    offers.fill(analysis.turns, FEWEST_CHOICES)
    return offers.choices


class _Offers:
    def __init__(self, search: Search) -> None:
        self.frame, self.choices = Frame(search.start), list[Choice]()
        self.reached = {self.frame.after(turn).key for turn in search.known}
        self.sites = {site for turn in search.known for site in self.frame.sites(turn)}

    def has_new_anthill(self, turn: str) -> bool:
        return not self.sites.issuperset(self.frame.sites(turn))

    def is_new(self, turn: str) -> bool:
        return self.frame.after(turn).key not in self.reached

    def add(self, turn: str, source: str, proven: Verdict | None = None, within: int | None = None) -> None:
        """A turn that is not new may still bring a proof."""
        self.choices.append(choice := Choice.of(self.frame, turn, source, proven, within))
        self.reached.add(choice.after)
        self.sites.update(self.frame.sites(turn))

    def add_rated(self, rated: RatedTurn) -> None:
        self.add(rated.turn, "engine", rated.proven, rated.within)

    def fill(self, turns: Iterable[RatedTurn], wanted: int) -> None:
        for rated in turns:
            if len(self.reached) < wanted:
                self.add_rated(rated)


def _atlas_turns(frame: Frame) -> list[str]:
    """On the empty board, the start of a cheapest network through each kind of site. A huge board has no atlas."""
    from analysis.openings.atlas.study import Openings

    turns: dict[tuple[Cell, ...], str] = {}
    if frame.position == Position.start(frame.position.board, frame.position.players):
        with suppress(InputError, LimitReached):
            for site, plan in Openings(frame.position).first_turns().items():
                if plan.line:
                    turns.setdefault(frame.sites(site), plan.line[0])
    return list(turns.values())[: MOST_FIRST_TURNS - 1]


def _with_an_anthill(position: Position, turn: str, sites: Iterable[Cell]) -> Iterator[str]:
    """For where the engine would sooner spend the whole turn on ants: the turn with a site for its last new ant."""
    actions = [action for action in turn.split() if action != PASS]
    last = next((action for action in reversed(actions) if action in position.board.index), None)
    turns = (" ".join([*(action for action in actions if action != last), site]) for site in in_order(sites))
    return (turn for turn in turns if check(position, [turn]).legal)


def _with_an_ant_elsewhere(position: Position, turn: str) -> Iterator[str]:
    """The engine drafts few turns, and may never come upon the best. These put one ant beside another piece."""
    board, actions, after = position.board, turn.split(), position.play(turn)
    own = after[position.to_move]
    for number, action in enumerate(actions):
        origin, dash, cell = action.rpartition("-")
        beside = {near for piece in own.cells - {cell} for near in board.neighbours[piece]} if cell in own.ants else ()
        for other in in_order(set(beside) - board.sites - after.occupied):
            with suppress(IllegalAction):  # the cell is left only later in the turn
                position.play(varied := " ".join([*actions[:number], origin + dash + other, *actions[number + 1 :]]))
                yield varied
