"""Lists a vault's files, as Obsidian would see them."""

import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from vaultkit.vault.resolver import is_note, is_read

UNSURE = 0
"""The stamp of a note that must be read to tell whether it has changed."""
_ATTACHMENT = 1
_SECOND = 1_000_000_000
_LONGEST_SCAN = 60 * _SECOND
_SITE_MANIFEST = ".vaultkit-site.json"
_FOLDER_ICON = "Icon\r"
_LONGEST_ON_WINDOWS = 255


def _unread(name: str) -> int:
    return UNSURE if is_read(name) else _ATTACHMENT


class Scan:
    def __init__(self, root: Path) -> None:
        self.stamps: dict[str, int] = {}
        """By path. A note's stamp changes whenever its bytes may have."""
        self.faults: dict[str, str] = {}
        self.symlinks: set[str] = set()
        self._now = time.time_ns()
        self._trees = [root.resolve()]
        self._sites: list[str] = []
        folders = [(str(root), "")]
        while folders:
            folder, prefix = folders.pop()
            try:
                with os.scandir(folder) as entries:
                    folders += sorted(self._visit(entries, prefix))
            except (FileNotFoundError, NotADirectoryError):
                # Otherwise it was moved while the scan ran.
                if os.name == "nt" and len(folder) > _LONGEST_ON_WINDOWS:
                    self.faults[prefix] = "this folder's path is too long for Windows"
            except OSError as error:
                self.faults[prefix or "."] = f"this folder cannot be opened: {error.strerror}"
        if sites := tuple(filter(None, self._sites)):
            # A site's copies of attachments would rival the originals as link targets.
            kept = (path for path in self.stamps if is_note(path) or not path.startswith(sites))
            self.stamps = {path: self.stamps[path] for path in kept}

    def _visit(self, entries: Iterable[os.DirEntry[str]], prefix: str) -> Iterator[tuple[str, str]]:
        """Files the files, and gives the folders to go into."""
        for entry in entries:
            name = entry.name
            if name[0] == ".":
                if name == _SITE_MANIFEST:
                    self._sites.append(prefix)
                elif name.endswith(".icloud") and (evicted := name[1:-7])[:1] not in ("", "."):
                    self.stamps.setdefault(prefix + evicted, _unread(evicted))
                continue
            if name == _FOLDER_ICON:
                continue
            if not name.isascii() and (legible := name.encode(errors="replace").decode()) != name:
                self.faults[prefix + legible] = "this name is not UTF-8"
                continue
            path = prefix + name
            try:
                is_link = entry.is_symlink()
                if not entry.is_dir():
                    if is_link:
                        self.symlinks.add(path)
                    self.stamps[path] = self._stamp(entry.stat()) if is_read(name) else _ATTACHMENT
                elif not (is_link or entry.is_junction()) or self._claim(entry.path):
                    yield entry.path, f"{path}/"
            except OSError as error:
                if entry.is_symlink() or not isinstance(error, FileNotFoundError):
                    self.stamps[path] = _unread(name)

    def _claim(self, link: str) -> bool:
        """A linked folder counts unless it overlaps the vault or another such folder."""
        target = Path(link).resolve()
        if any(target.is_relative_to(tree) or tree.is_relative_to(target) for tree in self._trees):
            return False
        self._trees.append(target)
        return True

    def _stamp(self, status: os.stat_result) -> int:
        changed = status.st_mtime_ns
        # A second save within one tick of the file system's clock would leave the same times.
        tick = _SECOND // 50 if changed % _SECOND else 2 * _SECOND
        if -_LONGEST_SCAN < self._now - changed < tick:
            return UNSURE
        return hash((changed, status.st_ctime_ns, status.st_size, status.st_ino))
