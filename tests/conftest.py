import pytest
from hypothesis import settings

from sisimizi.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture
def run(capsys):
    """Run a command in this process; gives (status, standard output, standard error)."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
