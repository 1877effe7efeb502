import csv
import json
from collections import Counter
from dataclasses import replace

import pytest

from analysis.openings import spreadsheet
from analysis.openings.atlas.study import openings
from tests.support.boards import AWKWARD, TINY, write_board
from tests.support.subsets import WALLED

TABLES = (
    "placements",
    "best",
    "fragility",
    "histogram",
    "sites",
    "cells",
    "territories",
    "goals",
    "first-turns",
    "turns",
)
POSITION = "board: pocket; players: 2; red: c4 d4; blue: e6 f5"


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, strict=True))


@pytest.mark.slow
def test_json_has_the_keys_of_the_contract(run):
    status, out, err = run("openings", "--board", "pocket", "--players", 3, "--top", 12, "--json")
    result = json.loads(out)
    assert (status, err) == (0, "")
    assert result["placements"] == sum(result["histogram"].values()) == 6 * 4 * 3**6
    assert result["best"][0]["ants"] == min(map(int, result["histogram"]))
    assert [len(plan["hills"]) for plan in result["best"]] == [7] * 12
    assert [len(plan["fragility"]) for plan in result["best"]] == [3] * 10 + [0] * 2
    assert result == openings("pocket", 3).to_dict(top=12)


@pytest.mark.slow
def test_every_result_says_which_board_it_is_about(run, tmp_path):
    assert "reconstruction, not the published board" in run("openings", "--top", 0)[1].splitlines()[0]
    status, out, _ = run("openings", "--board", write_board(tmp_path), "--top", 1)
    assert status == 0
    assert AWKWARD.name in out.splitlines()[0]
    assert "reconstruction" not in out
    assert not openings(replace(TINY, name="standard")).to_dict()["reconstruction"]


@pytest.mark.slow
def test_a_position_gets_its_continuations(run):
    result = json.loads(run("openings", POSITION, "--json")[1])
    assert (result["to_move"], result["ants"]) == ("red", json.loads(run("connect", POSITION, "--json")[1])["ants"])
    assert all("c4" in plan["hills"] and "e6" not in plan["hills"] for plan in result["best"])
    assert run("check", POSITION, "--line", "; ".join(result["best"][0]["line"]))[0] == 0


def test_a_position_with_no_goal_left_says_so(run, tmp_path):
    status, out, _ = run("openings", "board: pocket; red: c4 j4", "--csv", tmp_path / "none.csv")
    assert (status, rows(tmp_path / "none.csv")) == (0, [])
    assert "No goal takes in these anthills" in out
    assert json.loads(run("openings", "board: pocket; red: c4 j4", "--json")[1])["ants"] is None


@pytest.mark.slow
def test_a_plan_of_ones_own_is_ranked(run):
    arguments = "openings", "--board", "pocket", "--plan", "f1 c4 a6 e6 k7 j10 g11"
    assert "Cheaper placements: 8 of 5,832" in run(*arguments)[1]
    assert json.loads(run(*arguments, "--json")[1])["plan"]["ants"] == 14


@pytest.mark.slow
def test_the_csv_holds_every_placement_cheapest_first(run, tmp_path):
    path, study = tmp_path / "atlas.csv", openings(WALLED, 4)
    (board := tmp_path / "walled.json").write_text(json.dumps(WALLED.to_dict()))
    assert run("openings", "--board", board, "--players", 4, "--csv", path)[0] == 0
    assert path.read_bytes().startswith(b"\xef\xbb\xbfants,hill_1,")
    ants = [row["ants"] for row in rows(path)]
    assert ants == [str(n) for n in Counter(study.histogram).elements()] + [""] * study.unconnected
    assert len({tuple(row.values()) for row in rows(path)}) == study.placements


@pytest.mark.parametrize("table", TABLES)
def test_every_table_is_whole_and_keeps_a_name_as_text(table, tmp_path):
    openings(replace(TINY, name='=1+1, "Zoé";@x')).save_csv(tmp_path / "table.csv", table=table)
    found = rows(tmp_path / "table.csv")
    assert {row["board"] for row in found} == {"""'=1+1, "Zoé";'@x"""}
    assert not any(None in row or None in row.values() for row in found)


def test_a_table_is_cut_where_a_sheet_ends_with_a_warning(tmp_path, monkeypatch):
    study = openings(TINY, 4)
    monkeypatch.setattr(spreadsheet, "SHEET_ROWS", 3)
    with pytest.warns(UserWarning, match="only the cheapest 3 rows"):
        study.save_csv(tmp_path / "cut.csv")
    assert [row["ants"] for row in rows(tmp_path / "cut.csv")] == [str(study.ants)] * 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", 5], "2<=x<=4"),
        (["--top", 10**6], "0 to 10,000 plans"),
        (["--table", "best"], "Add --csv"),
        (["--csv", "position.toml"], "in .csv"),
        (["--csv", "no/such.csv"], "does not exist"),
        (["--csv", "a.csv", "--table", "bets"], "no table 'bets'"),
        ([POSITION, "--csv", "a.csv", "--table", "turns"], "no table 'turns'"),
        ([POSITION, "--players", 3], "is 2 here, but 3 was asked for"),
        (["--plan", "a1"], "no site on a1"),
        (["--figures", "taken"], "is a file"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(run, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").touch()
    status, out, err = run("openings", "--board", "pocket", *arguments)
    assert (status, out) == (2, "")
    assert cause in err
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_a_table_never_replaces_the_file_that_is_studied(run, tmp_path):
    typed = tmp_path / "position.csv"
    typed.write_text(POSITION)
    status, _, err = run("openings", typed, "--csv", typed)
    assert (status, typed.read_text()) == (2, POSITION)
    assert "would replace" in err
