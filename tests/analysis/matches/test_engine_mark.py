from analysis.engine.lookahead.weights import SHIPPED
from analysis.matches import engine_mark


def test_the_mark_changes_with_each_file_of_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(engine_mark, "__file__", tmp_path / "matches" / "engine_mark.py")
    (folder := tmp_path / "engine" / "lookahead" / "data").mkdir(parents=True)
    marks = [engine_mark.engine_mark.__wrapped__()]
    for file in SHIPPED.iterdir():
        (folder / file.name).write_bytes(b"1")
        marks.append(engine_mark.engine_mark.__wrapped__())
    assert len(set(marks)) == len(marks) > 3
