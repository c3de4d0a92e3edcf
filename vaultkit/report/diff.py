"""A change to a note as a unified diff."""

import re
from collections.abc import Iterator
from difflib import unified_diff
from urllib.parse import unquote

from vaultkit.report.terminal import Tone, safe, styled
from vaultkit.source import normalize
from vaultkit.syntax.note import read_note

_TONES: dict[str, Tone] = {"+": "good", "-": "bad", "@": "info"}


def _lines(data: bytes | None) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", normalize((data or b"").decode()))


def diff_lines(path: str, before: bytes | None, after: bytes) -> Iterator[str]:
    for line in unified_diff(_lines(before), _lines(after), f"a/{path}", f"b/{path}", n=2):
        words = line.removesuffix("\n")
        yield styled(words, _TONES[line[0]]) if line[0] in _TONES else safe(words)
        if words == line:
            yield "\\ No newline at end of file"


def moved_numbers(path: str, before: bytes | None, after: bytes) -> str:
    """The headline values that a change moves, on one line. Empty if there are none."""
    old, new = _written(before), _written(after)
    moves = [
        f"{name} {old.get(name, 'none')} → {new.get(name, 'none')}"
        for name in old | new
        if old and old.get(name) != new.get(name)
    ]
    return safe(f"{path}: {', '.join(moves)}") if moves else ""


def _written(data: bytes | None) -> dict[str, str]:
    regions = read_note("", "".join(_lines(data))).regions
    return {name: unquote(value) for region in regions for name, value in region.written.items()}
