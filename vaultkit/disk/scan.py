"""Lists a vault's files, as Obsidian would see them."""

import os
import time
from pathlib import Path

from vaultkit.vault.resolver import is_read

UNSURE = 0
"""The stamp of a note that must be read to tell whether it has changed."""
_ATTACHMENT = 1
_SECOND = 1_000_000_000


class Scan:
    def __init__(self, root: Path) -> None:
        self.stamps: dict[str, int] = {}
        """By path. A note's stamp changes whenever its bytes may have."""
        self.faults: dict[str, str] = {}
        self._now = time.time_ns()
        self._trees = [root.resolve()]
        folders = [(str(root), "")]
        while folders:
            folder, prefix = folders.pop()
            try:
                with os.scandir(folder) as entries:
                    folders += sorted(filter(None, (self._visit(e, prefix) for e in entries)))
            except FileNotFoundError:
                pass  # Moved while the scan ran.
            except OSError as error:
                self.faults[prefix or "."] = f"this folder cannot be opened: {error.strerror}"

    def _visit(self, entry: os.DirEntry[str], prefix: str) -> tuple[str, str] | None:
        """Files a file; gives a folder to go into."""
        name = entry.name
        if name[0] == ".":
            return None
        path = prefix + name
        if not name.isascii() and (legible := name.encode(errors="replace").decode()) != name:
            self.faults[prefix + legible] = "this name is not UTF-8"
            return None
        try:
            if entry.is_dir():
                skipped = entry.is_symlink() and not self._claim(Path(entry.path).resolve())
                return None if skipped else (entry.path, f"{path}/")
            self.stamps[path] = self._stamp(entry.stat()) if is_read(name) else _ATTACHMENT
        except OSError:
            if entry.is_symlink():
                self.stamps[path] = UNSURE if is_read(name) else _ATTACHMENT
        return None

    def _claim(self, target: Path) -> bool:
        """A linked folder counts unless it overlaps the vault or another such folder."""
        if any(target.is_relative_to(tree) or tree.is_relative_to(target) for tree in self._trees):
            return False
        self._trees.append(target)
        return True

    def _stamp(self, status: os.stat_result) -> int:
        changed = status.st_mtime_ns
        # A second save within one tick of the file system's clock would leave the same times.
        tick = _SECOND // 50 if changed % _SECOND else 2 * _SECOND
        if abs(self._now - changed) < tick:
            return UNSURE
        return hash((changed, status.st_ctime_ns, status.st_size))
