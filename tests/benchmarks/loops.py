"""Measures of the commands that keep running."""

import time
from statistics import median

from tests.benchmarks.processes import Cost, cpu_seconds, megabytes, running, wait_for
from vaultkit.watch import QUIET_SECONDS

_SAVES = 5
_IDLE_SECONDS = 12


def _median_after_saves(process, save):
    """`save` edits a note and waits for the result. The debounce is taken off."""
    times = []
    for _ in range(_SAVES):
        time.sleep(0.5)
        start = time.perf_counter()
        save()
        times.append(time.perf_counter() - start - QUIET_SECONDS)
    return Cost(median(times), None, megabytes(process.pid) or None)


def reaction(edit):
    """From the end of the debounce until the watcher prints the words that `edit` gives."""

    def measure(command, bench):
        with running(command, bench.root) as process:
            wait_for(process, "Watching")
            return _median_after_saves(process, lambda: wait_for(process, edit(bench)))

    return measure


def new_page(command, bench):
    """From the end of the debounce until the preview says that it has the new page."""

    def save():
        bench.add_a_link()
        wait_for(process, "Updated")

    with running(command, bench.root) as process:
        wait_for(process, "Open http")
        return _median_after_saves(process, save)


def idle_minute(command, bench):
    """The CPU time of a minute in which nothing is saved, in place of a wall time."""
    with running(command, bench.root) as process:
        wait_for(process, "Watching")
        time.sleep(1)
        before = cpu_seconds(process.pid)
        time.sleep(_IDLE_SECONDS)
        spent = (cpu_seconds(process.pid) - before) * 60 / _IDLE_SECONDS
        return Cost(spent, spent, megabytes(process.pid))
