"""The cache: one file for a vault, which can always be thrown away."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Raw, Struct, field

from vaultkit import __version__
from vaultkit.compiler.results import Results
from vaultkit.disk.places import cache_file
from vaultkit.resources import RULEBOOKS, TEMPLATES


class Snapshot(Struct):
    """All that is known of a vault."""

    settings: dict[str, str] = {}
    """The texts of the settings files."""
    stamps: dict[str, int] = {}
    digests: dict[str, bytes] = {}
    facts: dict[str, Raw] = {}
    results: Results = field(default_factory=Results)


@cache
def _product() -> int:
    """Changes with the version, and with any edit to a checkout that is run in place."""
    folders, files = [str(RULEBOOKS.parent), str(TEMPLATES)], []
    while folders:
        for entry in os.scandir(folders.pop()):
            if entry.is_file():
                files.append((entry.name, entry.stat().st_mtime_ns))
            elif entry.name != "__pycache__":
                folders.append(entry.path)
    return crc32(repr((__version__, sorted(files))).encode())


def _seal(payload: bytes | memoryview) -> bytes:
    return crc32(payload, _product()).to_bytes(4)


def load_snapshot(root: Path) -> Snapshot:
    """An empty one if the cache is missing, damaged or another version's."""
    with suppress(OSError, msgspec.DecodeError):
        data = memoryview(cache_file(root).read_bytes())
        if data[:4] == _seal(data[4:]):
            return msgspec.msgpack.decode(data[4:], type=Snapshot)
    return Snapshot()


def save_snapshot(root: Path, snapshot: Snapshot) -> None:
    payload = msgspec.msgpack.encode(snapshot)
    file = cache_file(root)
    # One name, so that killed runs leave no pile. If two runs write it at once, the seal tells.
    draft = file.with_suffix(".draft")
    try:
        # It holds the GM's secrets, so it is for this user alone.
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with draft.open("wb") as stream:
            stream.writelines((_seal(payload), payload))
        draft.replace(file)
    except OSError:
        with suppress(OSError):
            draft.unlink()
