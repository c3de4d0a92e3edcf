"""Compiles a vault on every change.

File events only wake a rescan, and a slow timer rescans too: events can be dropped, and a folder
that is moved in sends none of its own.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from vaultkit.config import SETTINGS_FILES
from vaultkit.diagnostics import CannotRunError, Finding
from vaultkit.disk.compiling import Written, compile_vault
from vaultkit.disk.workspace import Workspace

QUIET_SECONDS = 0.1
LONGEST_DEBOUNCE_SECONDS = 0.4
RESCAN_SECONDS = 4.0
_READS = ("opened", "closed_no_write")


class _Waker(FileSystemEventHandler):
    def __init__(self, root: Path, stirred: Event) -> None:
        self._root, self._stirred = root, stirred

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type in _READS or (event.is_directory and event.event_type == "modified"):
            return
        for path in filter(None, (event.src_path, event.dest_path)):
            inside = os.path.relpath(path, self._root).replace(os.sep, "/")
            if inside in SETTINGS_FILES or "/." not in f"/{inside}":
                self._stirred.set()


def wakings(root: Path) -> Iterator[None]:
    """Yields whenever the vault may have changed, and has then been quiet for a moment."""
    stirred = Event()
    observer = Observer()
    observer.schedule(_Waker(root, stirred), str(root), recursive=True)  # type: ignore[no-untyped-call]
    with suppress(OSError):  # Out of watches: the timer still finds every change.
        observer.start()  # type: ignore[no-untyped-call]
    try:
        while True:
            yield
            if stirred.wait(RESCAN_SECONDS):
                deadline = time.monotonic() + LONGEST_DEBOUNCE_SECONDS
                stirred.clear()
                while time.monotonic() < deadline and stirred.wait(QUIET_SECONDS):
                    stirred.clear()
    finally:
        observer.stop()  # type: ignore[no-untyped-call]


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
        self._last = Written()
        self._retry_at = 0.0

    def step(self) -> News | None:
        """Catches up once; None if there is nothing to tell. Bad settings raise until mended."""
        changed = self._workspace.refresh()
        # A write that failed is tried again, but only on the timer: trying stirs the folder too.
        retry = self._last.refused and time.monotonic() > self._retry_at
        if not (changed or retry or self._findings is None):
            return None
        self._retry_at = time.monotonic() + RESCAN_SECONDS / 2
        try:
            self._last = compile_vault(self._workspace, self._wanted, undoable=False)
        except CannotRunError:
            self._findings = None
            raise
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
