"""What one game teaches the network. It is played inside the search's arena, with no referee and no exact search.

In each position several turns are drafted, and each gets a first look. The steps of the better drafts become more
likely, and those of the worse ones less. The position is remembered with the chances that followed it, and the first
look learns from positions drawn out of that memory.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from analysis.engine.lookahead.arena import NEW, NONE, OPTION, UNDECIDED, Arena, Look, new_look, roll
from analysis.engine.lookahead.drafting import begin, rate_cells, step
from analysis.engine.lookahead.network import compute
from analysis.engine.lookahead.routes import is_shut_in
from analysis.engine.lookahead.search import ROOT, branch, copy, is_fatal, liking, take_in
from analysis.engine.lookahead.table import aligned
from analysis.engine.lookahead.value import look_for_chances, read_outcomes
from analysis.engine.lookahead.vectors import UNITS, all_of, plus, positive, put, row, times, where_above
from analysis.engine.lookahead.weights import Network
from analysis.toolbox.compiled import compiled_in_place
from benchmarks.fitting.slopes import Wishes, add_slopes, add_to

ROUNDS, _DEADLOCKED_TURNS = 36, 6  # a game is undecided after either
MOST_DRAFTS = 32
_STEPS_A_DRAFT, _LOOKS_A_DRAFT = 20, 4
_WORTH_NOTING = 0.0005  # an option's chance
_STEP = np.dtype([*((name, np.int32) for name in ("draft", "look", "first", "end", "chosen")), ("stage", np.int32, 4)])
_DRAFTING = 0.5  # what the drafting counts for, beside the chances
_NEAR, _MORE_WHEN_NEAR, _COOL = 3, 3, 0.5  # turns from a win; times the drafts; the heat of the first
PLAN = np.dtype([(name, np.float64) for name in ("drafts", "replays", "foresight", "straying", "variety", "roughness")])


class Seen(NamedTuple):
    seats: np.ndarray  # [look, ...]
    marks: np.ndarray
    measures: np.ndarray


class Notebook(NamedTuple):
    """For one board and one set of rules."""

    memory: Seen  # a ring
    targets: np.ndarray  # [position, outcome]
    remembered: np.ndarray  # how many positions there have been
    best: np.ndarray  # [turn of this game, outcome]: after the best draft
    kept_to_it: np.ndarray  # [turn of this game]
    looks: Seen  # in this turn's drafts
    steps: np.ndarray
    options: np.ndarray
    gains: np.ndarray  # [draft]
    outcomes: np.ndarray
    wishes: Wishes


def new_notebook(arena: Arena, positions: int) -> Notebook:
    look, turns = arena.look, ROUNDS * len(arena.look.seats)
    width, players = look.marks.shape[:2]

    def seen(count: int) -> Seen:
        return Seen(*(np.zeros((count, *part.shape), part.dtype) for part in look[: len(Seen._fields)]))

    positions = max(positions, turns)
    return Notebook(
        seen(positions),
        np.zeros((positions, UNDECIDED + 1)),
        np.zeros(1, np.int64),
        np.zeros((turns, UNDECIDED + 1)),
        np.zeros(turns, np.bool_),
        seen(MOST_DRAFTS * _LOOKS_A_DRAFT + 1),
        np.zeros(MOST_DRAFTS * _STEPS_A_DRAFT, _STEP),
        np.zeros(MOST_DRAFTS * _STEPS_A_DRAFT * width, OPTION),
        np.zeros(MOST_DRAFTS + 1),
        np.zeros(UNDECIDED + 1),
        Wishes(new_look(width, players), aligned((width, UNITS), np.float32), aligned((UNITS, UNITS), np.float32)),
    )


@compiled_in_place
def learn_from_a_game(arena: Arena, book: Notebook, slopes: Network, plans: np.ndarray) -> None:
    """Play on from the arena's root, and add to the slopes."""
    tree, plan, root = arena.tree, plans[0], arena.tree.nodes[ROOT]
    turns, deadlocked = 0, 0
    take_in(arena, ROOT)
    while root.winner == NONE and root.round <= ROUNDS and deadlocked < _DEADLOCKED_TURNS:
        look_for_chances(arena, ROOT)
        _keep(arena.look, book.memory, (book.remembered[0] + turns) % len(book.targets))
        drafts, steps, looks = _draft(arena, book, int(plan.drafts))
        best = _weigh(arena, book.gains, drafts, plan.roughness)
        _learn_drafting(arena, book, slopes, steps, looks, plan.variety / drafts)
        copy(tree.nodes[best].outcomes, book.best[turns])
        played = 1 + int(roll(arena.scratch.dice) * drafts) if roll(arena.scratch.dice) < plan.straying else best
        played = best if tree.nodes[best].winner == root.mover or is_fatal(arena, played) else played
        book.kept_to_it[turns], turns = played == best, turns + 1
        branch(tree, played, ROOT)
        root.winner, arena.draft.owners[:] = tree.nodes[played].winner, NONE
        deadlocked += 1
        for seat in range(tree.sides.shape[1]):
            deadlocked *= is_shut_in(tree.sides[ROOT, seat])
    outcome = UNDECIDED if root.winner == NONE else root.winner
    _remember(book, turns, outcome, plan.foresight)
    _learn_chances(arena, book, slopes, int(plan.replays * turns))


