"""The tree search. A node's children are drafts, and the more often a node is visited the more of them it gets.

A visit goes down by the children that are best for each mover or least tried, adds one draft, and takes a first look
at it. Each node on the way back then gets the outcomes of its best children, weighted by their visits.

In a crowd, a turn shows its worth only once every seat has answered, and a search that branches at each seat never gets
that far. So there a visit picks one of the mover's turns, and follows it with one draft for each seat.
"""

from __future__ import annotations

import math
from typing import Any

from analysis.engine.lookahead.arena import NONE, SEATS, UNDECIDED, Arena, Tree, roll
from analysis.engine.lookahead.drafting import begin, step
from analysis.engine.lookahead.routes import survey
from analysis.engine.lookahead.value import first_look, respect_lock_outs
from analysis.toolbox.compiled import compiled_in_place

ROOT = 0
_MOST_PARRIES = 12  # drafts, before a seat in a crowd is taken to have no way of stopping the next one's win


@compiled_in_place
def grow(arena: Arena, size: int, given: int, top: int, surveys: int, may_cross: bool) -> int:
    """Visit the nodes from `top` down until the tree is full or so many routes are surveyed. Gives its new size.

    The last `given` nodes come from outside, with their pieces and their parent, and are first taken in.
    """
    nodes, counter = arena.tree.nodes, arena.scratch.surveys
    last, waiting, parent = counter[0] + surveys, size - given, NONE
    while waiting < size or ((counter[0] < last or parent != NONE) and size < len(nodes) and nodes[top].winner == NONE):
        node = waiting
        if node == size:
            node = parent = _descend(arena, top) if parent == NONE else parent
            if nodes[parent].winner == NONE:
                node = _draft_child(arena, parent, size, may_cross or parent != ROOT)
            size += node == size
        if node == waiting:
            take_in(arena, node)
            waiting += 1
        else:
            counter[0] += 1
        _back_up(arena, node)
        parent = NONE if parent == NONE else _go_round(arena, node)
    return size


@compiled_in_place
def _go_round(arena: Arena, node: int) -> int:
    """Where the visit that has drafted `node` goes on; NONE once the root's mover has played again."""
    nodes, parent = arena.tree.nodes, arena.tree.nodes[node].parent
    if arena.rules[0].players == 2 or parent == ROOT:
        return NONE
    if is_fatal(arena, node) and nodes[parent].tries < _MOST_PARRIES:
        return parent
    return node if nodes[node].winner == NONE and nodes[parent].mover != nodes[ROOT].mover else NONE


@compiled_in_place
def is_fatal(arena: Arena, node: int) -> bool:
    """Whether a draft in a crowd lets the next seat win. Even a seat with little to lose avoids that if it can."""
    return bool(arena.rules[0].players > 2 and arena.tree.nodes[node].winner == arena.tree.nodes[node].mover)


@compiled_in_place
def liking(node: Any, seat: int, habits: Any, players: int) -> float:
    """An undecided game counts for less than its share, so that a colour would sooner fight on than settle for it."""
    return node.outcomes[seat] + node.outcomes[UNDECIDED] * habits.undecided / players


@compiled_in_place
def _descend(arena: Arena, node: int) -> int:
    """The node that gets the next draft, or one at which the game is over."""
    nodes, players = arena.tree.nodes, arena.rules[0].players
    while nodes[node].winner == NONE and (players == 2 or node == ROOT):
        here = nodes[node]
        habits, spread = arena.habits[here.mover], math.sqrt(here.visits)
        best, most, child = NONE, -1.0, here.child
        while child != NONE:
            promise = liking(nodes[child], here.mover, habits, players)
            if nodes[child].winner == NONE:
                promise += habits.curiosity * math.sqrt(spread / nodes[child].visits)
            if promise > most:
                best, most = child, promise
            child = nodes[child].sibling
        width = habits.root_width * spread if node == ROOT else habits.width * (spread - 1)
        if best == NONE or here.tries < width or NONE != nodes[best].winner != here.mover:
            break
        node = best
    return node


@compiled_in_place
def _best_child(arena: Arena, node: int) -> int:
    nodes, best, most = arena.tree.nodes, NONE, -1.0
    seat, child = nodes[node].mover, nodes[node].child
    while child != NONE:
        liked = liking(nodes[child], seat, arena.habits[seat], arena.rules[0].players)
        if liked > most:
            best, most = child, liked
        child = nodes[child].sibling
    return best


