"""`sisimizi openings`"""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from figures.render.theme import Theme
from figures.typesetting.layout import PAPERS
from sisimizi.cli import options
from sisimizi.cli.arguments import read_position
from sisimizi.cli.progress import progress

if TYPE_CHECKING:
    from analysis.game.board import Board
    from analysis.game.game import Game
    from analysis.game.position import Position
    from analysis.openings.book.results import OpeningBook
    from analysis.openings.tree.results import OpeningTree

_TABLES = (
    "placements, best, fragility, histogram, sites, cells, territories, goals, first-turns or turns; "
    "with --opposed, first-turns, seats, findings or turns"
)
_BOOK_TABLES = ("first-turns", "seats", "findings", "turns")


@click.command("openings", short_help="Study openings: the cheapest networks, or the opening book.")
@click.argument("position", required=False)
@click.option("--board", metavar="BOARD", show_default="standard", help="A built-in name, or a board file.")
@click.option("--players", type=click.IntRange(2, 4), metavar="P", show_default="2", help="2, 3 or 4.")
@click.option(
    "--opposed", is_flag=True, help="The opening book and its tree: turns valued by games against an opponent."
)
@click.option("--top", type=click.IntRange(0), default=5, metavar="K", help="How many of the best networks to list.")
@click.option("--plan", "hills", metavar="SITES", help="Study these sites, such as 'e6 r6 l7 t10 j11 f13 b20'.")
@click.option("--enemy-ants", type=click.IntRange(0, 3), default=3, help="Try plans against up to this many ants.")
@click.option("--csv", metavar="FILE", help="Write a table for a spreadsheet.")
@click.option("--table", metavar="NAME", show_default="placements", help=f"The table for --csv: {_TABLES}.")
@click.option("--figures", metavar="FOLDER", help="Write the maps, the charts and a diagram of each network listed.")
@click.option("--format", "ending", type=click.Choice(["svg", "pdf", "png"]), default="svg", help="Of the figures.")
@click.option("--black-and-white", is_flag=True, help="Figures without colour.")
@options.theme
@click.option("--games", type=int, metavar="N", help="With --opposed: make the book from this many games.")
@click.option("--level", type=click.IntRange(1, 4), metavar="L", help="With --opposed: the level of those games.")
@click.option("--seed", type=int, metavar="S", help="With --opposed: the seed of those games.")
@click.option("--opening", metavar="LINE", help="With --opposed: the tree after these turns, in seat order.")
@click.option("--deepen", type=int, metavar="N", help="With --opposed: grow the tree by N games, and keep them.")
@click.option("--add", metavar="GAMES", help="With --opposed: count your own games, from a file or a folder.")
@click.option("--repertoire", metavar="COLOUR", help="With --opposed: print this colour's best lines as a PDF.")
@click.option("--out", metavar="FILE", show_default="repertoire-COLOUR.pdf", help="Of the repertoire.")
@click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False), show_default="a4", help="Of the repertoire.")
@click.option("--language", metavar="CODE", show_default="en", help="Of the repertoire: en or fr.")
@options.jobs
@options.scheduler
@options.as_json
def command(
    position: str | None,
    board: str | None,
    players: int | None,
    opposed: bool,
    top: int,
    hills: str | None,
    enemy_ants: int,
    csv: str | None,
    table: str | None,
    figures: str | None,
    ending: str,
    black_and_white: bool,
    theme: Theme | None,
    repertoire: str | None,
    out: str | None,
    paper: str | None,
    language: str | None,
    as_json: bool,
    **for_book: Any,
) -> None:
    """Find the fewest ants for every placement of the anthills, and from them the best networks, how fragile they
    are, the best first turns, and the fewest turns for each seat.

    With a POSITION (a file, a puzzle's ID or a short text): the mover's best continuations, and what the other
    colours' pieces have cost it.

    With --opposed: the opening book. A built-in board's comes at once. Any other is made from 1,000 games at level 2,
    which takes minutes; a run that is stopped goes on when you give the command again.

    With --opposed and a POSITION or --opening: the opening tree there. It grows with --deepen, on any board.

    \b
    sisimizi openings --opposed --figures pictures
    sisimizi openings --opposed --board pocket --opening 'g3 f4 e4' --deepen 200
    sisimizi openings --opposed --add club-games --repertoire blue
    sisimizi openings --players 4 --csv atlas.csv
    sisimizi openings --board mine.toml --figures pictures
    sisimizi openings 'board: pocket; red: c4 d4; blue: e6 f5'
    """
    from analysis.formats.output import check_not_read
    from analysis.openings.spreadsheet import check_csv_path

    _check_mode(opposed, for_book | {"repertoire": repertoire})
    if theme and figures is None and repertoire is None:
        raise click.UsageError("--theme is for pictures. Name their folder with --figures.")
    if table is not None and csv is None:
        raise click.UsageError("--table chooses what --csv writes. Add --csv FILE.")
    if csv is not None:
        check_csv_path(csv)
        check_not_read(csv, (board, position))
    if opposed and table not in (None, *_BOOK_TABLES):
        raise click.UsageError(f"The opening book has no table {table!r}. Choose from {', '.join(_BOOK_TABLES)}.")
    if figures is not None:
        from figures.charts.openings import made_folder, save_openings

        made_folder(figures)

    if opposed:
        from analysis.openings.tree.results import OpeningTree

        printing: dict[str, Any] = {"paper": paper or "a4", "language": language or "en", "theme": theme}
        if repertoire is not None:
            from figures.repertoire.printing import check_repertoire, save_repertoire

            check_repertoire(
                repertoire, out := f"repertoire-{repertoire.lower()}.pdf" if out is None else out, **printing
            )
        needs_book = bool(figures) or table in _BOOK_TABLES[:-1]
        book = _book(position, board, players, for_book, needs_book, tree_will_do=repertoire is not None)
        written: list[Path] = []
        if figures and not isinstance(book, OpeningTree):
            written += save_openings(book, figures, format=ending, black_and_white=black_and_white, theme=theme)
        if csv is not None:
            book.save_csv(csv, **({"table": table} if table else {}))
        if repertoire is not None and out is not None:
            save_repertoire(book, repertoire, out, black_and_white=black_and_white, **printing)
        click.echo(json.dumps(book.to_dict()) if as_json else str(book))
        for path in filter(None, (csv, out, *written)):
            click.echo(f"Wrote {path}.", err=True)
        return

    from analysis.openings.atlas.continuations import continuations
    from analysis.openings.atlas.report import plan_text
    from analysis.openings.atlas.study import openings

    start = None if position is None else read_position(position, board, players)
    with progress("Studying"):
        study = continuations(start) if start else openings("standard" if board is None else board, players or 2)
        plan = None if hills is None else study.plan(hills)
        if as_json:
            own = {"plan": plan.to_dict(enemy_ants=enemy_ants)} if plan else {}
            result = json.dumps(study.to_dict(top=top, enemy_ants=enemy_ants) | own)
        else:
            result = plan_text(study, plan, enemy_ants) if plan else study.summary(top=top, enemy_ants=enemy_ants)
        if csv is not None:
            study.save_csv(csv, table=table or "placements", top=top)
    click.echo(result)
    if csv is not None:
        click.echo(f"Wrote {csv}.", err=True)
    if figures is not None:
        with progress("Drawing"):
            written = save_openings(
                plan or study,
                figures,
                format=ending,
                top=top,
                enemy_ants=enemy_ants,
                black_and_white=black_and_white,
                theme=theme,
            )
        click.echo(f"Wrote {', '.join(path.name for path in written)} in {figures}.", err=True)


