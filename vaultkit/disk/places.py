"""Where a vault is, and where vaultkit keeps its own files about it."""

import os
from hashlib import blake2b
from pathlib import Path

import platformdirs

_SIGNS = ("vaultkit.toml", ".obsidian")


def enclosing_vault(folder: Path) -> Path | None:
    """The nearest folder upward that shows itself to be a vault."""
    folders = (folder, *folder.parents)
    return next((f for f in folders if any(os.path.exists(f / sign) for sign in _SIGNS)), None)


def _name(root: Path) -> str:
    return blake2b(os.fsencode(root.resolve()), digest_size=10).hexdigest()


def cache_file(root: Path) -> Path:
    return platformdirs.user_cache_path("vaultkit", appauthor=False) / f"{_name(root)}.cache"


def state_folder(root: Path) -> Path:
    """For what must not be thrown away with the cache."""
    return platformdirs.user_state_path("vaultkit", appauthor=False) / _name(root)