@compiled_in_place
def _draft_child(arena: Arena, parent: int, node: int, may_cross: bool) -> int:
    """Draft a turn into the unused `node`. If the parent has that child already, give that one instead."""
    tree, dice, above = arena.tree, arena.scratch.dice, arena.tree.nodes[parent]
    habits, cells = arena.habits[above.mover], tree.cells
    branch(tree, parent, node)
    begin(arena, node, may_cross)
    if parent != ROOT and roll(dice) < habits.borrowing / (1 + above.tries / habits.warming):
        _lean_towards(arena, _best_child(arena, _refuted_sibling(arena, parent)), habits.borrowed, 1.0)
    elif above.tries > 1:  # vary the best turn so far, or take the cells of the best answer to it
        best = _best_child(arena, parent)
        if roll(dice) < habits.refining:
            _lean_towards(arena, best, habits.model, habits.model_share)
        if roll(dice) < habits.forestalling:
            _lean_towards(arena, _best_child(arena, best), habits.answer, 1.0)
    heat = habits.last_heat + (habits.first_heat - habits.last_heat) / (1 + above.tries / habits.warming)
    while step(arena, node, heat):
        pass
    above.tries += 1

    twin = above.child
    while twin != NONE:
        differences = 0
        for cell in range(cells.shape[1]):
            differences |= cells[node, cell] ^ cells[twin, cell]
        if not differences:
            return twin
        twin = tree.nodes[twin].sibling
    return node


@compiled_in_place
def _refuted_sibling(arena: Arena, node: int) -> int:
    """By lot, and the more likely the further it has fallen: what answers one turn often answers the next."""
    nodes, chosen, whole = arena.tree.nodes, node, 0.0
    seat, other = nodes[node].mover, nodes[nodes[node].parent].child
    while other != NONE:
        fall = nodes[other].outcomes[seat] - nodes[other].first_look[seat]
        if other != node and fall > 0:
            whole += fall * fall
            chosen = other if roll(arena.scratch.dice) * whole < fall * fall else chosen
        other = nodes[other].sibling
    return chosen


@compiled_in_place
def _lean_towards(arena: Arena, node: int, log_odds: float, share: float) -> None:
    """Favour a share of the cells that the turn before `node` filled or left."""
    cells, parent = arena.tree.cells, arena.tree.nodes[node].parent
    for cell in range(0 if node == NONE else arena.grid.cells):
        if cells[node, cell] != cells[parent, cell] and roll(arena.scratch.dice) < share:
            arena.draft.leaning[cell] += log_odds


@compiled_in_place
def branch(tree: Tree, parent: int, node: int) -> None:
    """Make `node` a copy of its parent, in which a turn can be drafted."""
    here, above = tree.nodes[node], tree.nodes[parent]
    here.parent, here.mover, here.round = parent, above.mover, above.round
    copy(tree.cells[parent], tree.cells[node])
    for seat in range(tree.sides.shape[1]):
        tree.sides[node, seat] = tree.sides[parent, seat]
        for gap in range(tree.sides[node, seat].gaps):
            tree.gaps[node, seat, gap] = tree.gaps[parent, seat, gap]
        copy(tree.on_route[parent, seat], tree.on_route[node, seat])
        copy(tree.slack[parent, seat], tree.slack[node, seat])


@compiled_in_place
def copy(source: Any, target: Any) -> None:
    """numba's own assignment of a slice may make an array."""
    for index in range(len(source)):
        target[index] = source[index]


@compiled_in_place
def take_in(arena: Arena, node: int) -> None:
    """A route that the last turn has not touched is kept, unless it is the next to be built on."""
    nodes, sides = arena.tree.nodes, arena.tree.sides
    here = nodes[node]
    here.child, here.sibling, here.tries, here.visits = NONE, NONE, 0, 0
    slot = node % (len(arena.draft.owners) - 1)
    if arena.draft.owners[slot] == node:
        arena.draft.owners[slot] = NONE
    if node != ROOT:
        here.sibling, nodes[here.parent].child = nodes[here.parent].child, node
    for seat in range(arena.rules[0].players):
        for _ in range(max(sides[node, seat].stale, int(seat == here.mover and node != ROOT))):
            survey(arena, node, seat)
    first_look(arena, node)
    if node == ROOT:  # whether its mover can win is for the exact search to say
        here.winner = NONE


@compiled_in_place
def _back_up(arena: Arena, node: int) -> None:
    nodes, players = arena.tree.nodes, arena.rules[0].players
    nodes[node].visits += 1
    while node != ROOT:
        node = nodes[node].parent
        here = nodes[node]
        here.visits += 1
        habits = arena.habits[here.mover]
        most = liking(nodes[_best_child(arena, node)], here.mover, habits, players)
        total, child = habits.first_look, here.child
        for outcome in range(SEATS + 1):
            here.outcomes[outcome] = total * here.first_look[outcome]
        while child != NONE:
            behind = (most - liking(nodes[child], here.mover, habits, players)) / habits.tolerance
            weight = 0.0 if most and is_fatal(arena, child) else nodes[child].visits / (1 + behind * behind)
            total += weight
            for outcome in range(SEATS + 1):
                here.outcomes[outcome] += weight * nodes[child].outcomes[outcome]
            child = nodes[child].sibling
        for outcome in range(SEATS + 1):
            here.outcomes[outcome] /= total
        respect_lock_outs(arena.tree.sides[node], here.outcomes)
