"""Spreading grades, themes, turns and colours over the slots of a batch.

A slot's aim does not depend on how many slots there are, so a longer batch begins with the shorter one.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from puzzles.aims import Aim, obstacle

if TYPE_CHECKING:
    from puzzles.request import Request

Choice = TypeVar("Choice", bound=Hashable)

# What a grade teaches when no theme is asked for.
_LESSONS: dict[str, tuple[tuple[str, ...], ...]] = {
    "beginner": ((),),
    "easy": (("junction",), ("site",)),
    "medium": (("recycle",), ("detour",), ("supply",), ("recycle",), ("detour",)),
    "hard": (("anthill",), ("corner",)),
    "master": (("crossing",),),
}
_ROUNDS = 24  # of the grades' weights, after which the aims repeat


def turns_for(request: Request, grade: str, themes: tuple[str, ...]) -> list[int]:
    possible = [turns for turns in request.turns if not obstacle(turns, grade, themes, request.players)]
    # A crossing and nothing else makes a poor puzzle, so it comes only if nothing else will do.
    return [turns for turns in possible if turns > 1 or grade != "master"] or possible


def _least_used(choices: Sequence[Choice], used: Counter[Choice], rng: random.Random) -> Choice:
    """A choice that stands twice is made twice as often."""
    choice = min(choices, key=lambda choice: (used[choice] / choices.count(choice), rng.random()))
    used[choice] += 1
    return choice


@lru_cache(maxsize=4)
def _aims(request: Request) -> list[Aim]:
    rng = random.Random(f"{request.seed} mix")
    colours: Counter[str] = Counter()
    if request.kind != "connect":
        return [Aim(request.turns[0], None, (), _least_used(request.colours, colours, rng)) for _ in range(_ROUNDS)]
    weights = dict(request.grades)
    grades: Counter[str] = Counter()
    lessons: Counter[tuple[str, ...]] = Counter()
    lengths: Counter[int] = Counter()
    aims = []
    for _ in range(_ROUNDS * sum(weights.values())):
        # Sainte-Laguë's rule keeps every beginning of the batch near the proportions.
        grade = min(weights, key=lambda grade: (grades[grade] + 0.5) / weights[grade])
        grades[grade] += 1
        themes = request.themes or _least_used(_LESSONS[grade], lessons, rng)
        turns = _least_used(turns_for(request, grade, themes), lengths, rng)
        aims.append(Aim(turns, grade, themes, _least_used(request.colours, colours, rng)))
    return aims


def aim_of(request: Request, slot: int) -> Aim:
    aims = _aims(request)
    return aims[slot % len(aims)]


def other_aim(request: Request, aim: Aim, rng: random.Random) -> Aim:
    """An aim that meets the request as well, for a board on which the first is out of reach."""
    if aim.grade is None:
        return aim
    grade = aim.grade if request.grades_asked else rng.choice(list(dict(request.grades)))
    themes = request.themes or rng.choice(_LESSONS[grade])
    return Aim(rng.choice(turns_for(request, grade, themes)), grade, themes, aim.colour)
