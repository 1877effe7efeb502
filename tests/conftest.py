import pytest
from hypothesis import settings

from analysis.toolbox.first_run import kernels_folder
from sisimizi.cli import main

pytest_plugins = ["tests.support.browser"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The second of two workers starts in the middle. While the first compiles the engine, it should not need it."""
    items.sort(key=lambda item: item.path.parent.name == "notebooks")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Tests neither read nor fill the user's cache or kept games. They share only the compiled loops."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NUMBA_CACHE_DIR", str(kernels_folder().parent))
        patch.setenv("SISIMIZI_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("SISIMIZI_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture
def run(capsys):
    """Run a command in this process; gives (status, standard output, standard error)."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def short_search_for_keys():
    """For the reviews in tests that are about something else. Proving that there is no forced win takes seconds."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("analysis.review.turning.FORCE_EFFORT", 0.05)
        yield


@pytest.fixture
def own_data(tmp_path, monkeypatch):
    """An empty data folder, for a test that grows the opening tree."""
    monkeypatch.setenv("SISIMIZI_DATA", str(tmp_path / "data"))
    return tmp_path / "data"
