"""Where a table row's cells stand, which markdown-it does not record."""

import re

from vaultkit.syntax.positions import Range

_DIVIDER = re.compile(r"\|(?<!\\\|)")


def cells(text: str, start: int, end: int) -> list[Range]:
    """The cells of the row between two offsets, with the spaces around their text."""
    end = start + len(text[start:end].rstrip())
    found = []
    begin = start
    for divider in _DIVIDER.finditer(text, start, end):
        if divider.start() > start:
            found.append((begin, divider.start()))
        begin = divider.end()
    if begin < end:
        found.append((begin, end))
    return found
