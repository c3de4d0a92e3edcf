"""A vault on disk, with results that follow it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
from msgspec.structs import replace

from vaultkit.compiler.results import Outcome, Results, in_order
from vaultkit.config import SETTINGS_FILE, SETTINGS_FILES, Settings, read_settings
from vaultkit.diagnostics import CannotRunError, Finding
from vaultkit.disk.cache import Snapshot, load_snapshot, save_snapshot
from vaultkit.disk.reading import UnreadableError, read_facts, read_saved
from vaultkit.disk.scan import UNSURE, Scan
from vaultkit.disk.workers import is_worth_workers, map_in_workers
from vaultkit.source import Span, normalize
from vaultkit.syntax.facts import Note
from vaultkit.vault.resolver import Resolver, is_read

if TYPE_CHECKING:
    from vaultkit.compiler.run import Run

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Is told the stage, the notes done, and the notes in all."""

_NOTE = msgspec.msgpack.Decoder(Note)
_SECONDS_A_NOTE, _SECONDS_A_SHEET = 0.0001, 0.003


def _counted(steps: Iterable[T], stage: str, total: int, progress: Progress | None) -> Iterator[T]:
    for done, step in enumerate(steps, 1):
        if progress:
            progress(stage, done, total)
        yield step


def _mean_the_same(one: dict[str, str], other: dict[str, str]) -> bool:
    """Obsidian saves its settings files often, and little in them matters."""
    return replace(read_settings(one), text="") == replace(read_settings(other), text="")