def _check_mode(opposed: bool, for_book: dict[str, Any]) -> None:
    """An option of the other study would be ignored in silence."""
    context = click.get_current_context()
    if not opposed and (given := [name for name, value in for_book.items() if value is not None]):
        raise click.UsageError(f"--{given[0]} is for the opening book. Add --opposed.")
    for name in ("out", "paper", "language"):
        if context.params[name] is not None and for_book["repertoire"] is None:
            raise click.UsageError(f"--{name} is for a repertoire. Add --opposed --repertoire COLOUR.")
    for name, option in (("hills", "--plan"), ("top", "--top"), ("enemy_ants", "--enemy-ants")):
        if opposed and context.get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"{option} is for the atlas. Leave it out, or leave out --opposed.")


def _book(
    position: str | None,
    board: str | None,
    players: int | None,
    settings: dict[str, Any],
    needs_book: bool,
    tree_will_do: bool,
) -> OpeningBook | OpeningTree:
    from analysis.game.board import Board
    from analysis.game.position import Position
    from analysis.openings.book.opening import GAMES, LEVEL, opening_book
    from analysis.openings.book.results import shipped_book
    from analysis.openings.tree.results import look_up

    grows = position is not None or any(settings[name] is not None for name in ("opening", "deepen", "add"))
    if grows and settings["games"] is not None:
        raise click.UsageError("--games makes a whole book, from the empty board. To grow the tree, use --deepen.")
    on: Board | str | None = board
    later: Game | Position | None = None
    if position is not None:
        from puzzles.storage.sources import read_source

        source = read_source(position, board, players)
        on, players = source.position.board, source.position.players
        later = None if source.position == Position.start(on, players) else source.game or source.position
    if settings["add"] is not None:
        start = _add(settings["add"], on, players)
        on, players = start.board, start.players
    on, players = "standard" if on is None else on, players or 2
    if tree_will_do and not (grows or needs_book) and settings["games"] is settings["seed"] is None:
        grows = bool(look_up(Position.start(on, players), settings["level"] or LEVEL).turns)
    if grows:
        settings = settings | {"deepen": settings["deepen"] or 0, "add": None}
        is_usual = later is None and settings["opening"] is None and settings["level"] in (None, LEVEL)
        if needs_book and not (is_usual and shipped_book(Board.load(on), players)):
            raise click.UsageError("--figures, and every table but `turns`, need the book of the empty board.")

    games, level, is_announced = settings["deepen"] or settings["games"] or GAMES, settings["level"] or LEVEL, False
    if grows:
        news = f"Growing the tree by {games:,} games at level {level}. Each is kept as it ends."
    else:
        news = f"Making the book from at most {games:,} games at level {level}. "
        news += "If you stop this, the same command goes on from there."
    with progress("Playing", games) as advance:

        def count_game() -> None:
            nonlocal is_announced
            if not is_announced:
                is_announced = True
                click.echo(news, err=True)
            advance()

        return opening_book(later or on, players, **settings, progress=count_game)


def _add(source: str, board: Board | str | None, players: int | None) -> Position:
    """Gives the empty board of the first game."""
    from analysis.formats.games.folder import read_games
    from analysis.formats.provenance import subject_text
    from analysis.openings.tree.own_games import add_games
    from analysis.toolbox.text.wording import counted

    added = add_games(game for _, game in read_games(source, board=board, players=players))
    for start, new, known in added:
        again = f" It had {counted(known, 'other')} already." * bool(known)
        click.echo(
            f"Added {counted(new, 'game')} to the tree of: {subject_text(start.board, start.players)}.{again}", err=True
        )
    return added[0].start
