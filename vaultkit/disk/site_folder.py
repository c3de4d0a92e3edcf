"""The folder that a site is written to. Only files that a build made are replaced or removed.

A list of those files is written before any of them, so an interrupted build can be run again.
"""

import filecmp
import os
import re
import shutil
from collections import deque
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.site_source import attachment_bytes, spread
from vaultkit.disk.writing import current_bytes, patiently, write_lock
from vaultkit.site.files import Files
from vaultkit.site.media import media_kind

MANIFEST = ".vaultkit-site.json"
_DRAFT = ".vaultkit-site.tmp"
_LITTER = {_DRAFT, ".DS_Store", "Thumbs.db", "desktop.ini"}
_FOLDERS = ("assets", "data", "files")
_OWN_NAME = re.compile(rf"(?:(?:{'|'.join(_FOLDERS)})/)?[a-z0-9][a-z0-9._-]*(?<!\.md)")


class _Manifest(msgspec.Struct):
    for_gm: bool
    files: list[str]


class SiteFolder:
    def __init__(self, out: Path, vault: Path, for_gm: bool) -> None:
        """Raises unless a site for these readers may be written there."""
        self._out, self._vault, self._for_gm = out, vault, for_gm
        if vault.resolve().is_relative_to(out.resolve()):
            raise CannotRunError(f"{out} holds the vault itself; give the site a folder of its own")
        self._manifest()

    def _manifest(self) -> _Manifest:
        out = self._out
        names = set(os.listdir(out)) if os.path.lexists(out) else set()
        if MANIFEST not in names:
            if any(not name.startswith("._") for name in names - _LITTER):
                raise CannotRunError(
                    f"{out} is not empty, and vaultkit did not make it; choose a new folder"
                )
            return _Manifest(self._for_gm, [])
        try:
            manifest = msgspec.json.decode((out / MANIFEST).read_bytes(), type=_Manifest)
        except msgspec.DecodeError:
            manifest = None
        if manifest is None or not all(map(_OWN_NAME.fullmatch, manifest.files)):
            raise CannotRunError(
                f"{out / MANIFEST} is damaged, so the old pages cannot be told from your own "
                "files; delete the folder, or choose a new one"
            )
        if self._for_gm and not manifest.for_gm:
            raise CannotRunError(
                f"{out} holds the players' site, and --gm would put secrets in it; "
                "choose another folder"
            )
        return manifest

    def players_files(self) -> set[str]:
        """The URLs of what players were given last."""
        manifest = self._manifest()
        return set() if manifest.for_gm else set(manifest.files)

    def read(self, url: str) -> bytes | None:
        return current_bytes(self._out / url)

    def has_copy(self, url: str, attachment: str) -> bool:
        copy = self._out / url
        if media_kind(attachment) == "image":
            return self.read(url) == attachment_bytes(self._vault, attachment)
        return copy.is_file() and filecmp.cmp(self._vault / attachment, copy, shallow=False)

    def write(self, files: Files) -> int:
        """Gives the number of old pages removed."""
        with write_lock(self._out):
            old, wanted = self._manifest(), {*files.made, *files.copied}
            ours, there = set(old.files), self._present()
            if foreign := sorted((wanted - ours) & there):
                raise CannotRunError(
                    f"{self._out / foreign[0]} is in the way, and vaultkit did not make it; move it"
                )
            # Until the last secret is gone, the folder stays marked as the GM's.
            self._record(_Manifest(old.for_gm, sorted(ours | wanted)))
            gone = (ours - wanted) & there
            for url in gone:
                self._remove(url)
            self._write_files(files)
            self._record(_Manifest(self._for_gm, sorted(wanted)))
        return sum(url.endswith(".html") for url in gone)

    def _remove(self, url: str) -> None:
        patiently(partial((self._out / url).unlink, missing_ok=True))

    def _present(self) -> set[str]:
        found: set[str] = set()
        for prefix in ("", *(f"{folder}/" for folder in _FOLDERS)):
            with suppress(FileNotFoundError):
                found.update(prefix + name for name in os.listdir(self._out / prefix))
        return found

    def _record(self, manifest: _Manifest) -> None:
        self._out.mkdir(parents=True, exist_ok=True)
        data = msgspec.json.format(msgspec.json.encode(manifest), indent=1)
        if data != self.read(MANIFEST):
            (self._out / _DRAFT).write_bytes(data)
            patiently(partial(os.replace, self._out / _DRAFT, self._out / MANIFEST))

    def _write_files(self, files: Files) -> None:
        """A file that is right already is left alone, so that an upload sends only what changed."""
        for folder in _FOLDERS:
            (self._out / folder).mkdir(exist_ok=True)
        deque(spread(partial(self._write_made, files), list(files.made)), maxlen=0)
        for url, attachment in files.copied.items():
            if media_kind(attachment) == "image":
                self._write(url, attachment_bytes(self._vault, attachment))
            elif not self.has_copy(url, attachment):
                self._remove(url)
                patiently(partial(shutil.copyfile, self._vault / attachment, self._out / url))
        if not files.copied:
            with suppress(OSError):
                (self._out / "files").rmdir()

    def _write_made(self, files: Files, url: str) -> None:
        self._write(url, files.made[url]())

    def _write(self, url: str, data: bytes) -> None:
        file = f"{self._out}/{url}"
        if os.path.lexists(file):
            if self.read(url) == data:
                return
            self._remove(url)  # Writing would follow a link to some other file.
        with patiently(lambda: open(file, "xb")) as stream:
            stream.write(data)
