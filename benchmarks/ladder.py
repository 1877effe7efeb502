"""Seeded games between the levels, the bots with styles and a release, kept so that a stopped run goes on where it was.

Games are played one after another in this process, so that both sides' CPU times come from the same minutes.
"""

from __future__ import annotations

import hashlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from analysis.engine.advice import RatedTurn, analyse
from analysis.engine.levels import Bot, computer_turn
from analysis.formats.output import replacing
from analysis.game.position import Position
from analysis.matches.game_loop import Pairing, play
from benchmarks.release import RELEASE, TODAY, release_tree, start_python
from benchmarks.styles import STYLES
from benchmarks.worker import BenchmarkError


class Released(NamedTuple):
    level: int

    def __str__(self) -> str:
        return f"level {self.level} of {RELEASE}"


Player = int | str | Released  # a level, or the name of a style

_SERVE = """
import json, sys, time, sisimizi
for line in sys.stdin:
    table, seed, level = json.loads(line)
    position, began = sisimizi.Position.from_dict(table), time.process_time()
    turn = sisimizi.computer_turn(position, seed=seed, level=level)
    print(json.dumps([turn, time.process_time() - began]), flush=True)
"""


class Played(NamedTuple):
    """One game. Its lists are by player, in the order in which the players were given, and not by seat."""

    scores: list[float]
    ending: str
    seconds: list[float]
    turns: list[int]
    forecasts: list[list[float]]  # in self-play: before each turn that is not proven, each player's chance
    promises: list[float]  # in self-play: before every turn, the mover's chance


class _Timed(NamedTuple):
    turn: str
    seconds: float
    rated: RatedTurn | None = None


_Opponent = Callable[[Position, int, int], _Timed]


def games(board: str, players: Sequence[Player], count: int) -> list[Played]:
    """The players move on by one seat after each game. None of these seeds is used in fitting."""
    name = "-".join(map(str, (board, *players))).replace(" ", "_")
    path = _kept_games(len(players)) / f"{name}.json"
    played = [Played(*game) for game in json.loads(path.read_text("utf-8"))] if path.exists() else []
    if len(played) < count:
        path.parent.mkdir(parents=True, exist_ok=True)
        with _release_player() if any(isinstance(one, Released) for one in players) else nullcontext() as released:
            _game("starter", players, "loads the kernels", 0, released)
            for number in range(len(played), count):
                print(f"{name}: game {number + 1} of {count}", end="\r", file=sys.stderr)
                played.append(_game(board, players, f"ladder/{name}/{number}", number, released))
                with replacing(path) as draft:
                    draft.write_text(json.dumps(played), "utf-8")
            print(file=sys.stderr)
    return played[:count]


def _kept_games(seats: int) -> Path:
    """Kept games count only for the engine that played them."""
    folders = [TODAY / "analysis" / "engine", TODAY / "analysis" / "solvers"]
    files = sorted(path for one in folders for path in one.rglob("*") if path.suffix in (".py", ".json", ".npz"))
    files = [path for path in files if seats > 2 or path.name != "crowd.npz"]
    files += [Path(__file__), Path(__file__).with_name("styles.py")]
    stamp = hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:12]
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "sisimizi-benchmarks", f"ladder-{stamp}")


def _game(board: str, players: Sequence[Player], seed: str, shift: int, released: _Opponent | None) -> Played:
    start, count = Position.start(board, len(players)), len(players)
    colours = [start.colours[(number + shift) % count] for number in range(count)]
    seconds, turns, forecasts, promises = [0.0] * count, [0] * count, list[list[float]](), list[float]()

    def bot(number: int) -> Bot:
        def turn(position: Position, seed: int) -> str:
            player = players[number]
            if isinstance(player, Released):
                assert released
                timed = released(position, seed, player.level)
            else:
                timed = _own_turn(position, seed, player, forecast=len(set(players)) == 1)
            seconds[number] += timed.seconds
            turns[number] += 1
            if rated := timed.rated:
                promises.append(round(rated.chance, 4))
                forecasts.extend([] if rated.proven else [[round(rated.chances[colour], 4) for colour in colours]])
            return timed.turn

        return turn

    record = play(Pairing(start, tuple(bot(colours.index(colour)) for colour in start.colours), seed))
    scores = [record.score(colour, count) for colour in colours]
    return Played(scores, record.ending, seconds, turns, forecasts, promises)


def _own_turn(position: Position, seed: int, player: int | str, forecast: bool) -> _Timed:
    began = time.process_time()
    if isinstance(player, str):
        return _Timed(STYLES[player](position, seed), time.process_time() - began)
    if not forecast:
        return _Timed(computer_turn(position, seed=seed, level=player), time.process_time() - began)
    best = analyse(position, player, top=1, seed=seed).turns[0]
    return _Timed(best.turn, time.process_time() - began, best)


@contextmanager
def _release_player() -> Iterator[_Opponent]:
    with start_python(release_tree(), "-c", _SERVE, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def turn(position: Position, seed: int, level: int) -> _Timed:
            assert process.stdin and process.stdout
            with suppress(BrokenPipeError):
                print(json.dumps([position.to_dict(), seed, level]), file=process.stdin, flush=True)
            if not (answer := process.stdout.readline()):
                raise BenchmarkError(f"The player of {RELEASE} has stopped.")
            return _Timed(*json.loads(answer))

        yield turn
