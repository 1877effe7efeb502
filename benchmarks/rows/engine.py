"""How well the levels play: against the last release, against each other, and against themselves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from analysis.matches.estimate import Estimate, Score
from analysis.toolbox.text.wording import counted
from benchmarks.row import Row

if TYPE_CHECKING:
    from benchmarks.ladder import Played

ORDER = 85
AGAINST_THE_RELEASE = {"pocket": 200, "standard": 100}  # games
TARGETS = {3: (0.75, 1.0), 2: (0.5, 1.25)}  # for a level: its score against the release's, and its time as a multiple
STEP_GAMES, STEP_TARGET = 40, 0.65
CROWD_GAMES = 144
SELF_PLAY = {("pocket", 2): 200, ("standard", 2): 60, ("standard", 3): 12, ("standard", 4): 12}
MOST_UNDECIDED = 0.1


def run() -> list[Row]:
    from benchmarks.ladder import Released, games

    return [
        *(
            against_the_release(level, board, games(board, (level, Released(level)), count))
            for level in TARGETS
            for board, count in AGAINST_THE_RELEASE.items()
        ),
        *(step(level, games("pocket", (level, level - 1), STEP_GAMES)) for level in (2, 3, 4)),
        *(in_a_crowd(games("standard", (3, *[Released(3)] * rivals), CROWD_GAMES)) for rivals in (2, 3)),
        undecided({key: games(key[0], (3,) * key[1], count) for key, count in SELF_PLAY.items()}),
    ]


def score_of(played: Sequence[Played]) -> Score:
    return Score.of([game.scores[0] for game in played])


def _milliseconds(played: Sequence[Played], player: int) -> float:
    return 1000 * sum(game.seconds[player] for game in played) / sum(game.turns[player] for game in played)


def summary(played: Sequence[Played]) -> str:
    won, lost = (sum(game.scores[0] == score for game in played) for score in (1, 0))
    times = f"A turn took {_milliseconds(played, 0):.0f} ms, against {_milliseconds(played, 1):.0f} ms."
    return f"It won {won} games, lost {lost} and left {len(played) - won - lost} undecided. {times}"


def against_the_release(level: int, board: str, played: Sequence[Played]) -> Row:
    (least, slowest), score = TARGETS[level], score_of(played)
    times = _milliseconds(played, 0) / _milliseconds(played, 1)
    row = Row(
        f"Level {level}, {len(played)} games on the {board} board",
        f"level {level} of the last release",
        f"scores {least:.0%}, in at most {slowest:g}× its time",
        f"scores {score}, in {times:.2f}× its time",
        score.share >= least and times <= slowest,
        notes=[summary(played)],
    )
    label = f"Level 3 against that of the last release, in {len(played)} games on `{board}`"
    return row.in_manual(label) if level == 3 else row


def step(level: int, played: Sequence[Played]) -> Row:
    score, work = score_of(played), f"Level {level}, {len(played)} games on the pocket board"
    target, reached = f"scores {STEP_TARGET:.0%}", score.share >= STEP_TARGET
    result = f"scores {score}, at {_milliseconds(played, 0):.0f} ms a turn"
    row = Row(work, f"level {level - 1}", target, result, reached, notes=[summary(played)])
    return row.in_manual(f"Level {level} against level {level - 1}, in {len(played)} games on `pocket`")


def in_a_crowd(played: Sequence[Played]) -> Row:
    seats, score = len(played[0].scores), score_of(played)
    work = f"Level 3 in one seat of {seats}, {len(played)} games on the standard board"
    target, reached = f"scores {1 / seats:.0%}, its share", score.share >= round(1 / seats, 4)
    row = Row(work, "level 3 of the last release", target, f"scores {score}", reached, notes=[summary(played)])
    return row.in_manual(f"Level 3 in one seat of {seats}, against the last release, in {len(played)} games")


def undecided(played: dict[tuple[str, int], list[Played]]) -> Row:
    duels = [game for (_, seats), some in played.items() if seats == 2 for game in some]
    share = Estimate(sum(game.ending != "won" for game in duels), len(duels))
    notes = [
        f"With {seats} seats on the {board} board, {sum(game.ending == 'deadlocked' for game in some)} of "
        f"{counted(len(some), 'game')} ended in a deadlock and "
        f"{sum(game.ending == 'out_of_rounds' for game in some)} at the round limit."
        for (board, seats), some in played.items()
    ]
    work, target = f"Level 3 with two seats, {len(duels)} games on both boards", f"under {MOST_UNDECIDED:.0%} undecided"
    return Row(work, "itself", target, f"{share} undecided", share.share < MOST_UNDECIDED, notes=notes)
