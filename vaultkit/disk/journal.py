"""The undo journal: a stack of commands, each with what its files held before.

An entry is a file named for its place in the stack: the line `vaultkit-undo 1`, the digest of
the rest, and an `Entry` in MessagePack. It is saved before any note is touched, so a command that
is cut short can be undone too.

An entry lists its steps in the order in which they are made. A `write` has a file's path at that
moment, with its bytes before and after. A `move` has the old and the new path of a file or folder,
and the folders made for it. Undo goes through them backwards, and tells from the disk whether each
was made. An entry whose header or digest is wrong is reported, and never applied.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from msgspec import Struct

from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.moving import (
    FileMove,
    has_arrived,
    is_in_the_way,
    is_there,
    move_file,
    remove_made_folders,
)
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


Step = Change | FileMove


class Entry(Struct):
    command: str
    changes: list[Step]


def _entries(root: Path) -> list[Path]:
    return sorted((state_folder(root) / "undo").glob("[0-9]*.entry"))


class Journal:
    """One command's entry. Use it under `write_lock`."""

    def __init__(self, root: Path, command: str) -> None:
        self._root = root
        self._entry = Entry(command, [])
        self._file: Path | None = None

    def intend(self, changes: Iterable[Step]) -> None:
        self._entry.changes += changes
        try:
            self._save()
        except OSError as error:
            raise CannotRunError(
                f"nothing more was written, since it could not have been undone: the journal in "
                f"{state_folder(self._root)} cannot be saved ({error.strerror})"
            ) from None

    def withdraw(self, changes: Sequence[Step]) -> None:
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
        _store(self._file, self._entry)


def _store(file: Path, entry: Entry) -> None:
    if entry.changes:
        payload = msgspec.msgpack.encode(entry)
        replace_file(file, current_bytes(file), _HEADER + digest_of(payload) + payload)
    else:
        file.unlink(missing_ok=True)


def _load(file: Path) -> Entry:
    data = file.read_bytes()
    size = len(_HEADER) + len(digest_of(b""))
    if data[:size] == _HEADER + digest_of(data[size:]):
        with suppress(msgspec.DecodeError):
            return msgspec.msgpack.decode(data[size:], type=Entry)
    raise CannotRunError(
        f"the last undo entry is damaged or from a later vaultkit, so nothing was undone. "
        f"To reach the ones before it, delete {file}"
    )


@dataclass
class Undone:
    command: str
    restored: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    moved: list[FileMove] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)
    """Changed since, and so left as they are."""
    failed: dict[str, str] = field(default_factory=dict)
    left: list[Step] = field(default_factory=list)
    """The steps to try again once the failures are mended."""


def undo(root: Path) -> Undone | None:
    """Takes back the last command. None when there is none."""
    with write_lock(root):
        if not (files := _entries(root)):
            return None
        entry = _load(files[-1])
        for step in entry.changes:
            if isinstance(step, FileMove) and _is_blocked(root, step):
                raise CannotRunError(
                    f"nothing was undone: {step.to} cannot go back, as there is a new {step.path}. "
                    "Rename or delete that in Obsidian, and run undo again"
                )
        undone = take_back(root, entry)
        _store(files[-1], Entry(entry.command, undone.left))
    return undone


def _is_blocked(root: Path, move: FileMove) -> bool:
    return has_arrived(root, move) and is_in_the_way(root, move.to, move.path)


def take_back(root: Path, entry: Entry) -> Undone:
    undone = Undone(entry.command)
    for place, step in reversed(list(enumerate(entry.changes))):
        try:
            if isinstance(step, Change):
                _restore(root, step, undone)
            elif not undone.left:
                _move_back(root, step, undone)
        except OSError as error:
            undone.failed[step.path] = error.strerror or str(error)
            if isinstance(step, Change):
                undone.left.insert(0, step)
        if isinstance(step, FileMove) and undone.failed:
            # The steps on either side of a move know its files by different paths.
            undone.left[:0] = entry.changes[: place + 1]
            break
    return undone


def _move_back(root: Path, move: FileMove, undone: Undone) -> None:
    if has_arrived(root, move):
        move_file(root, move.to, move.path)
        undone.moved.append(move)
    elif not is_there(root, move.path):
        undone.edited.append(move.to)
    remove_made_folders(root, move)


def _restore(root: Path, change: Change, undone: Undone) -> None:
    file = root / change.path
    if change.path in undone.failed:
        undone.left.insert(0, change)
        return
    try:
        now = current_bytes(file)
        if now not in (change.before, change.after):
            raise ChangedMeanwhileError
        if now != change.before:
            if change.before is None:
                file.unlink()
                undone.removed.append(change.path)
            else:
                replace_file(file, change.after, change.before)
                undone.restored.append(change.path)
        if change.path in undone.edited:
            # A later step on this file was never made, or has been taken back already.
            undone.edited.remove(change.path)
    except ChangedMeanwhileError:
        if change.path not in undone.edited:
            undone.edited.append(change.path)
