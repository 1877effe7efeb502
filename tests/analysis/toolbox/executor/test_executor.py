import itertools
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import analysis.toolbox.executor
from analysis.errors import InputError, LimitReached
from analysis.toolbox.executor import executor, usable_cores
from analysis.toolbox.executor.local import TRIES
from analysis.toolbox.executor.pool import LOOK_AHEAD
from tests.support import tasks

ROOT = str(Path(tasks.__file__).parents[2])


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 3])
def test_results_come_in_order(jobs):
    with executor(jobs) as pool:
        assert list(pool.map(tasks.square_slowly, range(20))) == [n * n for n in range(20)]
        assert list(pool.map(tasks.square_slowly, [])) == []


@pytest.mark.slow
def test_one_job_stays_in_this_process_and_more_leave_it():
    with executor(1) as pool:
        assert set(pool.map(tasks.process_id, range(2))) == {os.getpid()}
    with executor(2) as pool:
        workers = set(pool.map(tasks.process_id, range(6)))
    assert len(workers) == 2 and os.getpid() not in workers
    assert all(map(tasks.is_gone, workers))


@pytest.mark.parametrize("jobs", [1, 2])
def test_endless_tasks_are_taken_only_a_little_ahead(jobs):
    numbers = itertools.count()
    with executor(jobs) as pool:
        assert list(itertools.islice(pool.map(abs, numbers), 5)) == [0, 1, 2, 3, 4]
    assert next(numbers) <= 5 + LOOK_AHEAD * jobs


def test_a_slow_task_does_not_hold_up_the_others(tmp_path):
    with executor(2) as pool:
        results = pool.map(tasks.wait_for_the_others, [(tmp_path, number, 20) for number in range(21)])
        assert list(results) == list(range(21))


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_arrives_in_its_turn(jobs):
    results = []
    with executor(jobs) as pool, pytest.raises(InputError, match="three is refused"):
        results.extend(pool.map(tasks.refuse_three, range(9)))
    assert results == [0, 1, 2]


def test_a_task_that_prints_garbles_nothing(capfd):
    with executor(2) as pool:
        assert list(pool.map(tasks.chatter, range(3))) == [0, 1, 2]
    assert capfd.readouterr().out == ""


def test_workers_keep_libraries_to_one_thread():
    with executor(2) as pool:
        assert list(pool.map(os.getenv, ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"])) == ["1", "1"]


def test_a_dead_workers_task_is_done_again(tmp_path):
    with executor(2) as pool:
        assert list(pool.map(tasks.die_at_first, [(tmp_path / "tally", TRIES - 1)])) == ["survived"]


def test_a_task_that_kills_every_worker_is_given_up(tmp_path):
    with executor(2) as pool, pytest.raises(LimitReached, match=r"died 3 times.*status 9"):
        list(pool.map(tasks.die_at_first, [(tmp_path / "tally", 99)]))
    assert (tmp_path / "tally").read_text() == "x" * TRIES


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_a_script_without_a_main_guard(tmp_path, ending):
    reports = tmp_path / "reports"
    reports.mkdir()
    (tmp_path / "script.py").write_text(
        f"import signal, sys; sys.path.insert(0, {ROOT!r})\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from analysis.toolbox.executor import executor\n"
        "from tests.support.tasks import report_and_hang\n"
        "print('started', flush=True)\n"
        "try:\n"
        "    with executor(2) as pool:\n"
        "        list(pool.map(report_and_hang, ['reports'] * 5))\n"
        "except KeyboardInterrupt:\n"
        "    sys.exit(130)\n"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "script.py"], cwd=tmp_path, start_new_session=True, **pipes) as script:
        try:
            tasks.until(lambda: len(os.listdir(reports)) == 2)
            os.killpg(script.pid, getattr(signal, ending))
            assert script.communicate(timeout=60) == ("started\n", "")
        finally:
            script.kill()
    assert script.returncode == (130 if ending == "SIGINT" else -getattr(signal, ending))
    tasks.until(lambda: all(tasks.is_gone(int(name)) for name in os.listdir(reports)), 30)


@pytest.mark.parametrize("jobs", [0, -1, 257, 1.5, "2", True])
def test_a_bad_number_of_jobs_is_refused(jobs):
    with pytest.raises(InputError, match="jobs must be"):
        executor(jobs)


def test_jobs_and_a_scheduler_exclude_each_other():
    with pytest.raises(InputError, match="not both"):
        executor(2, "")


def test_a_containers_quota_caps_the_cores(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)), raising=False)
    monkeypatch.setattr(analysis.toolbox.executor, "_CPU_QUOTA", quota := tmp_path / "cpu.max")
    assert usable_cores() == 64
    quota.write_text("250000 100000\n")
    assert usable_cores() == 3
    quota.write_text("max 100000\n")
    assert usable_cores() == 64
