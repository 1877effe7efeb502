"""Why a turn was a mistake: the reply that it allowed, and the one or two actions of the better turn that matter."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.engine.advice import RatedTurn
from analysis.game.notation import Action, format_turn, parse_turn
from analysis.game.position import Position
from analysis.game.referee import check

_MOST_ACTIONS = 2  # to name more is to repeat the turn
_LEAST_FALL = 0.03  # a smaller difference between two chances is noise

_WORDS = {
    "en": {
        "allowed": "It allowed {reply}, which {does}",
        "matters": "In the better turn, what matters is {actions}",
        "and": " and ",
        "takes": ", and the reply uses {cells} too",
        "chance": "Without that, the chance is {percent}% (estimate).",
        "loss": "Without that, the turn loses (proven).",
    },
    "fr": {
        "allowed": "Cela permettait {reply}, qui {does}",
        "matters": "Dans le meilleur tour, l’essentiel est {actions}",
        "and": " et ",
        "takes": ", et la réponse utilise aussi {cells}",
        "chance": "Sans cela, les chances sont de {percent}\u00a0% (estimation).",
        "loss": "Sans cela, le tour perd (prouvé).",
    },
}


@dataclass(frozen=True)
class Explanation:
    reply: RatedTurn | None  # the next colour's best answer to the turn that was played
    matters: tuple[str, ...]  # actions of the better turn; none if no one or two of them stand out
    without: RatedTurn | None  # the better turn less those actions

    def allowed(self, language: str = "en") -> str:
        if not self.reply or self.reply.proven == "loss":
            return ""
        does = self.reply.sentence(language)
        return _WORDS[language]["allowed"].format(reply=self.reply.turn, does=does[0].lower() + does[1:])

    def point(self, language: str = "en") -> str:
        if not (self.matters and self.without):
            return ""
        words, actions = _WORDS[language], parse_turn(" ".join(self.matters))
        text = words["matters"].format(actions=words["and"].join(self.matters))
        needed = {action.cell for action in parse_turn(self.reply.turn) if action.kind != "cross"} if self.reply else ()
        if taken := [action.cell for action in actions if action.cell in needed]:
            text += words["takes"].format(cells=words["and"].join(taken))
        percent = min(99, max(1, round(100 * self.without.chance)))
        return f"{text}. {words['loss' if self.without.proven else 'chance'].format(percent=percent)}"

    def sentences(self, language: str = "en") -> str:
        return " ".join(filter(None, (self.allowed(language), self.point(language))))

    def to_dict(self) -> dict[str, Any]:
        return {"reply": self.reply and self.reply.turn, "matters": list(self.matters), "text": self.sentences()}


Rate = Callable[[list[str]], Sequence[RatedTurn]]  # several turns of one position, by one search


def explain(position: Position, played: str, better: str, reply: RatedTurn | None, rate: Rate) -> Explanation:
    """An action matters if the better turn falls furthest without it. Those that were played too are not the point."""
    actions = parse_turn(better)

    def less(*left_out: Action) -> str:
        return format_turn(action for action in actions if action not in left_out)

    filled = {action.cell for action in parse_turn(played)}
    own = [action for action in actions if action.cell not in filled and check(position, [less(action)]).legal]
    if len(actions) < 2 or not own:
        return Explanation(reply, (), None)
    whole, *lesser = rate([better, *map(less, own)])
    falls = {action: whole.chance - rated.chance for action, rated in zip(own, lesser, strict=True)}
    least = max(_LEAST_FALL, max(falls.values()) / 2)
    matters = [action for action in own if falls[action] >= least]
    if not 0 < len(matters) <= min(_MOST_ACTIONS, len(actions) - 1) or not check(position, [less(*matters)]).legal:
        return Explanation(reply, (), None)
    without = lesser[own.index(matters[0])] if len(matters) == 1 else rate([less(*matters)])[0]
    if without.proven == "win":
        return Explanation(reply, (), None)
    return Explanation(reply, tuple(map(str, matters)), without)
