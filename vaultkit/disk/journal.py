"""The undo journal: a stack of commands, each with what its files held before.

An entry is a file named for its place in the stack: the line `vaultkit-undo 1`, the digest of
the rest, and an `Entry` in MessagePack. It is saved before any note is touched, so a command that
is cut short can be undone too.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from msgspec import Struct

from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.places import state_folder
from vaultkit.disk.reading import digest_of
from vaultkit.disk.writing import ChangedMeanwhileError, current_bytes, replace_file, write_lock

_HEADER = b"vaultkit-undo 1\n"
_MOST_ENTRIES = 100


class Change(Struct, frozen=True, tag="write"):
    path: str
    before: bytes | None
    """None for a file that the command made."""
    after: bytes


class Entry(Struct):
    command: str
    changes: list[Change]


def _entries(root: Path) -> list[Path]:
    return sorted((state_folder(root) / "undo").glob("[0-9]*.entry"))


class Journal:
    """One command's entry. Use it under `write_lock`."""

    def __init__(self, root: Path, command: str) -> None:
        self._root = root
        self._entry = Entry(command, [])
        self._file: Path | None = None

    def intend(self, changes: Iterable[Change]) -> None:
        self._entry.changes += changes
        try:
            self._save()
        except OSError as error:
            raise CannotRunError(
                f"nothing more was written, since it could not have been undone: the journal in "
                f"{state_folder(self._root)} cannot be saved ({error.strerror})"
            ) from None

    def withdraw(self, changes: list[Change]) -> None:
        """Takes out changes that were not made after all."""
        if changes:
            dropped = set(changes)
            self._entry.changes = [c for c in self._entry.changes if c not in dropped]
            self.intend([])

    def _save(self) -> None:
        if self._file is None:
            older = _entries(self._root)
            number = int(older[-1].stem) + 1 if older else 1
            self._file = state_folder(self._root) / "undo" / f"{number:09}.entry"
            self._file.parent.mkdir(mode=0o700, exist_ok=True)
            for file in older[: 1 - _MOST_ENTRIES]:
                file.unlink()
        if self._entry.changes:
            payload = msgspec.msgpack.encode(self._entry)
            data = _HEADER + digest_of(payload) + payload
            replace_file(self._file, current_bytes(self._file), data)
        else:
            self._file.unlink(missing_ok=True)


@dataclass
class Undone:
    command: str
    restored: list[str] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)
    """Changed since, and so left as they are."""
    failed: dict[str, str] = field(default_factory=dict)


def undo(root: Path) -> Undone | None:
    """Takes back the last command. None when there is none."""
    with write_lock(root):
        if not (files := _entries(root)):
            return None
        entry = _load(files[-1])
        undone = Undone(entry.command)
        for change in reversed(entry.changes):
            _take_back(root, change, undone)
        if not undone.failed:
            files[-1].unlink()
    return undone


def _load(file: Path) -> Entry:
    data = file.read_bytes()
    size = len(_HEADER) + len(digest_of(b""))
    if data[:size] == _HEADER + digest_of(data[size:]):
        return msgspec.msgpack.decode(data[size:], type=Entry)
    raise CannotRunError(
        f"the last undo entry is damaged or from a later vaultkit, so nothing was undone. "
        f"To reach the ones before it, delete {file}"
    )


def _take_back(root: Path, change: Change, undone: Undone) -> None:
    file = root / change.path
    try:
        now = current_bytes(file)
        if now == change.before:
            return
        if now != change.after:
            raise ChangedMeanwhileError
        if change.before is None:
            file.unlink()
        else:
            replace_file(file, change.after, change.before)
        undone.restored.append(change.path)
    except ChangedMeanwhileError:
        undone.edited.append(change.path)
    except OSError as error:
        undone.failed[change.path] = error.strerror or str(error)
