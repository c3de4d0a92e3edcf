"""Work that is spread over processes gives what one process gives."""

import multiprocessing
import os
import signal
import subprocess
import sys

import pytest

from tests.engine.game import npc
from vaultkit.disk import workers
from vaultkit.disk.workers import map_in_workers
from vaultkit.disk.workspace import Workspace

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


@pytest.fixture(autouse=True)
def _eager_workers(monkeypatch):
    monkeypatch.setattr(workers, "_cores", lambda: 2)


def always_use_workers(monkeypatch):
    monkeypatch.setattr(workers, "_WORTH_SECONDS", {"fork": 0, "spawn": 0})


def results_of(vault):
    opened = Workspace(vault.root, use_cache=False)
    opened.refresh()
    return opened.findings(), opened.results.edits()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_give_the_same_results(sample, monkeypatch, method):
    sample.edit("People/Lucan Pomfret.md", "willpower: 4", "willpower: 3")
    alone = results_of(sample)
    assert all(alone)
    real, spread = workers._in_pool, []

    def in_pool(work, tasks, size):
        spread.append(list(real(work, tasks, size)))
        return spread[-1]

    monkeypatch.setattr(workers, "_method", lambda: method)
    monkeypatch.setattr(workers, "_in_pool", in_pool)
    always_use_workers(monkeypatch)
    assert results_of(sample) == alone
    assert len(spread) == 2


def test_a_note_saved_under_a_worker_is_checked_again(game, monkeypatch):
    vault = game({"Ash.md": npc(3), "Log.md": "![[lost.png]] %% vaultkit-allow: none %%"})
    before, text = results_of(vault), vault.read("Log.md")
    always_use_workers(monkeypatch)
    opened = Workspace(vault.root)
    opened.refresh(check=False)
    vault.edit("Log.md", "none", "missing-attachment")
    opened.refresh(check=False)
    vault.write("Log.md", text)
    list(opened._outcomes())
    assert opened.digest("Log.md") == b""
    opened.refresh()
    assert (opened.findings(), opened.results.edits()) == before


def square_or_die(number):
    if number == 70 and multiprocessing.parent_process():
        signal.raise_signal(signal.SIGKILL)
    return number * number


def test_a_killed_worker_loses_nothing():
    assert list(map_in_workers(square_or_die, range(100))) == [n * n for n in range(100)]


def test_a_machine_that_cannot_start_workers(monkeypatch):
    def refuse(*_):
        raise OSError("Function not implemented")

    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", refuse)
    assert list(map_in_workers(abs, [-1, -2])) == [1, 2]


STALLING = """
import os, time
from vaultkit.disk import workers
workers._cores = lambda: 2
list(workers.map_in_workers(lambda _: (os.write(1, b"busy\\n"), time.sleep(120)), range(2)))
"""


def test_workers_end_with_a_killed_parent():
    parent = subprocess.Popen([sys.executable, "-c", STALLING], stdout=subprocess.PIPE)
    assert [parent.stdout.readline() for _ in range(2)] == [b"busy\n"] * 2
    os.kill(parent.pid, signal.SIGKILL)
    # The pipe closes only when the workers are gone too.
    assert parent.communicate(timeout=60)[0] == b""
