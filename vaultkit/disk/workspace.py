"""A vault on disk, with results that follow it."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from vaultkit.compiler.results import Results, in_order
from vaultkit.config import SETTINGS_FILE, SETTINGS_FILES, Settings, read_settings
from vaultkit.diagnostics import CannotRunError, Finding
from vaultkit.disk.cache import Snapshot, load_snapshot, save_snapshot
from vaultkit.disk.reading import UnreadableError, read_facts, read_saved
from vaultkit.disk.scan import UNSURE, Scan
from vaultkit.source import Span, normalize
from vaultkit.syntax.facts import Note
from vaultkit.vault.resolver import Resolver, is_read

if TYPE_CHECKING:
    from vaultkit.compiler.run import Run

_NOTE = msgspec.msgpack.Decoder(Note)


class Workspace:
    def __init__(self, root: Path, use_cache: bool = True) -> None:
        self.root = root
        self._use_cache = use_cache
        self._snapshot = load_snapshot(root) if use_cache else Snapshot()
        self._unsaved = False
        self._faults: dict[str, str] = {}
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
            text, digest = read_saved(self.root / path)
        except UnreadableError:
            text, digest = None, b""
        known = self._snapshot.digests.get(path)
        if known not in (None, digest) and (text is not None or self.note(path).sound):
            # It was saved again meanwhile, so the next refresh must take it as changed.
            self._snapshot.stamps[path], self._snapshot.digests[path] = UNSURE, b""
        return text

    def refresh(self) -> bool:
        """Catches up with the disk, and tells whether anything had changed."""
        if not self.root.is_dir():
            raise CannotRunError(f"the vault {self.root} is gone")
        snapshot, settings, scan = self._snapshot, self._read_settings_files(), Scan(self.root)
        new_faults, self._faults = scan.faults != self._faults, scan.faults
        same = settings == snapshot.settings and bool(snapshot.results.profiles)
        if same and scan.stamps == snapshot.stamps and UNSURE not in scan.stamps.values():
            return new_faults

        self._unsaved = True
        added, gone = scan.stamps.keys() - snapshot.stamps, snapshot.stamps.keys() - scan.stamps
        written = self._read_changes(scan.stamps, gone)
        if not same:
            snapshot.settings, snapshot.results = settings, Results()
            written = set(snapshot.facts)
            self._forget("settings")
        elif not (written or added or gone):
            return new_faults
        self._texts.clear()
        self._forget("run", *(["_resolver"] if added or gone else []))
        try:
            self.run.update(written, added, gone)
        except BaseException:
            snapshot.results = Results()  # Half-updated results must never pass for whole ones.
            raise
        return True

    def _forget(self, *cached: str) -> None:
        for name in cached:
            self.__dict__.pop(name, None)

    def _read_changes(self, stamps: dict[str, int], gone: set[str]) -> set[str]:
        snapshot = self._snapshot
        suspects = [
            (path, snapshot.digests.get(path))
            for path, stamp in stamps.items()
            if (stamp == UNSURE or stamp != snapshot.stamps.get(path)) and is_read(path)
        ]
        read = [facts for facts in read_facts(self.root, suspects) if facts[2] is not None]
        for path in (*gone, *(path for path, _, _ in read)):
            snapshot.digests.pop(path, None)
            snapshot.facts.pop(path, None)
            self._notes.pop(path, None)
        for path, digest, facts in read:
            snapshot.digests[path], snapshot.facts[path] = digest, msgspec.Raw(facts or b"")
        snapshot.stamps = stamps
        return {path for path, _, _ in read}

    def _read_settings_files(self) -> dict[str, str]:
        texts = {}
        for name in SETTINGS_FILES:
            try:
                if (self.root / name).exists():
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
