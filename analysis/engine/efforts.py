"""How far each level above the first looks, in the one measure of effort."""

from __future__ import annotations

from typing import NamedTuple

ENGINE = 2  # the version of levels 2 to 4; raise it in any release in which they play otherwise


class Efforts(NamedTuple):
    """What a level may spend on one turn. Proofs are sought only with two players, and where a win is near."""

    search: float
    proving: float  # on each turn that the search likes: whether it forces a win, or loses by force
    keys: float  # on finding a forced win that the search has not come upon
    short_keys: float  # the same, for a likely turn that wins in two; where there is none, little of it is spent
    turns: int  # the longest win that is looked for
    is_bold: bool = True  # it keeps a small lead better than the network's hasty games did, and its chances say so


EFFORTS = {
    2: Efforts(0.008, 0.005, 0.005, 0.005, 2, is_bold=False),
    3: Efforts(0.1, 0.03, 0.15, 1.5, 3),
    4: Efforts(1.0, 0.3, 2.0, 6.0, 4),
}
