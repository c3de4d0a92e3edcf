"""The names under which Dataview files fields, tags and links."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from vaultkit.syntax.facts import Note

LINK = r"!?\[\[[^\[\]]*\]\]"
_WHOLE_LINK = re.compile(LINK)
_BAR = re.compile(r"(?<!\\)\|")
_NOT_KEPT = re.compile(r"[^\w\u200d\u2600-\u27bf\ufe0f\U0001f000-\U0001faff-]")


class Destination(NamedTuple):
    """A link as it is typed."""

    target: str
    subpath: str = ""
    display: str | None = None
    embed: bool = False


def destination_of(typed: str) -> Destination:
    """From a wikilink with its brackets."""
    where, *words = _BAR.split(typed.removeprefix("!")[2:-2], 1)
    target, _, subpath = where.replace("\\|", "|").partition("#")
    return Destination(target.strip(), subpath, words[0] if words else None, typed[0] == "!")


def links_within(value: Any) -> Iterator[Destination]:
    """A link in a property counts at any depth, but only as the whole text."""
    if isinstance(value, str):
        if _WHOLE_LINK.fullmatch(value):
            yield destination_of(value)
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from links_within(item)


def links_from(note: Note) -> Iterator[Destination]:
    """Those in properties, then those in the text, then embeds."""
    yield from links_within(note.properties)
    for link in sorted(note.links, key=lambda link: link.embed):
        if link.place != "property":
            yield Destination(link.target, link.subpath, link.display, link.embed)


@lru_cache(maxsize=4096)
def clean_name(key: str) -> str:
    """`**Hit Points**` is also `hit-points`."""
    return _NOT_KEPT.sub("", re.sub(r"\s+", "-", key.lower()))


def with_clean_names(keys: Iterable[str]) -> set[str]:
    return {name for key in keys for name in (key, clean_name(key))}


def with_parents(tag: str) -> Iterator[str]:
    """`a/b` counts as `a` too."""
    while tag:
        yield tag
        tag = tag.rpartition("/")[0]


def tag_names(note: Note) -> set[str]:
    """In lower case, with their parents."""
    return {name for tag in note.tags for name in with_parents(tag.name.lower())}
