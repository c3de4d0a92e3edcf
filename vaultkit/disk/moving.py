"""Moves a file or a folder, and never onto another."""

import errno
import os
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec import Struct

from vaultkit.disk.writing import patiently
from vaultkit.vault.resolver import fold


class FileMove(Struct, frozen=True, tag="move"):
    path: str
    to: str
    made: tuple[str, ...] = ()
    """The folders made to hold it, innermost first."""


def planned_move(root: Path, path: str, to: str) -> FileMove:
    folders = PurePosixPath(to).parents
    return FileMove(path, to, tuple(str(f) for f in folders if not os.path.lexists(root / f)))


def is_there(root: Path, path: str) -> bool:
    """Under exactly this name, also on a disk that ignores letter case."""
    file = root / path
    return os.path.lexists(file) and file.name in os.listdir(file.parent)


def is_in_the_way(root: Path, path: str, to: str) -> bool:
    # Where only the letter case changes, such a disk finds the file itself at the new name.
    return is_there(root, to) if fold(path) == fold(to) else os.path.lexists(root / to)


def has_arrived(root: Path, move: FileMove) -> bool:
    """Some disks list a new name in another Unicode form than it was given in."""
    return is_in_the_way(root, move.path, move.to)


def move_file(root: Path, path: str, to: str) -> None:
    if is_in_the_way(root, path, to):
        raise FileExistsError(errno.EEXIST, f"there is already something at {to}")
    (root / to).parent.mkdir(parents=True, exist_ok=True)
    patiently(lambda: os.rename(root / path, root / to))


def remove_made_folders(root: Path, move: FileMove) -> None:
    """One that has been put to use since stays."""
    for folder in move.made:
        with suppress(OSError):
            (root / folder).rmdir()
