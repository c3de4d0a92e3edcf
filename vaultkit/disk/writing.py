"""Writes that leave a file wholly old or wholly new, and never overwrite newer text."""

import errno
import os
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.places import state_folder
from vaultkit.disk.scan import Scan
from vaultkit.vault.resolver import is_read

T = TypeVar("T")
_LOCK_SECONDS = 60
_PAUSES = (0.01, 0.03, 0.1, 0.2)
_DRAFT = ".vaultkit-", ".tmp"
_undeleted: list[Path] = []
"""Drafts that could not be deleted at the time."""


class ChangedMeanwhileError(Exception):
    """The file no longer holds what the write was worked out from."""


def current_bytes(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return None


def replace_file(file: Path, expected: bytes | None, data: bytes) -> None:
    """`expected` is None for a file that must not exist yet."""
    target = Path(os.path.realpath(file))
    status = target.stat() if expected is not None and target.exists() else None
    # Replacing a file asks leave only of its folder, so the file's own word is looked at here.
    if status and not (status.st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only")
    # Not `tempfile`, which on Windows retries a folder that it may not write to almost for ever.
    draft = target.with_name(os.urandom(6).hex().join(_DRAFT))
    aside = Path(f"{draft}{_DRAFT[1]}")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600)) as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _match_access(draft, target, status)
        patiently(lambda: _swap(draft, target, aside, expected))
    finally:
        for leftover in (draft, aside):
            try:
                leftover.unlink(missing_ok=True)
            except OSError:
                _undeleted.append(leftover)


def _swap(draft: Path, target: Path, aside: Path, expected: bytes | None) -> None:
    # An editor may save between the look and the swap. Under a second name, where the file system
    # allows one, its file outlives the swap and can be put back.
    with suppress(OSError):
        os.link(target, aside)
    if current_bytes(target) != expected:
        raise ChangedMeanwhileError
    os.replace(draft, target)
    try:
        replaced = aside.read_bytes()
    except OSError:
        return
    if replaced != expected:
        try:
            patiently(lambda: os.replace(aside, target))
        except OSError:
            # The editor's save must outlive this, so it gets a name that the GM will see.
            rescued = target.with_stem(f"{target.stem} (conflicted copy {os.urandom(3).hex()})")
            os.replace(aside, rescued)
            raise OSError(
                errno.EBUSY, f'it was saved meanwhile; that is in "{rescued.name}"'
            ) from None
        raise ChangedMeanwhileError


def patiently(step: Callable[[], T]) -> T:
    """On Windows a sync client or a virus scanner locks a new file for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return step()
        time.sleep(pause)
    return step()


def _match_access(draft: Path, target: Path, status: os.stat_result | None) -> None:
    if status is None:
        os.chmod(draft, target.parent.stat().st_mode & 0o666 | 0o600)
        return
    with suppress(OSError, AttributeError):
        os.chown(draft, status.st_uid, status.st_gid)
    try:
        shutil.copystat(target, draft)
    except OSError:
        # A memory card or a share may allow no change, and give every file the same mode.
        if os.stat(draft).st_mode != status.st_mode:
            raise
    with suppress(OSError):
        if born := getattr(status, "st_birthtime", None):
            os.utime(draft, (born, born))  # On macOS this carries over the date of creation.
        os.utime(draft)


@contextmanager
def write_lock(root: Path) -> Iterator[None]:
    """Keeps two vaultkits from writing to one vault at once."""
    from filelock import FileLock, Timeout

    folder = state_folder(root)
    lock = FileLock(folder / "lock", timeout=_LOCK_SECONDS)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise CannotRunError("another vaultkit is writing to this vault; try again") from None
    except OSError as error:
        raise CannotRunError(
            f"the undo journal cannot be kept in {folder}: {error.strerror}"
        ) from None
    try:
        with _sweeping(root, folder / "writing"):
            yield
    finally:
        lock.release()


@contextmanager
def _sweeping(root: Path, sign: Path) -> Iterator[None]:
    """The sign stands until a vaultkit has written and tidied up. If found, drafts may be left."""
    if sign.exists():
        _sweep(root)
    with suppress(OSError):
        sign.touch()
    yield
    with suppress(OSError):
        while _undeleted:
            _undeleted.pop().unlink(missing_ok=True)
        sign.unlink()


def _sweep(root: Path) -> None:
    notes = (root / path for path in Scan(root).stamps if is_read(path))
    folders = {Path(os.path.realpath(note)).parent for note in notes}
    for folder in {root, state_folder(root) / "undo", *folders}:
        with suppress(OSError):
            for draft in folder.glob("*".join(_DRAFT)):
                draft.unlink()
