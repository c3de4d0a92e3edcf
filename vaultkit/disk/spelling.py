"""One spelling for a path, on disks that ignore letter case and Unicode form."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from vaultkit.vault.resolver import fold

_RESOLVE_KEEPS_SPELLING = sys.platform == "darwin"


def real_path(path: Path) -> Path:
    """With its links followed, and each name as the disk has it."""
    path = path.resolve()
    if not _RESOLVE_KEEPS_SPELLING:
        return path
    spelt = Path(path.anchor)
    for typed in path.parts[1:]:
        spelt /= _name_on_disk(spelt, typed)
    return spelt


def _name_on_disk(folder: Path, typed: str) -> str:
    with suppress(OSError):
        names = os.listdir(folder)
        if typed not in names and os.path.lexists(folder / typed):
            return next((name for name in names if fold(name) == fold(typed)), typed)
    return typed
