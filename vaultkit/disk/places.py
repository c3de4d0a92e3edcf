"""Where a vault is, and where vaultkit keeps its own files about it."""

import os
from hashlib import blake2b
from pathlib import Path
from typing import Literal

from vaultkit.disk.spelling import real_path

_SIGNS = ("vaultkit.toml", ".obsidian")


def enclosing_vault(folder: Path) -> Path | None:
    """The nearest folder upward that shows itself to be a vault."""
    folders = (folder, *folder.parents)
    return next((f for f in folders if any(os.path.exists(f / sign) for sign in _SIGNS)), None)


def _name(root: Path) -> str:
    return blake2b(os.fsencode(real_path(root)), digest_size=10).hexdigest()


def _own_folder(use: Literal["cache", "state"]) -> Path:
    # platformdirs heeds these only on Linux. Tests and the demo rely on them everywhere.
    if os.path.isabs(home := os.environ.get(f"XDG_{use.upper()}_HOME", "")):
        return Path(home, "vaultkit")
    import platformdirs

    folders = platformdirs.PlatformDirs("vaultkit", appauthor=False)
    return folders.user_cache_path if use == "cache" else folders.user_state_path


def cache_file(root: Path) -> Path:
    return _own_folder("cache") / f"{_name(root)}.cache"


def state_folder(root: Path) -> Path:
    """For what must not be thrown away with the cache."""
    return _own_folder("state") / _name(root)
