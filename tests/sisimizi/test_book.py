"""`sisimizi book` and `generate`, from the options to the files."""

import gc
import json
import os
import re
import weakref
from io import FileIO
from pathlib import Path

import pytest

import puzzles.generate.batch
import puzzles.generate.slots
import sisimizi
from analysis.formats.appending import GrowingFile
from puzzles.generate.batch import Batch, Shortfall
from puzzles.storage.records import read_puzzles, save_puzzles
from tests.support.runs import BOOK, SEED, WISHES, is_printed, is_unbroken, saved_lines, unbroken

SAVED = Path("mine.jsonl")
NEW = (*BOOK, "--jobs", 1)
ONLY_SAVE = (*NEW, "--seed", SEED, "--save", SAVED, "--no-book")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def slots(monkeypatch):
    """The slots that were worked on. The first four get the unbroken run's puzzles at no cost; the rest fail."""
    stock, asked = unbroken(4), []

    def propose(request, slot, attempt):
        asked.append(slot)
        return stock[slot] if slot < len(stock) else None

    monkeypatch.setattr(puzzles.generate.slots, "propose", propose)
    return asked


@pytest.mark.slow
def test_a_seed_is_drawn_and_printed_and_gives_the_run_again(run, monkeypatch, capsys):
    assert len({puzzles.generate.batch.draw_seed() for _ in range(5)}) > 1
    monkeypatch.setattr(puzzles.generate.batch, "draw_seed", lambda: SEED)
    status, out, messages = run(*NEW, "--count", 2)
    assert (status, out, os.listdir()) == (0, "Wrote 2 puzzles to book.pdf\n", ["book.pdf"])
    assert re.fullmatch(rf"Seed {SEED}: .*\n", messages) and is_printed(unbroken(2), "book.pdf")
    assert sisimizi.generate(1, **WISHES, jobs=1) == unbroken(1)
    assert capsys.readouterr().err == f"Seed {SEED}\n"


@pytest.mark.slow
def test_a_shortfall_keeps_and_prints_what_was_found(run, slots):
    status, _, messages = run(*NEW, "--seed", SEED, "--count", 6, "--attempts", 3)
    assert (status, "Found 4 of 6" in messages, "does not prove" in messages) == (3, True, True)
    assert is_printed(unbroken(4), "book.pdf") and saved_lines(Path()) == 4
    with pytest.raises(Shortfall) as shortfall:
        sisimizi.generate(6, **WISHES, seed=SEED, jobs=1, attempts=3)
    assert shortfall.value.puzzles == unbroken(4)


def test_saved_puzzles_are_replaced_only_when_asked(run, slots):
    run(*ONLY_SAVE, "--count", 3)
    before = SAVED.read_bytes()
    Path("link.pdf").symlink_to(SAVED)
    for arguments in (
        ONLY_SAVE,
        ("book", "--from", SAVED, "--save", SAVED),
        ("book", "--from", SAVED, "--out", SAVED),
        ("book", "--from", SAVED, "--out", "link.pdf"),
        ("draw", "--out", "link.pdf"),
        ("board", "--template", SAVED),
        ("openings", "--board", "pocket", "--csv", SAVED),
    ):
        assert (run(*arguments)[0], SAVED.read_bytes()) == (2, before), arguments
    with pytest.raises(sisimizi.InputError, match="exists already"):
        sisimizi.generate(1, save=SAVED)
    assert run(*ONLY_SAVE, "--count", 2, "--overwrite")[0] == 0 and is_unbroken(SAVED, 2)


def test_overwrite_keeps_the_old_puzzles_until_there_is_a_new_one(run, slots, monkeypatch):
    run(*ONLY_SAVE, "--count", 3)
    monkeypatch.setattr(puzzles.generate.slots, "propose", lambda *_: None)
    assert run(*ONLY_SAVE, "--overwrite")[0] == 3 and is_unbroken(SAVED, 3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--out", "no/book.pdf"), "does not exist"),
        (("--out", "."), "is a folder"),
        (("--out", "book.docx"), "end the name in .pdf"),
        (("--save", "no/mine.jsonl"), "does not exist"),
        (("--save", "mine.pdf"), "ends in .jsonl"),
        (("--out", "page.html", "--paper", "a5"), "no paper layout"),
        (("--no-book",), "needs --save"),
        (("--save", SAVED, "--resume", "--overwrite"), "does not go with"),
        (("--from", SAVED), "does not go with"),
        (("--count", 10_001), "10000"),
        (("--attempts", 0), "--attempts"),
    ],
)
def test_a_bad_request_is_refused_before_any_work(run, slots, options, message):
    status, out, messages = run(*NEW, *options)
    assert (status, out, slots, os.listdir()) == (2, "", [], [])
    assert message in messages


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data + data[:100],
        lambda data: data + data[:3] + b"\0" * 99,
        lambda data: data.rstrip(),
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    ],
    ids=["torn", "power cut", "no last line end", "saved by Notepad"],
)
def test_resuming_makes_only_the_missing_puzzles(run, slots, damage):
    run(*ONLY_SAVE, "--count", 2)
    SAVED.write_bytes(damage(SAVED.read_bytes()))
    assert run(*ONLY_SAVE, "--count", 4, "--resume")[0] == 0
    assert (slots, list(read_puzzles(SAVED))) == ([0, 1, 2, 3], unbroken(4))


