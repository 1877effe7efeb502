"""What a turn does, in a sentence."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from analysis.errors import InputError
from analysis.toolbox.text.wording import is_singular, joined

if TYPE_CHECKING:
    from analysis.engine.effects import Effects

Verdict = Literal["win", "loss"]

_WORDS = {
    "en": {
        "red": "Red",
        "blue": "Blue",
        "yellow": "Yellow",
        "purple": "Purple",
        "and": " and ",
        "ant": "1 ant",
        "ants": "{count} ants",
        "wins": "wins the game",
        "forces": "forces a win next turn",
        "forces_later": "forces a win in {count} turns",
        "threatens": "threatens to win",
        "stops": "stops {colour}'s win",
        "crosses": "crosses at {cell}",
        "shuts_in": "shuts {colour} in",
        "keeps_shut": "keeps {colour} shut in",
        "starves": "leaves {colour} too few ants for any network",
        "must_cross": "forces {colour} to cross",
        "costs": "costs {colour} {ants}",
        "anthill": "puts an anthill on {cell}",
        "moved_anthill": "moves an anthill to {cell}",
        "saves": "brings the network {ants} nearer",
        "nothing": "makes nobody's way shorter or longer",
        "but": ", but ",
        "allows": "leaves {colour} a win in one turn",
        "loses": "lets {colour} force a win",
        "opens": "opens a way for {colour}",
        "spares_crossing": "saves {colour} a crossing",
        "helps": "saves {colour} {ants}",
        "loses_way": "leaves {colour} itself without a way",
        "stays_shut": "leaves {colour} itself shut in, unable to win until a rival moves a piece out of its way",
        "short_of_ants": "leaves {colour} itself too few ants to win until a rival moves a piece out of its way",
        "needs_crossing": "leaves {colour} itself needing to cross",
        "sets_back": "sets the network back by {ants}",
    },
    "fr": {
        "red": "Rouge",
        "blue": "Bleu",
        "yellow": "Jaune",
        "purple": "Violet",
        "and": " et ",
        "ant": "1 fourmi",
        "ants": "{count} fourmis",
        "wins": "gagne la partie",
        "forces": "force le gain au prochain tour",
        "forces_later": "force le gain en {count} tours",
        "threatens": "menace de gagner",
        "stops": "pare la menace de {colour}",
        "crosses": "croise en {cell}",
        "shuts_in": "enferme {colour}",
        "keeps_shut": "garde {colour} enfermé",
        "starves": "laisse à {colour} trop peu de fourmis pour tout réseau",
        "must_cross": "oblige {colour} à croiser",
        "costs": "coûte {ants} à {colour}",
        "anthill": "pose une fourmilière en {cell}",
        "moved_anthill": "déplace une fourmilière en {cell}",
        "saves": "avance le réseau de {ants}",
        "nothing": "ne raccourcit ni ne rallonge le chemin de personne",
        "but": ", mais ",
        "allows": "laisse à {colour} un gain en un tour",
        "loses": "laisse {colour} forcer le gain",
        "opens": "ouvre un chemin à {colour}",
        "spares_crossing": "épargne un croisement à {colour}",
        "helps": "fait gagner {ants} à {colour}",
        "loses_way": "laisse {colour} lui-même sans chemin",
        "stays_shut": "laisse {colour} lui-même enfermé, sans gain possible tant qu’un rival ne libère pas la voie",
        "short_of_ants": "laisse {colour} lui-même à court de fourmis tant qu’un rival ne libère pas la voie",
        "needs_crossing": "oblige {colour} lui-même à croiser",
        "sets_back": "retarde le réseau de {ants}",
    },
}


def sentence(effects: Effects, proven: Verdict | None, language: str, within: int | None = None) -> str:
    if language not in _WORDS:
        raise InputError(f"There is no language {language!r}. Choose {joined(_WORDS, ' or ')}.")
    words = _WORDS[language]

    def say(phrase: str, subject: str = "", count: int = 0) -> str:
        ants = words["ant" if is_singular(count, language) else "ants"].format(count=count)
        return words[phrase].format(colour=words.get(subject), cell=subject, ants=ants, count=count)

    good = [say(*phrase) for phrase in _gains(effects, proven, within or 0)]
    bad = [say(*phrase) for phrase in _drawbacks(effects, proven)]
    text = words["but"].join(joined(phrases, words["and"]) for phrases in (good, bad) if phrases) or say("nothing")
    return f"{text[0].upper()}{text[1:]}."


_Phrase = tuple[str, str, int]  # its name, a colour or a cell, and a number of ants or turns


def _gains(effects: Effects, proven: Verdict | None, within: int) -> Iterator[_Phrase]:
    if effects.wins:
        yield "wins", "", 0
        return
    yield from (("stops", colour, 0) for colour in effects.stops)
    if proven == "win" and within > 2:
        yield "forces_later", "", within
    elif effects.threatens:
        yield "forces" if proven == "win" else "threatens", "", 0
    yield from (("shuts_in", colour, 0) for colour in effects.shuts_in if colour != effects.mover)
    yield from (("keeps_shut", colour, 0) for colour in effects.stays_shut_in if colour != effects.mover)
    yield from (("starves", colour, 0) for colour in effects.short_of_ants if colour != effects.mover)
    yield from (("must_cross", colour, 0) for colour in effects.must_cross if colour != effects.mover)
    yield from (("costs", colour, ants) for colour, ants in effects.costs.items() if ants > 0)
    cells = {"crosses": effects.crosses, "anthill": effects.anthill, "moved_anthill": effects.moved_anthill}
    yield from ((phrase, cell, 0) for phrase, cell in cells.items() if cell)
    if effects.saves > 0 and not effects.threatens:
        yield "saves", "", effects.saves


def _drawbacks(effects: Effects, proven: Verdict | None) -> Iterator[_Phrase]:
    if effects.allows:
        yield from (("allows", colour, 0) for colour in effects.allows)
    elif proven == "loss":  # which is proven only with two players
        yield "loses", "blue" if effects.mover == "red" else "red", 0
    else:
        yield from (("opens", colour, 0) for colour in effects.opens)
        yield from (("spares_crossing", colour, 0) for colour in effects.spares_crossing)
        yield from (("helps", colour, -ants) for colour, ants in effects.costs.items() if ants < 0)
        if effects.mover in effects.shuts_in:
            yield "loses_way", effects.mover, 0
        if effects.mover in effects.must_cross:
            yield "needs_crossing", effects.mover, 0
        if effects.saves < 0:
            yield "sets_back", "", -effects.saves
    if effects.mover in effects.stays_shut_in:
        yield "stays_shut", effects.mover, 0
    if effects.mover in effects.short_of_ants:
        yield "short_of_ants", effects.mover, 0