class Workspace:
    def __init__(self, root: Path, use_cache: bool = True) -> None:
        self.root = root
        self._use_cache = use_cache
        self._snapshot = load_snapshot(root) if use_cache else Snapshot()
        self._unsaved = False
        self._faults: dict[str, str] = {}
        self.symlinks: set[str] = set()
        """The files that are links to other files."""
        self._distrusted: set[str] = set()
        self._notes: dict[str, Note] = {}
        self._texts: dict[str, str] = {}

    @property
    def results(self) -> Results:
        return self._snapshot.results

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self._snapshot.settings)

    @cached_property
    def _resolver(self) -> Resolver:
        return Resolver(self._snapshot.stamps)

    @cached_property
    def run(self) -> Run:
        """The vault as of the last refresh, for asking questions of."""
        from vaultkit.compiler.run import Run

        return Run(self.settings, self._resolver, self, self.results)

    def findings(self) -> list[Finding]:
        findings = self.results.findings()
        faults = [
            Finding(path, Span.at(1), "unreadable-note", fault, "check its name and permissions")
            for path, fault in self._faults.items()
            if not self.settings.is_excluded(path)
        ]
        return in_order([*findings, *self.run.levels.apply(faults)]) if faults else findings

    def note(self, path: str) -> Note:
        if path not in self._notes:
            facts = self._snapshot.facts.get(path)
            self._notes[path] = Note(path) if facts is None else _NOTE.decode(facts)
        return self._notes[path]

    def digest(self, path: str) -> bytes:
        """Of the bytes that the results were worked out from."""
        return self._snapshot.digests[path]

    def text(self, path: str) -> str:
        if path not in self._texts:
            self._texts[path] = normalize(self.saved_text(path) or "")
        return self._texts[path]

    def saved_text(self, path: str) -> str | None:
        """Exactly as it is on disk now."""
        try:
            text, digest = read_saved(f"{self.root}/{path}")
        except UnreadableError:
            text, digest = None, b""
        known = self._snapshot.digests.get(path)
        if known not in (None, digest) and (text is not None or self.note(path).sound):
            self._distrust(path)
        return text

    def _distrust(self, path: str) -> None:
        """It was saved again meanwhile, so the next refresh must take it as changed."""
        self._snapshot.stamps[path], self._snapshot.digests[path] = UNSURE, b""
        self._distrusted.add(path)
        self._unsaved = True

    def refresh(self, progress: Progress | None = None, check: bool = True) -> bool:
        """Catches up with the disk, and tells whether anything had changed.

        Without `check` the vault can be asked about, but findings and edits are left for later.
        """
        if not self.root.is_dir():
            raise CannotRunError(f"the vault {self.root} is gone")
        settings, scan = self._read_settings_files(), Scan(self.root)
        changed = (scan.faults, scan.symlinks) != (self._faults, self.symlinks)
        self._faults, self.symlinks = scan.faults, scan.symlinks
        try:
            changed |= self._take_in(settings, scan.stamps, progress)
        except BaseException:
            # Half-updated results must never pass for whole ones.
            self._snapshot.results = Results()
            self._forget("run", "_resolver", "settings")
            raise
        if check and self.results.unchecked:
            changed = self._unsaved = True
            total = len(self.results.unchecked)
            self.run.check(_counted(self._outcomes(), "Checking", total, progress))
        return changed

    def _take_in(
        self, settings: dict[str, str], stamps: dict[str, int], progress: Progress | None
    ) -> bool:
        snapshot = self._snapshot
        if settings != snapshot.settings:
            if not (snapshot.results.is_started and _mean_the_same(settings, snapshot.settings)):
                snapshot.results = Results()
            snapshot.settings, self._unsaved = settings, True
            self._forget("run", "settings")
        afresh = not snapshot.results.is_started
        if not afresh and stamps == snapshot.stamps and UNSURE not in stamps.values():
            return False

        added, gone = stamps.keys() - snapshot.stamps, snapshot.stamps.keys() - stamps
        written = self._read_changes(stamps, gone, progress)
        if afresh:
            snapshot.results, written = Results(), set(filter(is_read, stamps))
        elif not (written or added or gone):
            return False
        self._unsaved = True
        same = (self._texts.keys() & snapshot.digests.keys()) - written
        self._texts = {path: self._texts[path] for path in same}
        self._distrusted.clear()
        self._forget("run", *(["_resolver"] if added or gone else []))
        self.run.update(written, added, gone)
        return True

    def _forget(self, *cached: str) -> None:
        for name in cached:
            self.__dict__.pop(name, None)

    def _read_changes(
        self, stamps: dict[str, int], gone: set[str], progress: Progress | None
    ) -> set[str]:
        snapshot = self._snapshot
        suspects = [
            (path, snapshot.digests.get(path))
            for path, stamp in stamps.items()
            if (stamp == UNSURE or stamp != snapshot.stamps.get(path)) and is_read(path)
        ]
        readings = read_facts(self.root, suspects, self._get_ready)
        written = set()
        for path, digest, facts, may_pass in _counted(readings, "Reading", len(suspects), progress):
            if may_pass:
                stamps[path] = UNSURE
            if facts is not None:
                written.add(path)
                self._notes[path] = _NOTE.decode(facts)  # Now, while any workers are busy.
                snapshot.facts[path], snapshot.digests[path] = msgspec.Raw(facts), digest
        self._unsaved |= stamps != snapshot.stamps
        snapshot.stamps = stamps
        for path in gone:
            self._notes.pop(path, None)
            snapshot.digests.pop(path, None)
            snapshot.facts.pop(path, None)
        return written

    def _get_ready(self) -> None:
        """Loads what the checks will need."""
        from vaultkit.checks.catalog import note_checks

        note_checks()
        if self.results.rules_outcome is None and self.settings.is_set_up:
            from vaultkit.rulebook.loader import built_in_pages

            built_in_pages()

    def _outcomes(self) -> Iterator[tuple[str, Outcome]]:
        paths, profiles = sorted(self.results.unchecked), self.results.profiles
        sheets = sum(bool(profiles[path].questions) for path in paths)
        if not is_worth_workers(len(paths) * _SECONDS_A_NOTE + sheets * _SECONDS_A_SHEET):
            yield from ((path, self.run.outcome(path)) for path in paths)
            return
        # Queries take long to get ready for, so the few that most vaults have go to one worker.
        paths.sort(key=lambda path: not self.note(path).scripts)
        for path, outcome, distrusted in map_in_workers(self._outcome, paths):
            for other in distrusted:
                self._distrust(other)
            yield path, outcome

    def _outcome(self, path: str) -> tuple[str, Outcome, tuple[str, ...]]:
        """A worker changes only its own copy, so it also tells what it came to distrust."""
        return path, self.run.outcome(path), tuple(self._distrusted)

    def __reduce__(self) -> tuple[Any, ...]:
        """For a worker that is not forked."""
        return Workspace._copy, (self.root, msgspec.msgpack.encode(self._snapshot))

    @classmethod
    def _copy(cls, root: Path, snapshot: bytes) -> Workspace:
        workspace = cls(root, use_cache=False)
        workspace._snapshot = msgspec.msgpack.decode(snapshot, type=Snapshot)
        return workspace

    def _read_settings_files(self) -> dict[str, str]:
        texts = {}
        for name in SETTINGS_FILES:
            try:
                if os.path.exists(self.root / name):
                    texts[name] = read_saved(self.root / name)[0]
            except UnreadableError as fault:
                if name == SETTINGS_FILE:
                    cause = str(fault).replace("this note", "this file")
                    raise CannotRunError(
                        f"{name}:{fault.span.line}: {cause}; {fault.advice}"
                    ) from None
        return texts

    def save(self) -> None:
        if self._use_cache and self._unsaved:
            save_snapshot(self.root, self._snapshot)
            self._unsaved = False
