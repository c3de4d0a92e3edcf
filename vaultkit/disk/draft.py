"""A vault as it would be after some changes. Nothing is written."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

import msgspec
from msgspec.structs import replace

from vaultkit.compiler.results import Results
from vaultkit.compiler.run import Run
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.compiling import due_edits
from vaultkit.disk.journal import Change
from vaultkit.disk.workspace import Workspace
from vaultkit.source import Edit, apply_edits, normalize
from vaultkit.syntax.facts import Note
from vaultkit.syntax.note import read_note
from vaultkit.vault.resolver import Resolver, is_read


class VaultDraft:
    """Files go by their paths in the draft, except in `changes`."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._run = workspace.run
        self._saved: dict[str, str] = {}
        self._edited: dict[str, str] = {}
        self._notes: dict[str, Note] = {}
        self._origins: dict[str, str] = {}
        self._pending: set[str] = set()
        self._gone: set[str] = set()

    def note(self, path: str) -> Note:
        if path not in self._edited and path not in self._origins:
            return self._workspace.note(path)
        if path not in self._edited:
            return replace(self._workspace.note(self._origins[path]), path=path)
        if path not in self._notes:
            self._notes[path] = read_note(path, self.text(path))
        return self._notes[path]

    def text(self, path: str) -> str:
        if path in self._edited:
            return normalize(self._edited[path])
        return self._workspace.text(self._origins.get(path, path))

    def edit(self, edits: Mapping[str, Iterable[Edit]]) -> None:
        for path, its_edits in edits.items():
            if path not in self._edited:
                self._edited[path] = self._read(self._origins.get(path, path))
            self._edited[path] = apply_edits(self._edited[path], its_edits)
            self._notes.pop(path, None)
            self._pending.add(path)

    def move(self, moves: Mapping[str, str]) -> None:
        """Once for a draft."""
        self._origins = {new: old for old, new in moves.items()}
        self._edited = {moves.get(path, path): text for path, text in self._edited.items()}
        self._notes.clear()
        self._gone = set(moves)
        self._pending = (self._pending - self._gone) | set(self._origins)

    def refresh_blocks(self, wanted: Callable[[str], bool] = bool) -> None:
        """The health block is among them only while the draft is the vault as it is."""
        due = self.run().results.edits()
        if not (self._edited or self._origins):
            due = due_edits(self._workspace)
        self.edit({path: due[path] for path in due if wanted(path) and self.note(path).regions})

    def run(self) -> Run:
        """With the findings that the draft would have."""
        if self._pending:
            added = set(self._origins) if self._gone else set()
            files = [*(f for f in self._run.vault.files() if f not in self._gone), *added]
            self._run = Run(self._workspace.settings, Resolver(files), self, self._results)
            self._run.update(set(filter(is_read, self._pending)), added, self._gone)
            self._pending, self._gone = set(), set()
        self._run.check()
        return self._run

    def changes(self) -> list[Change]:
        """By the paths that the files have on disk. Two names of one file give one change."""
        changes: dict[str, Change] = {}
        for path, text in sorted(self._edited.items()):
            origin = self._origins.get(path, path)
            if text != self._saved[origin]:
                change = Change(origin, self._saved[origin].encode(), text.encode())
                changes.setdefault(os.path.realpath(self._workspace.root / origin), change)
        return list(changes.values())

    @cached_property
    def _results(self) -> Results:
        """A copy, since the workspace's own go into the cache."""
        return msgspec.msgpack.decode(msgspec.msgpack.encode(self._workspace.results), type=Results)

    def _read(self, path: str) -> str:
        saved = self._workspace.saved_text(path)
        if saved is None or not self._workspace.digest(path):
            raise CannotRunError(f"nothing was changed: {path} was saved meanwhile; try once more")
        self._saved[path] = saved
        return saved
