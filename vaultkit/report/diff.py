"""A change to a note as a unified diff."""

import re
from collections.abc import Iterator
from difflib import unified_diff

from vaultkit.report.terminal import Tone, safe, styled
from vaultkit.source import normalize

_TONES: dict[str, Tone] = {"+": "good", "-": "bad", "@": "info"}


def _lines(data: bytes | None) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", normalize((data or b"").decode()))


def diff_lines(path: str, before: bytes | None, after: bytes) -> Iterator[str]:
    for line in unified_diff(_lines(before), _lines(after), f"a/{path}", f"b/{path}", n=2):
        words = line.removesuffix("\n")
        yield styled(words, _TONES[line[0]]) if line[0] in _TONES else safe(words)
        if words == line:
            yield "\\ No newline at end of file"
