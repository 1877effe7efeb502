import json
import subprocess
import sys

import pytest

from tests.support.known import CASES


@pytest.fixture
def case_file(tmp_path):
    def write(name):
        (path := tmp_path / "position.json").write_text(json.dumps(CASES[name]["position"]))
        return path

    return write


def test_solve_gives_a_line_that_check_accepts(run, case_file):
    path = case_file("pocket-212-2")
    status, out, _ = run("solve", path, "--json")
    result = json.loads(out)
    assert (status, result["turns"], result["unique"]) == (0, 1, True)
    assert set(result["answer"]) == set(CASES["pocket-212-2"]["answer"])
    assert run("check", path, "--line", "; ".join(result["line"]))[0] == 0


def test_other_answers(run, case_file):
    status, out, _ = run("solve", case_file("pocket-5"), "--others", 2)
    assert (status, out.count("Other answer: ")) == (0, 2)
    assert "Fewest turns: 2 (proven)" in out and "not the only one" in out


def test_never_and_impossible_are_results(run, case_file):
    path = case_file("walled-off")
    for command, key in (("solve", "turns"), ("connect", "ants")):
        status, out, _ = run(command, path, "--json")
        assert (status, json.loads(out)[key]) == (0, None)


def test_connect_on_an_empty_board(run):
    status, out, err = run("connect", "--json")
    result = json.loads(out)
    assert (status, result["ants"], len(result["cells"]), len(result["hills"])) == (0, 26, 26, 7)
    assert "reconstruction" in err
    assert json.loads(run("connect", "--board", "pocket", "--players", 4, "--json")[1])["ants"] == 12


@pytest.mark.slow
@pytest.mark.parametrize("command", ["solve", "connect"])
def test_a_limit_is_status_3_with_no_result(run, case_file, command):
    status, out, err = run(command, case_file("pocket-5"), "--method", "cpsat", "--effort", 1e-4, "--json")
    assert (status, out) == (3, "")
    assert "Not proven" in err


@pytest.mark.parametrize("arguments", [["--help"], ["book", "--help"], ["check", "red: c4", "--line", "d4"]])
def test_help_and_check_load_no_solver(arguments):
    script = f"import sys; from sisimizi.cli import main; main({arguments}); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr.split()
    assert "click" in loaded
    assert {"numba", "ortools", "matplotlib", "numpy", "networkx", "pydyf"}.isdisjoint(loaded)