def test_resuming_with_a_smaller_count_drops_nothing(run, slots):
    run(*ONLY_SAVE, "--count", 3)
    assert sisimizi.generate(1, **WISHES, save=SAVED, resume=True) == unbroken(1)
    assert is_unbroken(SAVED, 3)


@pytest.mark.parametrize(
    ("edit", "options", "message"),
    [
        (lambda lines: lines, ("--players", 3), "another request"),
        (lambda lines: lines, ("--seed", SEED + 1), "another request"),
        (lambda lines: lines[::2], (), "puzzle 2 of its run is missing"),
        (lambda lines: [lines[0], "notes\n", lines[1]], (), "line 2: is not a puzzle"),
        (lambda lines: [json.dumps(json.loads(lines[0]) | {"line": ["pass"]}) + "\n"], (), "puzzle 1: "),
    ],
)
def test_a_file_of_another_run_or_an_edited_one_is_left_alone(run, slots, edit, options, message):
    run(*ONLY_SAVE, "--count", 3)
    SAVED.write_text(text := "".join(edit(SAVED.read_text().splitlines(keepends=True))))
    status, _, messages = run(*ONLY_SAVE, "--count", 4, "--resume", *options)
    assert (status, message in messages, SAVED.read_text()) == (2, True, text)


def test_an_interrupt_just_before_a_write_leaves_whole_lines(run, slots, monkeypatch):
    class Interrupted(FileIO):
        def write(self, data):
            if self.tell():
                raise KeyboardInterrupt
            return super().write(data)

    monkeypatch.setattr("analysis.formats.appending.FileIO", Interrupted)
    assert run(*BOOK, "--seed", SEED, "--count", 2, "--jobs", 1, "--save", SAVED)[0] == 130
    assert saved_lines(Path()) == 1 and is_unbroken(Path(SAVED), 1)


def test_two_runs_never_share_a_file(run, slots):
    run(*ONLY_SAVE, "--count", 1)
    with GrowingFile(SAVED):
        status, _, messages = run(*ONLY_SAVE, "--resume")
    assert (status, "another run is writing" in messages) == (2, True)


@pytest.mark.slow
def test_a_run_holds_on_to_no_puzzle_that_it_has_saved():
    stream = Batch.plan(WISHES, count=6, seed=SEED, attempts=400, save=SAVED).puzzles(jobs=1)
    made = [weakref.ref(next(stream)) for _ in range(5)]
    gc.collect()
    assert [puzzle() for puzzle in made[:3]] == [None] * 3
    stream.close()


@pytest.mark.slow
def test_a_book_from_records_lists_of_ids_and_ids(run):
    first, second, third, fourth = unbroken(4)
    save_puzzles([first], SAVED)
    Path("ids.txt").write_text(f"1. {second.id.lower()}\r\n", "utf-16")
    sources = (SAVED, "ids.txt", f"{third.id}, {fourth.id}")
    assert run("book", "--from", *sources, "--save", "all.jsonl")[0] == 0
    assert list(read_puzzles("all.jsonl")) == unbroken(4) and is_printed(unbroken(4), "book.pdf")
    status, _, messages = run("book", "--from", SAVED, "--save", SAVED, "--overwrite")
    assert (status, "is one of the files being read" in messages) == (2, True)


def test_a_bad_source_is_named_and_nothing_is_written(run):
    Path("ids.txt").write_text(f"{unbroken(1)[0].id}\n{unbroken(2)[1].id[:-1]}\n")
    for source, message in (("ids.txt", "ids.txt: line 2: "), ("gone.jsonl", "gone.jsonl: there is no such file")):
        status, _, messages = run("book", "--from", source)
        assert (status, message in messages, os.listdir()) == (2, True, ["ids.txt"])


def test_a_huge_board_on_which_nobody_can_win_is_refused_without_an_attempt(run, slots):
    # The sites lie in one row, 25 cells apart, with both ends in every goal. Passing an unused one costs an ant.
    def row(star):
        return ",".join(f"{territory}{star * (x == 0)}" for territory in "213456798" for x in range(25)) + "\n"

    Path("long.csv").write_text(row("") * 2 + row("*") + row("") * 2)
    status, _, messages = run(*NEW, "--board", "long.csv", "--out", "page.html")
    fewest = re.search(r"cheapest network takes (\d+) ants", messages)
    assert (status, slots, int(fewest[1])) == (2, [], 8 * 25 + 1 - 7 + 2)


def test_the_help_shows_every_option(run):
    from sisimizi.cli.book import command

    status, out, _ = run("book", "--help")
    assert status == 0 and all(option.opts[0] in out.partition("Examples")[0] for option in command.params)
