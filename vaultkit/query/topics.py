"""Finds the notes with a tag, a link or a field, without going through them all each time.

A checked query rests on the keys of the topics that it asked for, so that it is checked again
only when a note that could enter it changes.
"""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal

from vaultkit.query.names import LINK, destination_of, links_within, tag_names, with_clean_names
from vaultkit.syntax.facts import Note
from vaultkit.vault.resolver import name_key

Kind = Literal["tag", "link", "property", "field"]
ANY_TEXT = "//"
"""The key of a result that rests on too many notes to list."""


def _linked_names(note: Note) -> set[str]:
    """Also those in inline fields, which count even where a link does not."""
    in_fields = (destination_of(link) for f in note.fields for link in re.findall(LINK, f.value))
    targets = {link.target for link in note.links}
    targets.update(link.target for link in (*links_within(note.properties), *in_fields))
    return {name_key(target or note.path) for target in targets}


_TOPICS: dict[Kind, Callable[[Note], set[str]]] = {
    "tag": tag_names,
    "link": _linked_names,
    "property": lambda note: with_clean_names(note.properties),
    "field": lambda note: with_clean_names(field.key for field in note.fields),
}


def topic_key(kind: Kind, name: str) -> str:
    return f"//{kind}/{name}"


def keys_touched_by(note: Note) -> set[str]:
    """For its new text. What rested on its old text had read the note, and so has its key."""
    keys = (topic_key(kind, name) for kind, names in _TOPICS.items() for name in names(note))
    return {ANY_TEXT, *keys}


class Topics:
    def __init__(self, notes: Callable[[], Iterable[Note]]) -> None:
        self._load = notes
        self._indexes: dict[Kind, dict[str, list[str]]] = {}

    @cached_property
    def _notes(self) -> list[Note]:
        return list(self._load())

    def notes_on(self, kind: Kind, name: str) -> list[str]:
        if kind not in self._indexes:
            index = self._indexes[kind] = {}
            for note in self._notes:
                for topic in _TOPICS[kind](note):
                    index.setdefault(topic, []).append(note.path)
        return self._indexes[kind].get(name, [])