@compiled_in_place
def _draft(arena: Arena, book: Notebook, drafts: int) -> tuple[int, int, int]:
    """The root's children, with a note of each step and of each look that steps were rated by. Gives the three counts.

    A crowd's game is decided by who can be stopped at its end. If that were left to a few drafts, the network would
    learn to fear threats that any player parries.
    """
    turn, sides, steps, looks, noted = arena.draft.turn[0], arena.tree.sides[ROOT], 0, 0, 0
    node, is_crowd, is_near, is_lost = 0, len(sides) > 2, False, True
    for seat in range(len(sides)):
        is_near |= is_crowd and sides[seat].turns <= _NEAR
    while node < MOST_DRAFTS and (is_lost or node < drafts * (_MORE_WHEN_NEAR if is_near else 1)):
        node += 1
        branch(arena.tree, ROOT, node)
        begin(arena, node, True)
        if node == 1:
            _keep(arena.look, book.looks, looks)
            looks += 1
        look, surveys = 0, arena.scratch.surveys[0]
        while step(arena, node, _COOL if is_crowd and node == 1 else 1.0):
            if arena.scratch.surveys[0] > surveys:
                _keep(arena.look, book.looks, looks)
                look, looks, surveys = looks, looks + 1, arena.scratch.surveys[0]
            note, steps = book.steps[steps], steps + 1
            note.draft, note.look, note.first = node, look, noted
            copy(turn.stage, note.stage)
            for number in range(turn.options):
                if number == turn.chosen or arena.draft.options[number].odds > _WORTH_NOTING:
                    note.chosen = noted if number == turn.chosen else note.chosen
                    book.options[noted], noted = arena.draft.options[number], noted + 1
            note.end = noted
        take_in(arena, node)
        is_lost &= is_fatal(arena, node)
    return node, steps, looks


@compiled_in_place
def _weigh(arena: Arena, gains: np.ndarray, drafts: int, roughness: float) -> int:
    """By how much each draft should become more likely; the search needs good best drafts more than a good mean.

    A new network knows nothing, so at first a rough rule takes its place: the cheaper route is the better. In a crowd,
    where a wall helps the others too, that rule also favours unbroken lines, which nobody can cut.
    """
    nodes, sides, seat = arena.tree.nodes, arena.tree.sides, arena.tree.nodes[ROOT].mover
    players, best, mean, square = sides.shape[1], 1, 0.0, 0.0
    for node in range(1, drafts + 1):
        chance = liking(nodes[node], seat, arena.habits[seat], players)
        lead = _links(arena, node, seat) * (players > 2) - sides[node, seat].cost / NEW
        for wait in range(1, players):
            lead += sides[node, (seat + wait) % players].cost / (players * NEW)
        lead -= (2 + (players > 2)) * sides[node, seat].hills_left
        gains[node] = math.log((chance + 0.02) / (1.02 - chance)) + roughness * lead / 4 - is_fatal(arena, node)
        best = node if gains[node] > gains[best] else best
        mean, square = mean + gains[node] / drafts, square + gains[node] ** 2 / drafts
    spread, whole, most = math.sqrt(max(0.0, square - mean * mean)), 0.0, gains[best]
    for node in range(1, drafts + 1):
        gains[node] = math.exp(0.7 * (gains[node] - most) / (spread + 0.1))
        whole += gains[node]
    for node in range(1, drafts + 1):
        gains[node] = gains[node] / whole - 1 / drafts
    return best


