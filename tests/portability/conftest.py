import builtins
import io
import os
import unicodedata
from pathlib import Path

import pytest

from vaultkit.disk import spelling

_ON_ONE_PATH = (
    "stat", "lstat", "scandir", "listdir", "mkdir", "rmdir", "unlink", "open", "access", "chmod",
    "chown", "utime", "listxattr", "readlink", "chdir",
)  # fmt: skip
_listdir = os.listdir


def _key(name):
    return unicodedata.normalize("NFD", name).lower()


class MacDisk:
    """Below one folder, names match in any case or form, and new ones are kept decomposed."""

    def __init__(self, top):
        self._top = top

    def stored(self, path, keep_case=False):
        if not isinstance(path, str | Path):
            return path
        whole = Path(os.path.abspath(path))
        if whole == self._top or not whole.is_relative_to(self._top):
            return path
        found = self._top
        for step in whole.relative_to(self._top).parts:
            try:
                names = {_key(name): name for name in _listdir(found)}
            except OSError:
                names = {}
            found /= names.get(_key(step), unicodedata.normalize("NFD", step))
        return str(
            found.with_name(unicodedata.normalize("NFD", whole.name)) if keep_case else found
        )

    def on_one(self, call):
        return lambda path=".", *more, **named: call(self.stored(path), *more, **named)

    def on_two(self, call):
        def wrapped(source, target):
            source = self.stored(source)
            call(source, self.stored(target, keep_case=self.stored(target) == source))

        return wrapped


@pytest.fixture()
def mac_disk(tmp_path, monkeypatch):
    """Makes `tmp_path` act like an HFS+ disk, within this process."""
    disk = MacDisk(tmp_path)
    for name in filter(lambda name: hasattr(os, name), _ON_ONE_PATH):
        monkeypatch.setattr(os, name, disk.on_one(getattr(os, name)))
    for name in ("rename", "replace", "link"):
        monkeypatch.setattr(os, name, disk.on_two(getattr(os, name)))
    for module in (builtins, io):
        monkeypatch.setattr(module, "open", disk.on_one(module.open))
    monkeypatch.setattr(spelling, "_RESOLVE_KEEPS_SPELLING", True)
    return disk
