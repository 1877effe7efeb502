import ast
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import sisimizi

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def kinds_of_output(notebook):
    return [
        [(out.output_type, out.get("name"), *sorted(out.get("data", ()))) for out in c.outputs]
        for c in code_cells(notebook)
    ]


def test_there_are_six():
    assert [path.name[0] for path in NOTEBOOKS] == list("123456")


@pytest.mark.slow
@each_notebook
def test_it_runs_and_shows_what_is_stored(path, tmp_path, monkeypatch):
    """A notebook asserts the figures that its conclusion gives."""
    monkeypatch.delenv("MPLBACKEND", raising=False)
    stored, fresh = nbformat.read(path, 4), nbformat.read(path, 4)
    NotebookClient(fresh, timeout=600, coalesce_streams=True, resources={"metadata": {"path": tmp_path}}).execute()
    assert without_messages(kinds_of_output(fresh)) == kinds_of_output(stored)


def without_messages(cells):
    """On a slow machine matplotlib says that it is building its font cache."""
    return [[kind for kind in cell if kind[1] != "stderr"] for cell in cells]


@each_notebook
def test_it_uses_the_public_names_alone(path):
    nodes = [node for cell in code_cells(nbformat.read(path, 4)) for node in ast.walk(ast.parse(cell.source))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert modules <= {"sisimizi", "json", "math", "pathlib"}
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    assert not [node.attr for node in attributes if node.attr.startswith("_")]
    assert {node.attr for node in attributes if getattr(node.value, "id", "") == "sisimizi"} <= set(sisimizi.__all__)


@each_notebook
def test_it_is_stored_as_one_clean_run_with_links_that_lead_somewhere(path):
    notebook = nbformat.read(path, 4)
    cells = code_cells(notebook)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    printed = "".join(out.get("text", "") for cell in cells for out in cell.outputs)
    assert not re.search(r"(^|\s)(/\w+/|[A-Z]:\\)", printed), "an output names a folder of the machine that ran it"
    assert path.stat().st_size < 1_000_000
    prose = "".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert [link for link in re.findall(r"\]\(([^)#]+)", prose) if not (path.parent / link).exists()] == []
