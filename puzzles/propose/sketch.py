"""Positions that look like games in progress, built backwards from a win that needs the wanted ideas."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass

from analysis.game.allowances import ANTS, CROSSINGS, MOVES, PLACEMENTS
from analysis.game.board import Board
from puzzles.aims import Aim
from puzzles.obvious import far_sites, obvious_goals
from puzzles.propose import corners, gaps, old_columns, opponents
from puzzles.propose.draft import Cells, Draft
from puzzles.propose.network import Smallest
from puzzles.propose.supply import use_up_supply

_WALLS = 5  # times that the opponents play on, until a crossing pays
_CROSSED_ALREADY = 0.35

_PLAYED = (1.0, 1.25)
_FORESTALLED = 0.6  # the chance that an old column leads to a site which an opponent has taken
_GAMES = 8
_CUTS = 30
_SUPPLY_CUTS = 6
_MOST_SPARE = 6


@dataclass(frozen=True)
class _Game:
    """A draft in which the mover's network is complete."""

    draft: Draft
    ties: Cells  # cells of other networks of the same size
    shared: Cells  # cells that no such network avoids


def sketches(board: Board, players: int, aim: Aim, rng: random.Random) -> Iterator[Draft]:
    """Some drafts of one game. In each, filling `network - own` wins in `aim.turns` turns with no action to spare."""
    games = (_finished_game(Draft.empty(board, players, aim.colour, rng), aim) for _ in range(_GAMES))
    if game := next(filter(None, games), None):
        for _ in range(_SUPPLY_CUTS if "supply" in aim.themes else _CUTS):
            draft = game.draft.copy()
            if _go_back(draft, game, aim) and _shows_ideas(draft, aim):
                yield draft


def _finished_game(draft: Draft, aim: Aim) -> _Game | None:
    """The opponents build first, and the mover takes the smallest network that they leave."""
    rng, must_cross, short = draft.rng, aim.grade == "master", "supply" in aim.themes
    crossings = CROSSINGS[len(draft.cells)] if must_cross or rng.random() < _CROSSED_ALREADY else 0
    scale = len(draft.board.cells) ** 0.5  # the board's width; a network has about two widths of pieces
    to_come = PLACEMENTS * aim.turns - 2 * must_cross
    pieces = rng.uniform(0.7, 1.3) * scale * (1.3 if crossings or short else 1) / len(draft.opponents) ** 0.6
    pieces = min(pieces, max(2 * scale - to_come, scale / 2))
    if short and not draft.is_roomy:
        pieces /= len(draft.opponents) ** 0.5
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

    if needs_lure(aim, len(draft.cells)):
        if not (found := corners.lure(draft, found, crossings, aim.turns)):
            return None
        network, smallest = found

    before = draft.occupied
    draft.network = network
    draft.put(draft.mover, network)
    # About what the mover will have; but its sixty ants need room, so then the others catch up later.
    pieces = len(network) / len(draft.opponents) if short else len(network) - to_come
    for colour in draft.opponents:
        opponents.play(draft, colour, min(round(rng.uniform(*_PLAYED) * pieces), ANTS - 10), smallest.cells)
    blocked = draft.occupied - before - network
    shared = smallest.shared(network, blocked)
    return _Game(draft, smallest.cells - network, shared) if len(shared) + _most_unsure(draft) >= to_come else None


