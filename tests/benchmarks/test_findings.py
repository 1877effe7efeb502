import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from analysis.engine.efforts import ENGINE
from analysis.matches.estimate import Score
from analysis.openings.book.fairest import Fairest
from analysis.openings.book.making import Budget
from analysis.openings.book.results import Finding, book_from_dict, entries_at
from analysis.openings.tree import graph, growth
from benchmarks.findings import __main__ as findings
from benchmarks.findings import advice, books, checks, notebooks
from benchmarks.findings.gallery import Gallery
from benchmarks.rows import player
from figures.gallery.staleness import same_picture

REBUILD = "Run: python -m benchmarks.findings"
each_book = pytest.mark.parametrize("name", books.BUDGETS)


@pytest.fixture(scope="module")
def shipped():
    assert {path.stem for path in books.DATA.iterdir()} == books.BUDGETS.keys()
    return books.shipped_books()


@pytest.mark.slow
def test_the_page_its_pictures_and_the_notebooks_summaries_are_fresh(tmp_path):
    written = [findings.PAGE, *(findings.NOTEBOOKS / name for name in notebooks.NAMES)]
    for path in written:
        shutil.copy(path, tmp_path)
    findings.write(tmp_path / "openings.md", tmp_path, tmp_path)
    assert [p.name for p in written if (tmp_path / p.name).read_text("utf-8") != p.read_text("utf-8")] == [], REBUILD

    fresh = sorted(tmp_path.glob("*.svg"))
    assert [path.name for path in fresh] == sorted(path.name for path in findings.GALLERY.glob("openings-*"))
    stale = [p.name for p in fresh if not same_picture((findings.GALLERY / p.name).read_bytes(), p.read_bytes(), "svg")]
    assert not stale, REBUILD


def test_five_things_to_do_come_first_each_with_a_picture_and_marked_proven_or_estimated():
    heading, *blocks = findings.PAGE.read_text("utf-8").split("\n## ")[1].strip().split("\n\n")
    assert heading == "Five things to do" and len(blocks) == 10
    assert all(picture.startswith("![") for picture in blocks[1::2])
    assert all("Proven:" in tip or "Estimated:" in tip for tip in blocks[::2])


@pytest.mark.slow
def test_advice_takes_a_side_only_if_the_interval_does_and_the_rest_takes_one_sentence(shipped, tmp_path):
    def told(low, high):
        book, even = shipped[books.MAIN], Score(0.5, 0.47, 0.53, 1200)
        facts = {topic: found.facts for topic, found in book.findings.items()}
        changed = {topic: Finding((low + high) / 2, low, high, 100, facts.get(topic, {})) for topic in advice.ADVICE}
        book = replace(book, findings={**book.findings, **changed}, fairest=Fairest((3, 5), even, {(3, 4): even}))
        tips = advice.tips(book, books.shipped_tree(books.MAIN), gallery)
        return [tip.advice for tip in tips][1:], advice.not_told_apart(book)

    gallery, even = Gallery(tmp_path), "For an even game, let Red place 3 pieces in the first round and Blue 5."
    for side, interval in enumerate([(0.01, 0.09), (-0.09, -0.01)]):
        tips, rest = told(*interval)
        early, *others, never = (words[side] for words in advice.ADVICE.values())
        assert tips == [even, f"{early} {never}", *others] and "diagonal" not in rest
    tips, rest = told(-0.01, 0.09)
    assert tips == [even] and rest.count(".") == 1 and all(words[2] in rest for words in advice.ADVICE.values())


@pytest.mark.slow
def test_remaking_stops_when_the_time_is_up_and_then_goes_on_to_a_book_a_tree_and_checks(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SISIMIZI_CACHE", str(tmp_path / "cache"))
    for home, name, value in (
        (books, "DATA", tmp_path),
        (books, "TREES", tmp_path / "trees"),
        (graph, "SHIPPED", tmp_path / "trees"),
        (books, "FIRST_GAMES", Path(shutil.copy(books.FIRST_GAMES, tmp_path))),
        (checks, "RESULTS", tmp_path / "checks.json"),
        (checks, "DEEP_TREES", ["starter-2"]),
        (checks, "UNAIDED_GAMES", 4),
        (checks, "FRESH_GAMES", 3),
        (growth, "DEEPER", 0),
        (findings, "write", lambda *_: None),
    ):
        monkeypatch.setattr(home, name, value)
    monkeypatch.setitem(books.BUDGETS, "starter-2", Budget(tree=14, seats=2, first_rounds=0, questions=0))
    command = ["--books", "starter-2", "--check", "--jobs", "1"]
    assert findings.main([*command, "--minutes", "0"]) == 1 and "The time is up" in capsys.readouterr().err
    assert not (tmp_path / "starter-2.json").exists()
    assert findings.main(command) == 0

    tree = books.shipped_tree("starter-2")
    book = book_from_dict(tree.position.board, json.loads((tmp_path / "starter-2.json").read_text("utf-8")))
    assert [(e.turn, e.score) for e in book.first_turns] == [(turn.turn, turn.score) for turn in tree.turns]
    assert (book.games, book.engine, tree.games) == (16, ENGINE, 14)
    told = " ".join("".join(checks.section()).split())
    assert "3 fresh games gave" in told and "a tree of 4 games" in told


@each_book
def test_a_shipped_book_has_legal_turns(shipped, name):
    book, start = shipped[name], books.start_of(name)
    assert (book.level, book.seed) == (books.LEVEL, books.SEED) and entries_at(start) == book.first_turns
    for entry in book.first_turns:
        assert start.play([entry.turn, entry.reply]).occupied > start.play(entry.turn).occupied
        assert entry.low <= entry.score <= entry.high


@each_book
def test_a_shipped_book_comes_with_its_tree(shipped, name):
    book, tree, budget = shipped[name], books.shipped_tree(name), books.BUDGETS[name]
    assert book.games >= budget.games and bool(book.fairest) == (book.players == 2)
    assert [(entry.turn, entry.reply) for entry in book.first_turns] == [turn.line[:2] for turn in tree.turns]
    assert sum(path.stat().st_size for path in books.TREES.iterdir()) < 2_000_000
    for turn in tree.turns[:3] if budget.fills_main_lines else ():
        assert all(len(tree.after(turn.line[:depth]).turns) >= 3 for depth in range(1, 6))


@pytest.mark.slow
@each_book
def test_a_shipped_book_is_of_the_engine_as_it_still_plays_or_says_that_it_is_not(shipped, name):
    book, kept = shipped[name], json.loads(books.FIRST_GAMES.read_text("utf-8"))[name]
    if book.engine == ENGINE:
        assert books.first_game(name) == kept, f"{REBUILD} --books"
    else:
        assert f"of an earlier engine (version {book.engine}) at level" in " ".join(str(book).split())
        assert book.to_dict()["engine"] < ENGINE


@pytest.mark.slow
def test_the_match_counts_the_players_wins_in_both_seats():
    row = player.match("pocket", 4, jobs=1)
    assert (row.result, row.reached) == ("wins 4 (100.0%)", True)
    assert "2 games as red and 2 as blue, and lost 0" in row.notes[0]
