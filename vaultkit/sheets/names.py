"""Finding things by the names that people type for them."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from vaultkit.rulebook.naming import loose_name
from vaultkit.sheets.item_text import plain_name, read_item
from vaultkit.source import Text

T = TypeVar("T")
_MOST_COMMAS_IN_A_NAME = 5


def find_names(text: Text, known: Mapping[str, T]) -> Iterator[tuple[Text, T | str]]:
    """Each name in a list, with what it names; or with itself, if nothing. One may hold commas."""
    starts = [0, *(match.end() for match in re.finditer("[,;]", text.text)), len(text.text) + 1]
    start = 0
    while start < len(starts) - 1:
        for end in range(min(start + _MOST_COMMAS_IN_A_NAME + 1, len(starts) - 1), start, -1):
            part = text.cut(starts[start], starts[end] - 1)
            read = read_item(part)
            # What follows a rating is not part of the name, so a longer try would swallow it.
            whole = read and not (
                read.rating and re.search("[,;]", part.text[read.rating.column - part.column :])
            )
            name = plain_name(read) if read and whole else ""
            if loose_name(name) in known or end == start + 1:
                if name:
                    yield part, known.get(loose_name(name), name)
                start = end
                break
