"""Board analysis and proven puzzles for Alex Randolph's ant game (unofficial).

The names in `__all__` are the whole public interface. Each is loaded when it is first used, since the solvers and
matplotlib take seconds to import.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from sisimizi.shadowing import refuse_shadowed_packages as _refuse_shadowed_packages

_refuse_shadowed_packages()

if _TYPE_CHECKING:
    pass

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
