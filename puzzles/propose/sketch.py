"""Positions that look like games in progress, built backwards from a win that needs the wanted ideas."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass

from analysis.game.allowances import ANTS, CROSSINGS, MOVES, PLACEMENTS
from analysis.game.board import Board
from puzzles.aims import Aim
from puzzles.obvious import far_sites, obvious_goals
from puzzles.propose import gaps, old_columns, opponents
from puzzles.propose.draft import Cells, Draft
from puzzles.propose.network import Smallest
from puzzles.puzzle import GRADES

_WALLS = 5  # times that the opponents play on, until a crossing pays
_CROSSED_ALREADY = 0.35
_CUTS = 30


@dataclass(frozen=True)
class _Game:
    """A draft in which the mover's network is complete."""

    draft: Draft
    ties: Cells  # cells of other networks of the same size
    shared: Cells  # cells that no such network avoids


def sketches(board: Board, players: int, aim: Aim, rng: random.Random) -> Iterator[Draft]:
    """Some drafts of one game. In each, filling `network - own` wins in `aim.turns` turns with no action to spare."""
    if game := _finished_game(Draft.empty(board, players, aim.colour, rng), aim):
        for _ in range(_CUTS):
            draft = game.draft.copy()
            if _go_back(draft, game, aim) and _shows_ideas(draft, aim):
                yield draft


def _finished_game(draft: Draft, aim: Aim) -> _Game | None:
    rng, must_cross = draft.rng, aim.grade == "master"
    crossings = CROSSINGS[len(draft.cells)] if must_cross or rng.random() < _CROSSED_ALREADY else 0
    scale = len(draft.board.cells) ** 0.5  # the board's width; a network has about two widths of pieces
    pieces = rng.uniform(0.7, 1.3) * scale * (1.3 if crossings else 1) / len(draft.opponents) ** 0.6
    lure: Cells = frozenset()
    for _ in range(_WALLS):
        for colour in draft.opponents:
            opponents.play(draft, colour, min(round(pieces), ANTS - 10), lure)
        if not (found := Smallest(draft, crossings).find()):
            return None
        network, smallest = found
        if not must_cross or network & draft.occupied:
            break
        lure, pieces = smallest.cells, pieces + 0.3 * scale / len(draft.opponents)
    else:
        return None

    before = draft.occupied
    draft.network = network
    draft.put(draft.mover, network)
    share = 1.25 if "supply" in aim.themes else rng.uniform(0.75, 1.0)
    for colour in draft.opponents:
        opponents.play(draft, colour, min(round(share * len(network)) - aim.turns, ANTS - 10), smallest.cells)
    blocked = draft.occupied - before - network
    return _Game(draft, smallest.cells - network, smallest.shared(network, blocked))


def _go_back(draft: Draft, game: _Game, aim: Aim) -> bool:
    """Undo the last turns of the game."""
    rng, themes, sites = draft.rng, aim.themes, draft.board.sites
    level = GRADES.index(aim.grade or "medium")
    work = aim.turns - (aim.grade == "master")
    if aim.grade == "master":
        if not gaps.lift(draft, draft.pick(cell for cell, top in draft.on_top.items() if top == draft.mover)):
            return False
        if not work:
            return True
    if "junction" in themes and not ((meetings := gaps.junctions(draft)) and gaps.lift(draft, rng.choice(meetings))):
        return False

    may_move_hill = level >= GRADES.index("hard")
    moved = aim.grade == "hard" or "anthill" in themes or (may_move_hill and rng.random() < 0.2)
    least_placed = ("site" in themes and not moved) + ("corner" in themes and not moved)
    placed = min(work, max(least_placed, rng.choice((0, 0, 1, 1, 1, 2, 2))))
    if not gaps.take(draft, sites, placed + moved, game.shared):
        return False

    recycles = aim.grade == "medium" or not {"recycle", "detour", "supply"}.isdisjoint(themes)
    most = MOVES * work - moved
    spare = rng.randint(1, min(most, 3 + work)) if recycles or (may_move_hill and rng.random() < 0.6) else 0
    supply = rng.randint(0, min(2, PLACEMENTS * work - placed - 1)) if "supply" in themes else None
    ants = PLACEMENTS * work - placed + spare if supply is None else supply + most
    taken = draft.network - draft.own - sites - draft.occupied
    if not gaps.take(draft, draft.network - sites, ants - len(taken), game.shared):
        return False

    if moved:
        site = draft.pick(draft.network & sites - draft.own)
        laid = old_columns.misplace_hill(draft, site, "corner" in themes, spare, game.ties)
        if laid is None:
            return False
        spare -= laid
    if supply is not None:
        stock = ANTS - len(draft.own - sites) - (aim.grade == "master")
        return stock >= supply and old_columns.use_up_supply(draft, stock - supply, aim.turns)
    return old_columns.lay_wrong_ways(draft, spare, game.ties, whole="detour" in themes)


def _shows_ideas(draft: Draft, aim: Aim) -> bool:
    """A quick look at the planned win, which saves proofs of puzzles with another grade or main idea."""
    position, new = draft.position(), draft.network - draft.own
    goal = frozenset(draft.board.territory[hill] for hill in draft.network & draft.board.sites)
    ideas = {
        "corner": goal not in obvious_goals(position),
        "site": not new.isdisjoint(far_sites(position)),
        "junction": not new.isdisjoint(gaps.junctions(draft)),
    }
    if position.winner or any(not ideas.get(theme, True) for theme in aim.themes):
        return False
    if aim.grade == "beginner":
        return not any(ideas.values())
    return "corner" in aim.themes or not ideas["corner"]
