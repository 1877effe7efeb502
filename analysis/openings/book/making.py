"""Making an opening book from a stated number of games."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from analysis.errors import InputError
from analysis.game.position import Position
from analysis.matches.deadlocks import causes_of
from analysis.matches.game_loop import Record, seat_scores, share_ending
from analysis.openings.atlas.study import Openings
from analysis.openings.book import fairest
from analysis.openings.book.ledger import Ledger
from analysis.openings.book.questions import RED, Question, Questions
from analysis.openings.book.results import Finding, FirstTurn, OpeningBook
from analysis.openings.tree.graph import Fact, Graph
from analysis.openings.tree.growth import Grower
from analysis.openings.tree.keys import Frame
from analysis.openings.tree.results import OpeningTree, add_proven_first_turns
from analysis.openings.tree.scores import Scores
from analysis.toolbox.executor import Pool

NO_MATTER = 0.05  # the ants of a first turn do not matter if scattering them is shown to cost less than this


class Budget(NamedTuple):
    """The games for each part of a book."""

    tree: int
    seats: int
    first_rounds: int
    questions: int
    fills_main_lines: bool = False  # with more games, if the tree's own leave them short
    name: str = "tree"  # in the seeds of the tree's games; a user's book must not play the shipped tree's again

    @property
    def games(self) -> int:
        return self.tree + self.seats + self.first_rounds + self.questions

    @classmethod
    def of(cls, games: int, players: int) -> Budget:
        tree, seats, first_rounds = (round(s * games) for s in ((0.46, 0.14, 0.12) if players == 2 else (0.25, 0.5, 0)))
        first_rounds *= first_rounds >= fairest.FEWEST_GAMES
        return cls(tree, seats, first_rounds, games - tree - seats - first_rounds)


class Made(NamedTuple):
    book: OpeningBook
    graph: Graph
    facts: list[Fact]  # from which the graph grew


def make_book(
    start: Position, budget: Budget, level: int, seed: int, pool: Pool, advance: Callable[[], object]
) -> Made:
    """The same arguments give the same book, and no game that an earlier run has played is played again."""
    questions, ledger = Questions(Openings(start), level, seed), Ledger(start, pool, advance)
    if not questions.plans[RED]:
        raise InputError(f"On the board {start.board.name!r} nobody can join the anthills without a crossing.")
    free = ledger.play([questions.free_game(number) for number in range(budget.seats)])
    asked = list(questions)
    unit = budget.questions / (Questions.LEADER_WEIGHT + sum(question.weight for question in asked))
    findings = _answers(asked, unit, budget.seats, ledger, start.players)

    graph = Graph(by_anthill="ants" in findings and findings["ants"].low >= -NO_MATTER)
    add_proven_first_turns(graph, start)
    grower = Grower(graph, ledger.results, level, f"{seed}/{budget.name}", questions.rounds)
    facts = list(grower.grow(start, budget.tree))
    if budget.fills_main_lines:
        facts += grower.fill_main_lines(start)
    turns = OpeningTree(start, level, Scores(graph, start.players)).turns
    facts += grower.examine(start.play(turn.turn) for turn in turns)  # so that each has a reply
    first_turns = _first_turns(OpeningTree(start, level, Scores(graph, start.players)), graph)
    if len(first_turns) > 1:
        leader = questions.leader(first_turns[0].turn, first_turns[-1].turn)
        findings = _answers([leader], unit, budget.seats, ledger, start.players) | findings

    def under_other_rules(games: fairest.Games) -> list[Record]:
        starts = {pieces: Position.start(start.board.with_rules(first_round=pieces)) for pieces in dict(games)}
        return ledger.play([replace(questions.game(f"fairest/{name}", 0), start=starts[p]) for p, name in games])

    reds_pieces = start.rules.first_round[0]
    book = OpeningBook(
        start.board,
        start.players,
        level,
        seed,
        budget.games + sum(node.games.total() for node in graph.nodes.values()) - budget.tree,
        first_turns,
        seats=seat_scores(free, start),
        deadlocked=share_ending(free, "deadlocked"),
        out_of_rounds=share_ending(free, "out_of_rounds"),
        findings=findings,
        deadlock_causes=causes_of(start, free),
        fairest=fairest.fairest(reds_pieces, budget.first_rounds, under_other_rules) if budget.first_rounds else None,
    )
    return Made(book, graph, facts)


def _first_turns(tree: OpeningTree, graph: Graph) -> tuple[FirstTurn, ...]:
    if unplayed := (proposed := len(graph.nodes[Frame(tree.position).key].choices)) - len(tree.turns):
        message = f"The book leaves out {unplayed} of {proposed} first turns for lack of games. Ask for more games."
        if tree.games < proposed:  # otherwise they came up only in the last games
            warnings.warn(message, stacklevel=1)
    return tuple(FirstTurn(t.turn, t.score, t.low, t.high, t.games, t.line[1], t.sites, t.source) for t in tree.turns)


def _answers(asked: Sequence[Question], unit: float, free: int, ledger: Ledger, players: int) -> dict[str, Finding]:
    """A question has `unit` games for each of its weight."""
    findings = {}
    for question in asked:
        count = int(unit * question.weight) // question.new_games
        pairs = [question.pair(number) for number in range(count if question.new_games == 2 else min(count, free))]
        if records := ledger.play([game for pair in pairs for game in pair]):
            findings[question.topic] = question.finding(list(zip(records[::2], records[1::2], strict=True)), players)
    return findings
