"""Spreads work over the machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
_MOST_WORKERS = 8


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def map_in_workers(work: Callable[[T], R], tasks: Sequence[T]) -> Iterator[R]:
    # Forking is not safe beside other threads, such as the watcher's.
    context = multiprocessing.get_context("spawn" if threading.active_count() > 1 else None)
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    pool = ProcessPoolExecutor(workers, context, _leave_interrupts_to_the_parent)
    try:
        yield from pool.map(work, tasks, chunksize=64)
    finally:
        pool.shutdown(cancel_futures=True)