def _most_unsure(draft: Draft) -> int:
    """How many cells of an answer may still have a rival. More are seldom repaired with the pieces at hand."""
    return max(2, len(draft.network) // 9)


def needs_lure(aim: Aim, players: int) -> bool:
    """With no piece to give up, the wrong corner tempts only in a game that was played for that."""
    return "corner" in aim.themes and aim.grade == "easy" and (players == 2 or aim.turns == 1)


def _go_back(draft: Draft, game: _Game, aim: Aim) -> bool:
    """Undo the last turns of the game."""
    rng, themes, sites = draft.rng, aim.themes, draft.board.sites
    work = aim.turns - (aim.grade == "master")
    if aim.grade == "master":
        if not gaps.lift(draft, draft.pick(cell for cell, top in draft.on_top.items() if top == draft.mover)):
            return False
        if not work:
            return True
    meetings = gaps.junctions(draft)
    if "junction" in themes and not (meetings and gaps.lift(draft, rng.choice(meetings))):
        return False

    placed, moved = _hills_to_come(aim, work, len(draft.cells), rng)
    first = corners.optional_sites(draft) if "corner" in themes else frozenset()
    if not gaps.take_hills(draft, placed + moved, first, game.shared):
        return False
    most_spare = MOVES * work - moved
    # Each spare ant means one more cell in the answer, and cells without a rival are scarce.
    spare = _spare_ants(aim, min(most_spare, max(2, len(game.shared) - PLACEMENTS * work - 2)), rng)
    laid, way_round = 0, "detour" in themes and aim.grade != "medium"
    spare = most_spare if way_round else spare
    if moved:
        if (
            column := old_columns.misplace_hill(
                draft, "corner" in themes, 0 if way_round else spare, most_spare, game.ties
            )
        ) is None:
            return False
        spare, laid = max(spare, column) if spare - column != 1 else column, column

    supply = rng.randint(0, min(2, PLACEMENTS * work - placed - 1)) if "supply" in themes else None
    ants = PLACEMENTS * work - placed + spare if supply is None else supply + most_spare
    ants -= len(draft.network - draft.own - sites - draft.occupied)
    if "site" in themes or ("corner" in themes and not moved):
        ants -= gaps.take_approaches(draft, max(0, ants - rng.choice((0, 0, 1, ants // 2))))
    keep = meetings if aim.grade == "beginner" else ()
    if not gaps.take(draft, (draft.network - sites).difference(keep), ants, game.shared, together=supply is not None):
        return False

    if len(draft.network - draft.own - game.shared) > _most_unsure(draft) and not needs_lure(aim, len(draft.cells)):
        return False
    if supply is None and way_round:
        return old_columns.lay_way_round(draft, spare, aim.turns)
    if supply is None:
        return old_columns.lay_wrong_ways(draft, spare - laid, game.ties, _decoys(draft, aim))
    stock = ANTS - len(draft.own - sites) - (aim.grade == "master")
    return stock >= supply and _shows_ideas(draft, aim) and use_up_supply(draft, stock - supply, aim.turns)


def _hills_to_come(aim: Aim, work: int, players: int, rng: random.Random) -> tuple[int, int]:
    """How many anthills the win places, and how many it moves."""
    moved = int(aim.grade == "hard" or (aim.grade == "master" and not {"anthill", "corner"}.isdisjoint(aim.themes)))
    corners_to_come = ("corner" in aim.themes) * (2 if players == 2 else 1)
    least = max("site" in aim.themes, corners_to_come - moved)
    return min(work, max(least, rng.choice((0, 0, 1, 1, 1, 2, 2)))), moved


def _decoys(draft: Draft, aim: Aim) -> Cells:
    """The sites that an old column was meant for, unless it was to join two parts."""
    if aim.grade != "medium" or "detour" in aim.themes:
        return frozenset()
    if "corner" in aim.themes:
        return corners.wrong_sites(draft)
    return draft.board.sites & draft.occupied - draft.own if draft.rng.random() < _FORESTALLED else frozenset()


def _spare_ants(aim: Aim, most: int, rng: random.Random) -> int:
    """How many old ants the win moves. One alone would look like a slip."""
    recycles = aim.grade == "medium" or not {"recycle", "detour"}.isdisjoint(aim.themes)
    if recycles or (aim.grade in ("hard", "master") and rng.random() < 0.6):
        return rng.randint(2, min(most, _MOST_SPARE))
    return 0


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
