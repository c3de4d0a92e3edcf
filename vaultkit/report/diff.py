"""A change to a note as a unified diff."""

from collections.abc import Iterator
from difflib import unified_diff

from vaultkit.report.terminal import Tone, safe, styled
from vaultkit.source import normalize

_TONES: dict[str, Tone] = {"+": "good", "-": "bad", "@": "info"}


def diff_lines(path: str, before: bytes | None, after: bytes) -> Iterator[str]:
    old, new = (normalize((data or b"").decode()).split("\n") for data in (before, after))
    for line in unified_diff(old, new, f"a/{path}", f"b/{path}", n=2, lineterm=""):
        yield styled(line, _TONES[line[0]]) if line[0] in _TONES else safe(line)
