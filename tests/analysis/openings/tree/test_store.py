import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from analysis.errors import InputError, InputWarning
from analysis.game.position import Position
from analysis.openings.book.opening import opening_book
from analysis.openings.tree.growth import Grower
from analysis.openings.tree.keys import Frame
from analysis.openings.tree.results import OwnTurn, known_graph, look_up
from analysis.openings.tree.store import FORMAT, Store
from tests.support.cluster import cluster
from tests.support.runs import started, while_running
from tests.support.worlds import World, unshipped

pytestmark = pytest.mark.usefixtures("own_data")
START = Position.start(unshipped("starter"))
DEEPEN = ("openings", "--opposed", "--board", "starter", "--opening", "c3 d3", "--level", 1, "--jobs", 1, "--deepen")


def planted():
    return World(0, 0.1, START.board).kept(30)


def test_a_tree_reads_back_and_looking_makes_no_file(own_data):
    assert not look_up(START).turns and not own_data.exists()
    world = planted()
    Store(START).add(world.facts, 2)
    assert look_up(START).turns == world.tree.turns
    assert not look_up(START, level=3).turns and not look_up(Position.start(START.board, 3)).turns


def test_the_frozen_sample_opens_with_all_its_games(own_data):
    shutil.copytree(Path(__file__).parents[3] / "samples" / "openings", own_data / "openings")
    tree = opening_book("pocket", opening="j10 i10 h10", level=1)
    assert {turn.turn: turn.games for turn in tree.turns} == {"g3 g5 f5 f4": 2, "g11 c6 g5 g4": 3, "e8 g9 h9 f7": 3}
    assert tree.own_turns == (OwnTurn("e8 g9 h9 f7", games=1, wins=1, draws=0, losses=0),)


@pytest.mark.slow
def test_two_runs_at_once_both_count_and_a_kill_loses_no_game_that_had_ended(tmp_path):
    def games():
        return opening_book("starter", opening="c3 d3", level=1).games

    with started(tmp_path, *DEEPEN, 100_000) as endless, started(tmp_path, *DEEPEN, 10) as short:
        assert short.wait() == 0
        seen = while_running(endless, lambda: (count := games()) > 12 and count)
        endless.kill()
        endless.wait()
    with closing(sqlite3.connect(Store(Position.start("starter")).path)) as db:
        runs = db.execute("SELECT count(*) FROM games GROUP BY substr(seed, 1, 8)").fetchall()
    assert len(runs) == 2 and (10,) in runs and (kept := games()) >= seen
    assert opening_book("starter", opening="c3 d3", level=1, deepen=3, jobs=1).games == kept + 3


@pytest.mark.slow
def test_after_an_upgrade_the_old_games_stay_and_the_new_engine_looks_again():
    planted()
    with closing(sqlite3.connect(Store(START).path)) as db, db:
        for table in ("games", "searches"):
            db.execute(f"UPDATE {table} SET engine = engine - 1")
    before = look_up(START)
    after = opening_book(START, deepen=4, jobs=1)
    assert (before.games, before.earlier_games, after.games, after.earlier_games) == (30, 30, 34, 30)
    assert {turn.turn for turn in before.turns} <= {turn.turn for turn in after.turns}
    assert "atlas" in {choice.source for choice in after._scores.turns[after._frame.key]}


@pytest.mark.slow
def test_a_dask_cluster_grows_the_tree(tmp_path):
    pytest.importorskip("distributed")
    with cluster(tmp_path, 1) as running:
        tree = opening_book(START, opening="c3 d3", level=1, deepen=9, scheduler=running.address)
    assert tree.games == 9 and len(tree.turns) >= 3


def test_a_damaged_file_is_named_and_is_set_aside_when_the_tree_grows():
    planted()
    (path := Store(START).path).write_bytes(cut := path.read_bytes()[:5000])
    with pytest.warns(InputWarning, match="cannot be read"):
        assert not look_up(START).turns
    with pytest.warns(InputWarning, match="is damaged. It is kept as"):
        planted()
    assert look_up(START).games == 30 and next(path.parent.glob("*.damaged-1.sqlite")).read_bytes() == cut


def test_a_file_that_is_damaged_in_part_takes_no_more_games():
    planted()
    with closing(sqlite3.connect(path := Store(START).path)) as db:
        (page,), (size,) = (
            db.execute(query).fetchone()
            for query in ("SELECT rootpage FROM sqlite_master WHERE name = 'games'", "PRAGMA page_size")
        )
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    with pytest.warns(InputWarning, match="is damaged. It is kept as"):
        Store(START).new_run()


def test_games_stay_in_reach_when_the_shipped_tree_below_which_they_were_played_is_gone():
    world = World(0, 0.1, START.board)
    world.grown(150)
    Store(START).add(Grower(world.graph, world.results, 2, "own").grow(START, 40), 2)
    assert look_up(START).games == 40


def test_two_runs_that_each_search_a_position_do_not_put_off_its_next_search():
    worlds = [World(seed, 0.1, START.board).kept(50) for seed in (0, 1)]
    top = Frame(START).key
    assert [graph.nodes[top].searches for graph in (worlds[0].graph, known_graph(START, 2))] == [2, 2]


def test_a_file_of_a_later_version_is_left_as_it_is():
    planted()
    with closing(sqlite3.connect(path := Store(START).path)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    content = path.read_bytes()
    with pytest.warns(InputWarning, match="later version"):
        assert not look_up(START).turns
    with pytest.raises(InputError, match="Upgrade"):
        opening_book(START, deepen=1, jobs=1)
    assert path.read_bytes() == content


def test_a_folder_that_cannot_be_written_is_refused_before_any_game(own_data):
    own_data.touch()
    with pytest.raises(InputError, match="set SISIMIZI_DATA"):
        opening_book(START, deepen=1, jobs=1, progress=pytest.fail)