@compiled_in_place
def _links(arena: Arena, node: int, seat: int) -> int:
    """How many pairs of the seat's pieces touch on its route."""
    cells, on_route, links = arena.tree.cells[node], arena.tree.on_route[node, seat], 0
    for cell in range(arena.grid.cells):
        for near in arena.grid.near[cell]:
            links += near < cell and on_route[cell] & on_route[near] & (cells[cell] & cells[near]) >> seat
    return links


@compiled_in_place
def _learn_drafting(arena: Arena, book: Notebook, slopes: Network, steps: int, looks: int, variety: float) -> None:
    """A bonus for variety keeps the drafts from becoming all alike."""
    network, wishes, cells, zero = arena.network, book.wishes, arena.draft.cells[-1], all_of(0)
    for look in range(looks):
        _recall(arena, book.looks, look)
        rate_cells(cells, arena.look.layers[-1], network.cells, arena.grid.cells)
        for cell in range(arena.grid.cells):
            put(wishes.cells, cell, zero)
        for_context = zero
        for number in range(steps):
            note = book.steps[number]
            if note.look != look:
                continue
            shared, for_shared, whole, entropy = row(arena.look.outputs, 0), zero, 0.0, 0.0
            for stage in note.stage:
                shared = plus(shared, row(network.stages, stage))
            for place in range(note.first, note.end):
                whole += book.options[place].odds
            for place in range(note.first, note.end):
                book.options[place].odds /= whole  # or the wishes would not add up to 0, and all odds would drift
                entropy -= book.options[place].odds * math.log(book.options[place].odds)
            for place in range(note.first, note.end):
                option = book.options[place]
                wish = book.gains[note.draft] * ((place == note.chosen) - option.odds)
                wish -= variety * option.odds * (math.log(option.odds) + entropy)
                wished = all_of(_DRAFTING * wish)
                units = positive(plus(plus(shared, row(cells, option.cell)), row(network.touches, option.touch)))
                add_to(slopes.kinds, option.kind, times(units, wished))
                wished = where_above(units, zero, times(wished, row(network.kinds, option.kind)))
                add_to(slopes.touches, option.touch, wished)
                add_to(wishes.cells, option.cell, wished)
                for_shared = plus(for_shared, wished)
            for stage in note.stage:
                add_to(slopes.stages, stage, for_shared)
            for_context = plus(for_context, for_shared)
        put(wishes.cells, arena.grid.cells, zero)
        put(wishes.look.outputs, 0, for_context)
        put(wishes.look.outputs, 1, zero)
        add_slopes(slopes, network, arena.look, wishes, arena.grid.near, True)


@compiled_in_place
def _remember(book: Notebook, turns: int, outcome: int, foresight: float) -> None:
    """An outcome alone is mostly luck, so it is blended with the opinions of the positions on the way to it."""
    later = book.outcomes
    for result in range(UNDECIDED + 1):
        later[result] = result == outcome
    for turn in range(turns - 1, -1, -1):
        share = 1.0 if turn == turns - 1 and outcome == UNDECIDED else foresight * book.kept_to_it[turn]
        target = book.targets[(book.remembered[0] + turn) % len(book.targets)]
        for result in range(UNDECIDED + 1):
            later[result] = share * later[result] + (1 - share) * book.best[turn, result]
        copy(later, target)
    book.remembered[0] += turns


@compiled_in_place
def _learn_chances(arena: Arena, book: Notebook, slopes: Network, count: int) -> None:
    wished, chances, seats = book.wishes.look.outputs, book.outcomes, arena.look.seats
    for _ in range(count):
        number = int(roll(arena.scratch.dice) * min(book.remembered[0], len(book.targets)))
        _recall(arena, book.memory, number)
        chances[:], wished[:] = 0, 0
        read_outcomes(arena.look.outputs, seats, chances)
        for rank, seat in enumerate(seats):
            wished[UNITS + rank] = book.targets[number, seat] - chances[seat]
        wished[UNITS + UNDECIDED] = book.targets[number, UNDECIDED] - chances[UNDECIDED]
        add_slopes(slopes, arena.network, arena.look, book.wishes, arena.grid.near, False)


@compiled_in_place
def _keep(look: Look, seen: Seen, number: int) -> None:
    copy(look.seats, seen.seats[number])
    copy(look.marks.flat, seen.marks[number].flat)
    copy(look.measures, seen.measures[number])


@compiled_in_place
def _recall(arena: Arena, seen: Seen, number: int) -> None:
    copy(seen.seats[number], arena.look.seats)
    copy(seen.marks[number].flat, arena.look.marks.flat)
    copy(seen.measures[number], arena.look.measures)
    compute(arena.network, arena.look, arena.grid.near)
