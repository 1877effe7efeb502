import csv
import json
from pathlib import Path

import pytest
from matplotlib.figure import Figure

from analysis.game.position import Position
from analysis.matches import game_loop
from analysis.openings.book import making
from analysis.openings.book.ledger import ledger_path
from analysis.openings.book.opening import opening_book
from analysis.openings.book.results import Finding, book_from_dict
from analysis.openings.tree import growth
from analysis.openings.tree.graph import shipped_graph
from analysis.toolbox.executor import Pool
from figures.charts.opening_book import map_picture
from figures.charts.openings import draw_openings
from figures.render.theme import Theme

pytestmark = pytest.mark.slow
BOARD, GAMES = "starter", 50


@pytest.fixture(scope="module", autouse=True)
def quick_replies(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(growth, "DEEPER", 0)
        patch.setenv("SISIMIZI_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="module")
def book():
    return opening_book(BOARD, games=GAMES, jobs=1)


@pytest.fixture
def played(tmp_path, monkeypatch):
    """The games that are played, with an empty cache to start from."""
    monkeypatch.setenv("SISIMIZI_CACHE", str(tmp_path / "cache"))
    pairings, play = [], game_loop.play
    monkeypatch.setattr(growth, "play", lambda game: pairings.append(game) or play(game))
    return pairings


def test_a_stopped_run_goes_on_to_the_same_book_and_keeps_within_its_games(book, played):
    def stop():
        if len(played) == 25:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        opening_book(BOARD, games=GAMES, jobs=1, progress=stop)
    path = ledger_path(Position.start(BOARD))
    path.write_bytes(path.read_bytes()[:-9])  # as after a crash
    assert opening_book(BOARD, games=GAMES, jobs=1) == book
    assert len(played) - 1 == len(set(played)) <= GAMES

    leader = book.findings["leader"]
    assert (leader.facts["best"], leader.facts["worst"]) == (book.first_turns[0].turn, book.first_turns[-1].turn)
    assert sum("/leader/" in pairing.seed for pairing in set(played)) == leader.games


def test_a_cache_that_cannot_be_written_and_too_few_games_each_cost_only_a_warning(played, tmp_path):
    (tmp_path / "cache").touch()
    with (
        pytest.warns(UserWarning, match="could not be resumed"),
        pytest.warns(match="leaves out .* first turns"),
    ):
        assert opening_book(BOARD, 3, games=20, level=1, jobs=1).seats.keys() == {"red", "blue", "yellow"}


def test_the_books_games_join_the_tree_once(book):
    games = book.tree.games
    assert 0.4 * GAMES < games - shipped_graph_games() < 0.5 * GAMES
    assert opening_book(BOARD, games=GAMES, jobs=1).tree.games == games


def test_a_book_prints_its_own_turns_whatever_the_tree_holds_and_a_proof_leads(book):
    rows = [line.split("  ")[1] for line in str(book).split("best reply")[1].split("\n\n")[0].splitlines()[1:]]
    assert rows == [entry.turn for entry in book.first_turns] and "Main line" not in str(book)
    assert (rows[0], book.look_up(rows[0]).low) == (book.solved.turn, 1) and "100% (proven)" in str(book)


def shipped_graph_games():
    return sum(node.games.total() for node in shipped_graph(Position.start(BOARD), 2).nodes.values())


def test_each_key_of_the_last_releases_books_is_still_given(book):
    table = json.loads((Path(__file__).parents[3] / "samples" / "opening-book.json").read_text("utf-8"))
    new = book.to_dict()
    assert table.keys() <= new.keys() and table["first_turns"][0].keys() == new["first_turns"][0].keys()


@pytest.mark.filterwarnings("ignore:The book leaves out")
@pytest.mark.parametrize(("loss", "by_anthill"), [(-0.02, True), (-0.2, False)])
def test_other_ants_are_tried_only_if_the_match_shows_that_they_may_matter(monkeypatch, loss, by_anthill):
    monkeypatch.setattr(making, "_answers", lambda *_: {"ants": Finding(loss / 2, loss, 0.02, 1000, {})})
    made = making.make_book(Position.start(BOARD), making.Budget(0, 0, 0, 0), 2, 0, Pool(), lambda: None)
    assert made.graph.by_anthill == by_anthill


def test_json_reads_back(book):
    assert book_from_dict(book.board, json.loads(json.dumps(book.to_dict()))) == book


def test_the_map_has_each_sites_score_and_the_key_each_reply(book):
    texts = [layer.text for layer in map_picture(book, True, Theme()).layers if hasattr(layer, "text")]
    for entry in book.first_turns:
        assert {entry.turn, entry.reply} <= set(texts)
    assert str(round(100 * book.first_turns[-1].score)) in texts
    ax = draw_openings(book, "findings", ax=Figure().add_subplot())
    assert [line.get_xdata()[0] for line in ax.lines[:-1]] == [finding.gain for finding in book.findings.values()]


def test_the_command_states_its_games_and_writes_the_map_and_a_table(book, run, tmp_path):
    files = "--figures", tmp_path, "--csv", tmp_path / "book.csv"
    status, out, err = run("openings", "--opposed", "--board", BOARD, "--games", GAMES, "--jobs", 1, "--json", *files)
    assert (status, json.loads(out)) == (0, book.to_dict())
    assert "at most 50 games at level 2" in err
    assert {path.name for path in tmp_path.iterdir()} == {"map.svg", "findings.svg", "solved.svg", "book.csv"}
    rows = csv.DictReader((tmp_path / "book.csv").read_text("utf-8-sig").splitlines())
    assert [row["reply"] for row in rows] == [entry.reply for entry in book.first_turns]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--games", 100], "Add --opposed"),
        (["--deepen", 100], "Add --opposed"),
        (["--opposed", "red: a1", "--games", 20], "use --deepen"),
        (["--opposed", "--deepen", -1], "deepen must be"),
        (["--opposed", "--opening", "c3; c3", "--deepen", 5], "c3"),
        (["--opposed", "--opening", "c3", "--deepen", 5, "--figures", "maps"], "need the book of the empty board"),
        (["--opposed", "--deepen", 5, "--repertoire", "green"], "repertoire's colour"),
        (["--opposed", "--deepen", 5, "--repertoire", "red", "--out", "red.png"], "End its name in .pdf"),
        (["--opposed", "--paper", "a5"], "is for a repertoire"),
        (["--opposed", "--add", "nowhere"], "no such file or folder"),
        (["--opposed", "--top", 3], "--top is for the atlas"),
        (["--opposed", "--games", 5], "at least 20 games"),
        (["--opposed", "--games", 20, "--csv", "a.csv", "--table", "sites"], "Choose from first-turns, seats"),
    ],
)
def test_bad_options_are_refused_before_any_game(run, played, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    status, out, err = run("openings", "--board", BOARD, *arguments)
    assert (status, out, played) == (2, "", []) and cause in err
