"""Writes that leave a file wholly old or wholly new, and never overwrite newer text."""

import errno
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.places import state_folder

_LOCK_SECONDS = 60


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
    handle, draft = tempfile.mkstemp(prefix=".vaultkit-", suffix=".tmp", dir=target.parent)
    try:
        with open(handle, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(handle)
        _match_access(draft, target, status)
        if current_bytes(target) != expected:
            raise ChangedMeanwhileError
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise


def _match_access(draft: str, target: Path, status: os.stat_result | None) -> None:
    if status is None:
        os.chmod(draft, target.parent.stat().st_mode & 0o666)
        return
    with suppress(OSError, AttributeError):
        os.chown(draft, status.st_uid, status.st_gid)
    shutil.copymode(target, draft)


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
        yield
    finally:
        lock.release()
