import subprocess
import sys

import pytest

from sisimizi.shadowing import PACKAGES


def run_script(folder, name="script.py", text="import sisimizi; sisimizi.Board.load('pocket')"):
    (folder / name).write_text(text)
    return subprocess.run([sys.executable, name], cwd=folder, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("name", PACKAGES)
def test_a_users_module_is_named_and_not_run(tmp_path, name):
    (tmp_path / f"{name}.py").write_text("print('the user module ran')")
    result = run_script(tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert f"rename {tmp_path.resolve() / name}.py, for example to my_{name}.py" in result.stderr


def test_the_script_itself_may_be_the_cause(tmp_path):
    assert "my_puzzles.py" in run_script(tmp_path, "puzzles.py").stderr


def test_all_causes_are_listed_packages_and_imported_modules_too(tmp_path):
    (tmp_path / "figures").mkdir()
    (tmp_path / "figures" / "__init__.py").touch()
    (tmp_path / "analysis.py").touch()
    error = run_script(tmp_path, text="import analysis, sisimizi").stderr
    assert "my_analysis.py" in error and "to my_figures\n" in error


def test_plain_folders_do_no_harm(tmp_path):
    for name in PACKAGES:
        (tmp_path / name).mkdir()
        (tmp_path / name / "notes.py").touch()
    result = run_script(tmp_path, text="import sisimizi, figures, puzzles.puzzle; print(figures.__file__)")
    assert result.returncode == 0, result.stderr
    assert result.stdout.strip().endswith("__init__.py")
