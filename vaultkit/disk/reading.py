"""Files to facts, on every core when there are many."""

import os
import stat
from collections.abc import Callable, Iterator
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path

import msgspec

from vaultkit.compiler.results import internal_error
from vaultkit.diagnostics import Finding
from vaultkit.disk.workers import is_worth_workers, map_in_workers
from vaultkit.source import Span, normalize
from vaultkit.syntax.facts import Note

MAX_NOTE_BYTES = 10_000_000
_SECONDS_A_NOTE = 0.00035


class UnreadableError(Exception):
    def __init__(self, rule: str, message: str, advice: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.rule, self.advice, self.span = rule, advice, span or Span.at(1)


def digest_of(data: bytes) -> bytes:
    return blake2b(data, digest_size=12).digest()


def read_saved(file: str | Path) -> tuple[str, bytes]:
    """A note's text exactly as it was saved, and the digest of its bytes."""
    try:
        status = os.stat(file)
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("unreadable-note", "this is not an ordinary file", "rename it")
        if status.st_size > MAX_NOTE_BYTES:
            size = f"{status.st_size / 1e6:.1f} MB, and the limit is {MAX_NOTE_BYTES / 1e6:.0f} MB"
            raise UnreadableError("too-large", f"this note is {size}", "split it, or exclude it")
        with open(file, "rb", buffering=0) as stream:
            data = stream.read()
        return data.decode(), digest_of(data)
    except OSError as error:
        message = f"this note cannot be opened: {error.strerror}"
        advice = "check its permissions, that it is downloaded, and that no program has it locked"
        raise UnreadableError("unreadable-note", message, advice) from None
    except UnicodeDecodeError as error:
        before = normalize(data[: error.start].decode())
        span = Span.at(before.count("\n") + 1, len(before) - before.rfind("\n"), 1)
        message = f"this note is not UTF-8: it has the byte 0x{data[error.start]:02X} here"
        advice = "open it in a text editor and save it as UTF-8"
        raise UnreadableError("unreadable-note", message, advice, span) from None


Facts = tuple[str, bytes, bytes | None, bool]
"""A path, the digest of its bytes, its encoded `Note` unless the digest was known, and whether it
has a fault that may pass while the file stays the same, as another program's lock does."""


def _unread(finding: Finding) -> bytes:
    return msgspec.msgpack.encode(Note(finding.path, findings=(finding,), sound=False))


def _read(root: str, known: tuple[str, bytes | None]) -> Facts:
    path, known_digest = known
    try:
        text, digest = read_saved(f"{root}/{path}")
    except UnreadableError as fault:
        facts = _unread(Finding(path, fault.span, fault.rule, str(fault), fault.advice))
        digest, may_pass = digest_of(facts), isinstance(fault.__context__, OSError)
        return path, digest, None if digest == known_digest else facts, may_pass
    if digest == known_digest:
        return path, digest, None, False
    read_note = _parser()
    try:
        facts = msgspec.msgpack.encode(read_note(path, normalize(text)))
    except Exception as error:
        facts = _unread(internal_error(path, error))
    return path, digest, facts, False


@cache
def _parser() -> Callable[[str, str], Note]:
    from vaultkit.syntax.note import read_note

    return read_note


def read_facts(
    root: Path, notes: list[tuple[str, bytes | None]], meanwhile: Callable[[], object] = bool
) -> Iterator[Facts]:
    """`notes` pairs each path with the digest that it last had.

    If workers do the reading, `meanwhile` is called while they are at it.
    """
    read = partial(_read, str(root))
    if not is_worth_workers(len(notes) * _SECONDS_A_NOTE):
        yield from map(read, notes)
        return
    _parser()  # Forked workers then need not each import it.
    readings = map_in_workers(read, notes)
    yield next(readings)
    meanwhile()
    yield from readings
