"""One decision: the search estimates, and the exact solvers check whatever it believes about wins and losses."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from analysis.engine.efforts import Efforts
from analysis.engine.lookahead.chances import emboldened
from analysis.engine.lookahead.search import ROOT
from analysis.engine.lookahead.tree import SearchTree
from analysis.engine.proofs import Proof, bare_key, bare_turn, known_proof, proven_line, win_in_two, win_of
from analysis.engine.restraint import Restraint
from analysis.engine.sentences import Verdict
from analysis.errors import LimitReached
from analysis.game.notation import PASS
from analysis.game.position import Position
from analysis.solvers.defence.stopping import defence, win_in_one
from analysis.solvers.wins.forced import defence_within, quick_loss
from analysis.toolbox.effort import Effort

_ROOM = 7  # times the search's effort
_SECOND_THOUGHTS = 0.1  # the share of the search's effort for a turn that the exact solvers have brought up
_MOST_EXAMINED = 8  # beyond those asked for; after so many surprises, the position is hardly worth more
_STOPPING_EFFORT = 5.0  # it is only spent to stay in the game, and nearly never in full
_REPLY_EFFORT = 0.15  # on whether the next seat in a crowd can stop a win; a tenth is usual
_IDLE = 0.03  # a turn that gains less chance than this over a pass does nothing
_IDLE_ACTION = 0.002  # and so does an action that gains less than this at first sight
_AS_GOOD = 0.01
_LONGEST_LINE, _LINE_EFFORT = 6, 1.0
_CHECKED_DEPTH = 3  # so many turns of the line that the search expects are put to the solver
_PROPOSED = 4


def best_turn(position: Position, efforts: Efforts, seed: int, restraint: Restraint | None = None) -> str:
    if win := win_in_one(position):
        return win
    if not restraint and (known := known_proof(position, efforts)) and known.key:
        return known.key
    thinking = Thinking(position, efforts, seed, restraint, is_playing=True)
    (best,) = thinking.best(1)
    return thinking.turn(thinking.pass_if_idle(best))


class Thinking:
    """The mover's turns are the children of the tree's root. Each turn that is handed out has passed the referee."""

    def __init__(
        self,
        position: Position,
        efforts: Efforts,
        seed: int,
        restraint: Restraint | None = None,
        is_playing: bool = False,
    ) -> None:
        self.position, self._efforts, self._restraint = position, efforts, restraint
        self.tree = SearchTree(position, _ROOM * efforts.search, seed, restraint)
        if is_playing and position.players == 2:
            self.tree.play_to_win()
        self._proofs: dict[int, Proof | None] = {}  # None where a short one was sought in vain
        self._positions, self._turns = {ROOT: position}, dict[int, str]()
        self._examined: set[int] = set()
        self._padded: set[int] = set()
        self._has_tried_stopping = False
        self._key: int | None = None
        for _ in self.tree.stages(efforts.search):
            if position.players == 2:
                self._check_expected_line()
            else:
                self.examine(self.tree.ranked()[0])
        if not is_playing:
            self.tree.steady(efforts.search)
        self._key = None if restraint else self._seek_key()  # the solver knows no restraint

    def turn(self, node: int) -> str:
        if node not in self._turns:
            self._turns[node] = self.tree.turn(node, self.after(self.tree.parent(node)))
        return self._turns[node]

    def after(self, node: int) -> Position:
        if node not in self._positions:
            self._positions[node] = self.after(self.tree.parent(node)).play(self.turn(node))
        return self._positions[node]

    def consider(self, turn: str, parent: int = ROOT, share: float = _SECOND_THOUGHTS) -> int:
        """Put a turn into the tree, and search on below it with this share of the effort."""
        after = self.after(parent).play(turn)
        node = self.tree.add(parent, after)
        self._positions[node], self._turns[node] = after, turn
        self.tree.grow(share * self._efforts.search, node)
        return node

    def best(self, count: int) -> list[int]:
        """The best of the turns that have been examined, the best first."""
        for _ in range(count + _MOST_EXAMINED):
            ranked = self._ranked()
            if (node := next((n for n in ranked[:count] if n not in self._examined), None)) is None:
                break
            self.examine(node)
        self.examine(favourite := self._ranked()[0])
        if self.verdict(favourite) == "loss" and not self._has_tried_stopping:
            self._has_tried_stopping = True
            self._seek_defence(self.within(favourite) or 1)
        return self._examined_best(count)

    def recommended(self, count: int) -> list[int]:
        """As `best`, but without actions that do nothing. They do a player no harm, but would mislead a student."""
        tried: set[int] = set()
        for _ in range(count + _MOST_EXAMINED):
            if (node := next((one for one in self.best(count) if one not in tried), None)) is None:
                break
            tried |= {node, self._trim(node)}
        return self._examined_best(count)

    def _examined_best(self, count: int) -> list[int]:
        return [node for node in self._ranked() if node in self._examined][:count]

    def _trim(self, node: int) -> int:
        """The turn without its idle actions. That takes its place, if a search bears it out."""
        proof, turn = self._proofs.get(node), self.turn(node)
        if proof and (proof.winner != self.position.to_move or node == self._key):
            return node
        if proof and not proof.turns:
            bare = bare_turn(self.position, turn, lambda after: bool(after.winner))
        elif proof:
            bare = bare_key(self.position, Proof(proof.winner, proof.turns + 1, turn), self._efforts.proving)
        else:
            enough = self.tree.glance(self.after(node))
            enough[0] -= _IDLE_ACTION
            bare = bare_turn(self.position, turn, lambda after: bool(all(self.tree.glance(after) >= enough)))
        if self.position.play(bare) == self.after(node):
            return node
        self._settle(barer := self.consider(bare, share=0 if proof else _SECOND_THOUGHTS), proof)
        self.examine(barer)
        if barer not in self._padded and self._is_as_good(barer, node, _AS_GOOD):
            self._padded.add(node)
        return barer

    def _is_as_good(self, node: int, other: int, margin: float) -> bool:
        seat = self.tree.seat
        return self.verdict(node) != "loss" and self.chances(node)[seat] >= self.chances(other)[seat] - margin

    def pass_if_idle(self, best: int) -> int:
        """When everyone is shut in, a player passes, and does not shuffle its pieces until the round limit."""
        if self.tree.is_deadlock(ROOT) and self.tree.is_deadlock(best):
            self.examine(passed := self.consider(PASS))
            if self._is_as_good(passed, best, _IDLE):
                return passed
        return best

    def _ranked(self) -> list[int]:
        """A proof outranks an estimate, and a quick win or a slow loss comes before the other kind."""

        def rank(node: int) -> tuple[int, int, bool]:
            if proof := self._proofs.get(node):
                is_won = proof.winner == self.position.to_move
                return (0, proof.turns, node != self._key) if is_won else (2, -proof.turns, False)
            return (2, -1, False) if self.tree.is_lost(node) else (1, 0, False)

        return sorted((node for node in self.tree.ranked() if node not in self._padded), key=rank)

    def _seek_defence(self, turns: int) -> None:
        """The best of the drafts loses within so many turns, so ask the solvers for a turn that holds out longer."""
        with suppress(LimitReached):  # the game must go on
            if turns == 1:
                stop = defence(self.position, Effort(_STOPPING_EFFORT))
            else:
                stop = None if self._restraint else defence_within(self.position, turns, Effort(self._efforts.keys))
            if stop:
                self.examine(self.consider(stop))

    def examine(self, node: int, in_full: bool = False) -> None:
        """Prove what can be proven about one of the mover's turns; `in_full`, however unlikely that seems."""
        if node not in self._examined:
            self._examined.add(node)
            self._prove(node)
            if not self._proofs[node]:
                self._settle(node, known_proof(self.after(node), self._efforts))
            if not self._proofs[node] and self._efforts.turns > 2:
                self._prove_longer(node, in_full)
            if self.position.players > 2 and not self.tree.is_over(node):
                self._check_replies(node)

    def _check_replies(self, node: int) -> None:
        """In a crowd, a turn must have been answered. A reply that cuts a route may leave another way to win."""
        tree, after_next = self.tree, self.position.colours[(self.tree.seat + 2) % self.position.players]
        if not tree.ranked(node):
            tree.grow(_SECOND_THOUGHTS * self._efforts.search, node)
        with suppress(LimitReached):
            if tree.turns_needed(node, after_next) <= 2 and not defence(self.after(node), Effort(_REPLY_EFFORT)):
                tree.settle(node, after_next)

    def _check_expected_line(self) -> None:
        """What is proven on it is settled in the tree, so that the search turns elsewhere."""
        line = [ROOT]
        while len(line) <= _CHECKED_DEPTH and not self.tree.is_over(line[-1]) and (best := self.tree.ranked(line[-1])):
            line.append(best[0])
        tree = self.tree
        near = [n for n in line[1:] if self._is_near(n, tree.mover(n), 2) or self._is_near(n, tree.chooser(n), 1)]
        # A roundabout network can win while its colour's route still has a gap, and the tree then goes on.
        if won := next((node for node in line[1:] if near and node <= near[-1] and self.after(node).winner), None):
            near = [*(node for node in near if node < won), won]
        for node in reversed(near):
            self._prove(node)

    def _is_near(self, node: int, colour: str, turns: int) -> bool:
        return self.position.players == 2 and self.tree.turns_needed(node, colour) <= turns

    def _prove(self, node: int) -> None:
        """Seek a win in one or two turns. A defence that turns up instead goes into the tree."""
        if node in self._proofs:
            return
        self._proofs[node], after, chooser = None, self.after(node), self.tree.chooser(node)
        if after.winner:
            return self._settle(node, Proof(after.winner, 0))
        if self._is_near(node, after.to_move, 2) and (proof := win_of(after, 2, self._efforts.proving)):
            return self._settle(node, proof)
        if self.tree.parent(node) == ROOT and (win := win_in_one(after)):
            return self._settle(node, Proof(after.to_move, 1, win))
        with suppress(LimitReached):
            if not self._is_near(node, chooser, 1):
                return
            if (stop := defence_within(after, 1, Effort(self._efforts.proving))) is None:
                self._settle(node, Proof(chooser, 1))
            elif self._chance(node, chooser) > 0.5:
                self.consider(stop, node)

    def _prove_longer(self, node: int, in_full: bool) -> None:
        """Long proofs are dear, so each side's gets more of the effort the better that side seems to stand."""
        after, mover, turns = self.after(node), self.position.to_move, self._efforts.turns
        chance, effort = self._chance(node, mover), 2 * self._efforts.proving
        for_win, for_loss = (effort, effort) if in_full else (chance**2 * effort, (1 - chance) ** 2 * effort)
        if self._is_near(node, mover, turns - 1) and (length := quick_loss(after, turns - 1, Effort(for_win))):
            self._settle(node, Proof(mover, length))
        elif self._is_near(node, after.to_move, turns):
            self._settle(node, win_of(after, turns, for_loss, self._proposals))

    def _seek_key(self) -> int | None:
        position, efforts, mover = self.position, self._efforts, self.position.to_move
        if (proof := known_proof(position, efforts)) and proof.key:
            return self._settle_key(proof.key, proof.turns)
        if not self._is_near(ROOT, mover, efforts.turns + 1) or position.mover.hills_left > efforts.turns:
            return None
        proof = win_of(position, 2, efforts.short_keys)
        if not proof and efforts.turns > 2:
            chance = self._chance(self._ranked()[0], mover)
            proof = win_in_two(position, chance**2 * efforts.keys)
            if not proof and self._is_near(ROOT, mover, efforts.turns):
                proof = win_of(position, efforts.turns, chance**2 * efforts.keys, self._proposals)
        return proof and self._settle_key(bare_key(position, proof, efforts.keys), proof.turns)

    def _settle_key(self, key: str, turns: int) -> int:
        node = self.consider(key, share=0)
        self._settle(node, Proof(self.position.to_move, turns - 1))
        return node

    def _proposals(self, position: Position) -> list[str]:
        """The search's best turns, where the solver has come to a position of its tree."""
        nodes = [node for node, known in self._positions.items() if known == position]
        return [self.turn(child) for node in nodes[:1] for child in self.tree.ranked(node)[:_PROPOSED]]

    def _settle(self, node: int, proof: Proof | None) -> None:
        if proof:
            self._proofs[node], parent = proof, self.tree.parent(node)
            self.tree.settle(node, proof.winner)
            if parent != ROOT and proof.winner == self.tree.chooser(node) and not self._proofs.get(parent):
                win = win_in_one(self.after(parent))  # which the routes may not show
                self._settle(parent, Proof(proof.winner, 1 if win else proof.turns + 1, win or self.turn(node)))

    def _chance(self, node: int, colour: str) -> float:
        return self.tree.chances(node)[self.position.colours.index(colour)]

    def verdict(self, node: int) -> Verdict | None:
        proof = self._proofs.get(node)
        return None if not proof else "win" if proof.winner == self.position.to_move else "loss"

    def within(self, node: int) -> int | None:
        """The winner's turns, of which the one that leads here may be the first."""
        proof = self._proofs.get(node)
        return proof and proof.turns + (proof.winner == self.position.to_move)

    def chances(self, node: int) -> list[float]:
        """Each seat's expected score after this turn. Only a proof gives the mover 0 or 1."""
        if proof := self._proofs.get(node):
            return [float(colour == proof.winner) for colour in self.position.colours]
        return [self._told(chance) for chance in self.tree.chances(node)]

    def bounds(self, node: int) -> tuple[float, float]:
        if self._proofs.get(node):
            return (self.chances(node)[self.tree.seat],) * 2
        low, high = self.tree.bounds(node)
        return self._told(low), self._told(high)

    def _told(self, chance: float) -> float:
        is_bold = self.position.players == 2 and self._efforts.is_bold
        return float(emboldened(self.tree.arena.habits[0], chance)) if is_bold else chance

    def line(self, node: int) -> Iterator[str]:
        """This turn and those that are expected after it."""
        for length in range(1, _LONGEST_LINE + 1):
            yield self.turn(node)
            if proof := self._proofs.get(node):
                yield from proven_line(self.after(node), proof, _LINE_EFFORT)
                return
            if win := win_in_one(self.after(node)):
                yield win
                return
            replies = [] if self.after(node).winner else self.tree.ranked(node)
            if not replies or (length > 2 and self.tree.visits(replies[0]) == 1 and not self.tree.is_over(replies[0])):
                return
            node = replies[0]
