"""Spreads work over the machine's cores."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")
_MOST_WORKERS = 8
_LARGEST_CHUNK = 64
_WORTH_SECONDS = {"fork": 0.15, "spawn": 1.0}
"""Less work than this is done sooner than workers can be started for it."""

_work: Callable[[Any], Any]
"""Set only in a worker."""


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _method() -> str:
    # Forking is not safe on macOS, nor beside other threads, such as the watcher's.
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


def is_worth_workers(seconds: float) -> bool:
    return _cores() > 1 and seconds > _WORTH_SECONDS[_method()]


def _start(work: Callable[[Any], Any], gc_thresholds: tuple[int, int, int]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()  # Collecting would copy every page that is shared with the parent.
    gc.set_threshold(*gc_thresholds)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """A forked worker that outlived it would hold the vault's write lock for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(task: Any) -> Any:
    return _work(task)


def _in_pool(work: Callable[[T], R], tasks: Sequence[T], workers: int) -> Iterator[R]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context(_method()), _start, (work, gc.get_threshold()))
    try:
        chunk = min(len(tasks) // (8 * workers) + 1, _LARGEST_CHUNK)
        yield from pool.map(_do, tasks, chunksize=chunk)
    finally:
        pool.shutdown(cancel_futures=True)


def map_in_workers(work: Callable[[T], R], tasks: Sequence[T]) -> Iterator[R]:
    """In order. Each worker gets `work` once, so it may be large and keep what it learns.

    If a worker is killed, or none can be started, the rest is done here: a task may run twice.
    """
    from concurrent.futures import BrokenExecutor

    done = 0
    if (workers := min(_cores(), _MOST_WORKERS)) > 1:
        with suppress(BrokenExecutor, OSError, NotImplementedError):
            for result in _in_pool(work, tasks, workers):
                yield result
                done += 1
    yield from map(work, tasks[done:])
