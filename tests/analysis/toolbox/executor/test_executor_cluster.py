import socket
import sys
from importlib import import_module

import pytest

from analysis.errors import InputError
from analysis.toolbox.executor import WorkerLost, executor
from analysis.toolbox.executor import cluster as cluster_pool
from tests.support import tasks
from tests.support.cluster import cluster

pytest.importorskip("distributed")


@pytest.mark.slow
def test_a_cluster_from_full_health_to_none(tmp_path, monkeypatch):
    with cluster(tmp_path, workers=1) as dask, executor(scheduler=dask.address) as pool:
        assert list(pool.map(tasks.square_slowly, range(12))) == [n * n for n in range(12)]
        assert set(pool.map(tasks.process_id, range(2))) == {dask.workers[0].pid}
        with pytest.raises(InputError, match="three is refused"):
            list(pool.map(tasks.refuse_three, range(5)))
        assert list(pool.map(lambda pair: pair[0], [(1, 2)])) == [1]
        (ours := tmp_path / "ours").mkdir()
        (ours / "only_here.py").write_text("def same(task):\n    return task\n")
        monkeypatch.syspath_prepend(ours)
        with pytest.raises(InputError, match="cannot import only_here"):
            list(pool.map(import_module("only_here").same, [1]))

        dask.workers[0].kill()
        with monkeypatch.context() as patch, pytest.raises(WorkerLost, match="has had no worker"):
            patch.setattr(cluster_pool, "SECONDS_WITHOUT_WORKERS", 0)
            patch.setattr(cluster_pool, "_SECONDS_BETWEEN_COUNTS", 0)
            list(pool.map(abs, [1]))

        waiting = pool.submit(abs, 1)
        dask.scheduler.kill()
        with pytest.raises(WorkerLost, match=r"scheduler at .* was lost"):
            pool.wait([waiting]).pop().result()


def test_an_address_where_no_scheduler_listens(monkeypatch):
    monkeypatch.setattr(cluster_pool, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match=r"No Dask scheduler answers at tcp://127\.0\.0\.1"):
            executor(scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")


@pytest.mark.slow
def test_a_scheduler_that_cannot_be_understood_is_not_called_absent(monkeypatch):
    monkeypatch.setattr(cluster_pool, "CONNECT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as ours, pytest.raises(InputError, match="has other versions"):
        executor(scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")


def test_an_empty_address_starts_no_cluster():
    with pytest.raises(InputError, match="address is missing"):
        executor(scheduler=" ")


def test_without_dask_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"uv run --extra dask.*pip install .*\[dask\]"):
        executor(scheduler="")
