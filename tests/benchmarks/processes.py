"""The time and memory of whole processes, their workers included."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Timer
from typing import NamedTuple

PATIENCE_SECONDS = 300


class Cost(NamedTuple):
    wall: float
    cpu: float | None = None
    megabytes: float | None = None


class FailedError(Exception):
    pass


def vaultkit(*arguments):
    return [str(Path(sys.executable).with_name("vaultkit")), *arguments]


def _kilobytes(pid, file, field):
    return int(re.search(rf"^{field}:\s*(\d+)", Path(f"/proc/{pid}/{file}").read_text(), re.M)[1])


def _family(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for each in lists for child in each.read_text().split()]
    return [pid, *(member for child in children for member in _family(child))]


def megabytes(pid):
    """Of a process and its workers now, or its own peak if that is more. 0 without Linux."""
    with suppress(OSError, TypeError):
        together = sum(_kilobytes(member, "smaps_rollup", "Pss") for member in _family(pid))
        return max(together, _kilobytes(pid, "status", "VmHWM")) * 1024 / 1e6
    return 0


def run(command, folder, weigh=False):
    """Weighing disturbs the timing, so it is for a run of its own."""
    before, start, peak = os.times(), time.perf_counter(), 0
    with open(folder.parent / "stderr", "w+") as errors:
        process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors
        )
        while weigh and process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.01)
        process.wait()
        wall, after = time.perf_counter() - start, os.times()
        if process.returncode not in (0, 1):
            errors.seek(0)
            raise FailedError(errors.read().strip().rpartition("\n")[2])
    cpu = sum(after[2:4]) - sum(before[2:4])
    return Cost(wall, cpu, peak or None)


@contextmanager
def running(command, folder):
    process = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    impatience = Timer(PATIENCE_SECONDS, process.kill)
    impatience.start()
    try:
        yield process
    finally:
        process.send_signal(signal.SIGINT)
        process.communicate()
        impatience.cancel()


def wait_for(process, pattern):
    line = ""
    for line in process.stdout:
        if found := re.search(pattern, line):
            return found
    raise FailedError(f"it ended without printing {pattern}: {line.strip()}")


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
