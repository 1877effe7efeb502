"""Board analysis and proven puzzles for Alex Randolph's ant game (unofficial).

The names in `__all__` are the whole public interface. Each is loaded when it is first used, since the solvers and
matplotlib take seconds to import.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from sisimizi.shadowing import refuse_shadowed_packages as _refuse_shadowed_packages

_refuse_shadowed_packages()

if _TYPE_CHECKING:
    from analysis.connect import connect as connect
    from analysis.defence.threats import threats as threats
    from analysis.errors import IllegalAction as IllegalAction
    from analysis.errors import InputError as InputError
    from analysis.errors import LimitReached as LimitReached
    from analysis.errors import SisimiziError as SisimiziError
    from analysis.game.board import Board as Board
    from analysis.game.game import Game as Game
    from analysis.game.position import Position as Position
    from analysis.game.rules import check as check
    from analysis.openings.continuations import continuations as continuations
    from analysis.openings.study import openings as openings
    from analysis.player.choice import computer_turn as computer_turn
    from analysis.player.selfplay import selfplay as selfplay
    from analysis.sites import connect_sites as connect_sites
    from analysis.steiner.tree import steiner_tree as steiner_tree
    from analysis.turns.solve import solve as solve
    from figures.charts.games import draw_review as draw_review
    from figures.charts.games import draw_selfplay as draw_selfplay
    from figures.charts.openings import draw_openings as draw_openings
    from figures.charts.openings import save_openings as save_openings
    from figures.diagram import draw as draw
    from figures.diagram import save_diagram as save_diagram
    from puzzles.batch import generate as generate
    from puzzles.prove import prove as prove
    from puzzles.publish import publish as publish
    from puzzles.puzzle import Puzzle as Puzzle
    from puzzles.records import read_puzzles as read_puzzles
    from puzzles.records import save_puzzles as save_puzzles
    from puzzles.review import review as review

_HOMES = {
    "analysis.errors": ("SisimiziError", "InputError", "IllegalAction", "LimitReached"),
    "analysis.game.board": ("Board",),
    "analysis.game.position": ("Position",),
    "analysis.game.game": ("Game",),
    "analysis.game.rules": ("check",),
    "analysis.steiner.tree": ("steiner_tree",),
    "analysis.sites": ("connect_sites",),
    "analysis.connect": ("connect",),
    "analysis.turns.solve": ("solve",),
    "analysis.defence.threats": ("threats",),
    "analysis.openings.study": ("openings",),
    "analysis.openings.continuations": ("continuations",),
    "analysis.player.choice": ("computer_turn",),
    "analysis.player.selfplay": ("selfplay",),
    "figures.diagram": ("draw", "save_diagram"),
    "figures.charts.openings": ("draw_openings", "save_openings"),
    "figures.charts.games": ("draw_selfplay", "draw_review"),
    "puzzles.puzzle": ("Puzzle",),
    "puzzles.batch": ("generate",),
    "puzzles.prove": ("prove",),
    "puzzles.records": ("read_puzzles", "save_puzzles"),
    "puzzles.publish": ("publish",),
    "puzzles.review": ("review",),
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> object:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'sisimizi' has no attribute {name!r}")
    globals()[name] = getattr(_import_module(_HOME_OF[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__


_import_module("analysis.game.display").show_with(lambda subject: _import_module("figures.notebook").show(subject))
