"""The best few turns in a position, each with its chance, the line expected, and what it does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from analysis.engine.efforts import EFFORTS
from analysis.engine.levels import check_level, check_seed, computer_turn, require_turn_to_play
from analysis.engine.sentences import Verdict, sentence
from analysis.errors import check_whole_number
from analysis.formats.provenance import subject
from analysis.game.display import Displayed
from analysis.game.notation import as_turn, format_line
from analysis.game.position import Position, require_position

if TYPE_CHECKING:
    from analysis.engine.effects import Effects
    from analysis.engine.thinking import Thinking

MOST_TURNS = 20
_LEAST_EFFORTS = EFFORTS[2]._replace(search=1e-6)  # it values level 1's turns
_SHARE_OF_A_GIVEN_TURN = 0.4  # of the search's effort, which is about what its favourite gets


@dataclass(frozen=True)
class RatedTurn:
    """`chance` is the mover's expected score, from 0 to 1. It is an estimate unless `proven` is "win" or "loss".

    About nine times in ten, a fresh search of the position after the turn gives a chance between `low` and `high`.
    That is measured for the best turn of level 3, with two players.
    """

    turn: str
    chance: float
    proven: Verdict | None
    line: tuple[str, ...]  # this turn, and then those expected of each colour in seat order
    effects: Effects
    chances: Mapping[str, float]  # every colour's
    low: float
    high: float
    within: int | None  # the most turns that a proven result takes its winner; in a win, this turn is the first

    def sentence(self, language: str = "en") -> str:
        """What the turn does, in English ("en") or French ("fr")."""
        return sentence(self.effects, self.proven, language, self.within)

    @property
    def verdict(self) -> str:
        """`62% (estimate, 51% to 72%)`, or `wins in 3 (proven)`."""
        if self.proven:
            return f"{'wins' if self.proven == 'win' else 'loses'} in {self.within} (proven)"
        chance, low, high = (f"{min(0.99, max(0.01, share)):.0%}" for share in (self.chance, self.low, self.high))
        return f"{chance} (estimate, {low} to {high})"

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "line": list(self.line), "sentence": self.sentence()}


@dataclass(frozen=True)
class Analysis(Displayed):
    """`turns` has the best first. `chances` are each colour's expected score after the best; they add up to 1."""

    position: Position
    level: int
    turns: tuple[RatedTurn, ...]
    chances: Mapping[str, float]
    also: tuple[RatedTurn, ...] = ()  # the turns that were asked about

    @property
    def heading(self) -> str:
        return f"{self.position.to_move.capitalize()} to move in round {self.position.round}, at level {self.level}"

    def named_turns(self) -> list[tuple[str, RatedTurn]]:
        return [(f"{n}.", turn) for n, turn in enumerate(self.turns, 1)] + [("Yours:", turn) for turn in self.also]

    def __str__(self) -> str:
        rows = [self.heading]
        for name, rated in self.named_turns():
            rows += ["", f"{name} {rated.turn}    {rated.verdict}", f"   {rated.sentence()}"]
            rows += [f"   Expected next: {format_line(rated.line[1:])}"] * (len(rated.line) > 1)
        if self.position.players > 2:
            shares = ", ".join(f"{colour} {chance:.0%}" for colour, chance in self.chances.items())
            rows += ["", f"Chances after the best turn: {shares}."]
        return "\n".join(rows)

    def to_dict(self) -> dict[str, Any]:
        return {
            **subject(self.position.board, self.position.players),
            "to_move": self.position.to_move,
            "level": self.level,
            "chances": dict(self.chances),
            "turns": [turn.to_dict() for turn in self.turns],
            "also": [turn.to_dict() for turn in self.also],
        }


def analyse(position: Position, level: int = 3, top: int = 3, seed: int = 0, *, also: Iterable[str] = ()) -> Analysis:
    """The `top` best turns that the engine finds for the side to move, against opposition.

    A higher `level`, from 1 to 4, searches further. The turns in `also` are rated by the same search.
    """
    require_turn_to_play(position)
    check_whole_number("The number of turns to show", top, MOST_TURNS)
    asked = [as_turn(turn) for turn in ([also] if isinstance(also, str) else also)]
    for turn in asked:
        position.play(turn)
    thinking = _think(position, level, seed)
    given = [thinking.consider(turn, share=_SHARE_OF_A_GIVEN_TURN) for turn in asked]
    for node in given:
        thinking.examine(node, in_full=True)
    best = thinking.recommended(top)
    return Analysis(
        position,
        level,
        tuple(_rated(thinking, node, thinking.turn(node)) for node in best),
        _by_colour(thinking, best[0]),
        tuple(_rated(thinking, node, turn) for node, turn in zip(given, asked, strict=True)),
    )


def deepening(position: Position, top: int = 3, seed: int = 0) -> Iterator[Analysis]:
    """Ever deeper analyses, one for each level from 2 up."""
    return (analyse(position, level, top, seed) for level in EFFORTS)


def chances(position: Position, level: int = 2, seed: int = 0) -> dict[str, float]:
    """Each colour's expected score after the best turn that is found, or at the end of the game. They add up to 1."""
    require_position(position)
    if position.winner:
        return {colour: float(colour == position.winner) for colour in position.colours}
    thinking = _think(position, level, seed)
    return _by_colour(thinking, thinking.recommended(1)[0])


def _think(position: Position, level: int, seed: int) -> Thinking:
    check_level(level)
    check_seed(seed)
    from analysis.engine.thinking import Thinking
    from analysis.solvers.defence.stopping import win_in_one

    thinking = Thinking(position, EFFORTS.get(level, _LEAST_EFFORTS), seed)
    if turn := computer_turn(position, seed=seed) if level == 1 else win_in_one(position):
        thinking.examine(thinking.consider(turn))
    return thinking


def _rated(thinking: Thinking, node: int, turn: str) -> RatedTurn:
    from analysis.engine.effects import effects_of

    line = (turn, *list(thinking.line(node))[1:])
    position, chances = thinking.position, _by_colour(thinking, node)
    effects = effects_of(position, turn)
    proven, (low, high) = thinking.verdict(node), thinking.bounds(node)
    return RatedTurn(turn, chances[position.to_move], proven, line, effects, chances, low, high, thinking.within(node))


def _by_colour(thinking: Thinking, node: int) -> dict[str, float]:
    return dict(zip(thinking.position.colours, thinking.chances(node), strict=True))
