"""Compiles a vault on every change.

File events only wake a rescan, and a slow timer rescans too: events can be dropped, and a folder
that is moved in sends none of its own.
"""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from vaultkit.compiler.baseline import BASELINE_FILE
from vaultkit.config import SETTINGS_FILES
from vaultkit.diagnostics import Finding
from vaultkit.disk.compiling import Written, compile_vault
from vaultkit.disk.workspace import Workspace
from vaultkit.disk.writing import current_bytes

QUIET_SECONDS = 0.1
LONGEST_DEBOUNCE_SECONDS = 0.4
RESCAN_SECONDS = 4.0
_SETTLING_SECONDS = 0.08
# Reads are left out, or every rescan would wake the next.
_WRITES = [
    events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent,
    events.FileDeletedEvent, events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent,
]  # fmt: skip


class _Waker(events.FileSystemEventHandler):
    def __init__(self, root: Path) -> None:
        self._root = root
        self.stirred = threading.Event()
        self.is_outdated = False
        """Folders have come or gone, or a thread has died, so some events would not be sent."""

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for path in filter(None, (event.src_path, event.dest_path)):
            inside = os.path.relpath(path, self._root).replace(os.sep, "/")
            if inside in SETTINGS_FILES or "/." not in f"/{inside}":
                self.is_outdated |= event.is_directory
                self.stirred.set()

    def on_thread_death(self, _: object) -> None:
        self.is_outdated = True

    def wait(self) -> None:
        """Until a change is followed by quiet, or it is time to rescan."""
        # In short spells, because on Windows Ctrl-C does not end a wait.
        if any(self.stirred.wait(RESCAN_SECONDS / 8) for _ in range(8)):
            deadline = time.monotonic() + LONGEST_DEBOUNCE_SECONDS
            self.stirred.clear()
            while time.monotonic() < deadline and self.stirred.wait(QUIET_SECONDS):
                self.stirred.clear()


@contextmanager
def _observing(root: Path) -> Iterator[_Waker]:
    waker, observer = _Waker(root), Observer()
    usual_hook, threading.excepthook = threading.excepthook, waker.on_thread_death
    try:
        with suppress(OSError):  # Out of watches: the timer still finds every change.
            # The observer for macOS does not pass `event_filter` on, though its emitter takes it.
            BaseObserver.schedule(observer, waker, str(root), recursive=True, event_filter=_WRITES)  # type: ignore[no-untyped-call]
            observer.start()  # type: ignore[no-untyped-call]
        yield waker
    finally:
        observer.stop()  # type: ignore[no-untyped-call]
        threading.excepthook = usual_hook


def wakings(root: Path) -> Iterator[None]:
    """Yields whenever the vault may have changed, and has then been quiet for a moment."""
    while True:
        with _observing(root) as waker:
            while not waker.is_outdated:
                yield
                waker.wait()


@dataclass(frozen=True)
class News:
    written: list[str]
    appeared: list[Finding]
    cleared: list[Finding]
    findings: list[Finding]


def _identity(finding: Finding) -> tuple[str, str, str]:
    """The same while lines are typed above it."""
    return finding.path, finding.rule, finding.message


class Watcher:
    def __init__(self, workspace: Workspace, wanted: Callable[[str], bool]) -> None:
        self._workspace, self._wanted = workspace, wanted
        self._findings: dict[tuple[str, str, str], Finding] | None = None
        self._baseline: bytes | None = None
        self._last = Written()
        self._retry_at = 0.0

    def step(self) -> News | None:
        """Catches up once; None if there is nothing to tell. Bad settings raise until mended."""
        try:
            return self._compile() if self._has_work() else None
        except BaseException:
            self._findings = None
            raise

    def _has_work(self) -> bool:
        changed = self._workspace.refresh()
        before, self._baseline = self._baseline, current_bytes(self._workspace.root / BASELINE_FILE)
        # A write that failed is tried again, but only on the timer: trying stirs the folder too.
        retry = self._last.refused and time.monotonic() > self._retry_at
        return bool(changed or retry or before != self._baseline or self._findings is None)

    def _wanted_once_settled(self, path: str) -> bool:
        """An editor that has only just written may be in the middle of its save."""
        with suppress(OSError):
            age = time.time() - (self._workspace.root / path).stat().st_mtime
            if 0 <= age < _SETTLING_SECONDS:
                time.sleep(_SETTLING_SECONDS - age)
        return self._wanted(path)

    def _compile(self) -> News | None:
        self._last = compile_vault(self._workspace, self._wanted_once_settled, undoable=False)
        self._retry_at = time.monotonic() + RESCAN_SECONDS / 2
        findings = [f for f in self._last.findings(self._workspace) if self._wanted(f.path)]
        is_first, before = self._findings is None, self._findings or {}
        self._findings = now = {_identity(finding): finding for finding in findings}
        news = News(
            self._last.paths,
            [finding for key, finding in now.items() if key not in before],
            [finding for key, finding in before.items() if key not in now],
            findings,
        )
        return news if is_first or news.written or news.appeared or news.cleared else None
