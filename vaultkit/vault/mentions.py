"""How one sheet's link to another is found from the other end."""

from collections.abc import Iterable

from vaultkit.vault.resolver import name_key

HAS_KIND = "/kind/"
"""Every note with a kind mentions this, so that all can be found without reading the rest."""


def mention_key(field: str, target: str) -> str:
    return f"{field}/{name_key(target)}"


def index_mentions(mentions: Iterable[tuple[str, Iterable[str]]]) -> dict[str, list[str]]:
    """From each note's keys, the notes that have each key."""
    index: dict[str, list[str]] = {}
    for path, keys in mentions:
        for key in keys:
            index.setdefault(key, []).append(path)
    return index
