"""Notes as Dataview sees them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from vaultkit.formula.values import Value, exact
from vaultkit.query.dates import Date, date_within
from vaultkit.query.errors import UnsupportedError
from vaultkit.query.library import FileStat, Library
from vaultkit.query.links import Link
from vaultkit.query.list_items import ListItem, list_items
from vaultkit.query.literals import FieldValues
from vaultkit.query.names import Destination, links_from, tag_names, with_parents
from vaultkit.query.records import Fields
from vaultkit.syntax.facts import Note
from vaultkit.vault.resolver import name_key, note_name

_TASK_HINT = re.compile(r"\s\[.\]")


class Pages:
    """Keeps what it has worked out, so it serves only while the notes stay as they are."""

    def __init__(self, library: Library, for_players: bool) -> None:
        self.library, self.for_players = library, for_players
        self.sorting = False
        """What may not be shown can still be sorted on, where it is the same for all."""
        self._pages: dict[str, Page | None] = {}
        self._shown: dict[str, bool] = {}
        self._linking: dict[str, list[str]] = {}

    def get(self, path: str) -> Page | None:
        if path not in self._pages:
            note = self.library.note(path)
            self._pages[path] = Page(self, note) if note else None
        return self._pages[path]

    def _among(self, paths: list[str]) -> Iterator[Page]:
        return filter(None, map(self.get, paths))

    def link(self, typed: Destination, source: str) -> Link:
        return Link(self, self.library.resolve(typed.target, source) or typed.target, *typed[1:])

    def linking(self, path: str) -> list[str]:
        if path not in self._linking:
            pages = self._among(self.library.notes_on("link", name_key(path)))
            self._linking[path] = [page.path for page in pages if page.links_to(path)]
        return self._linking[path]

    def shows(self, name: str) -> bool:
        if name not in self._shown:
            self._shown[name] = self.library.shows(name)
        return self._shown[name]

    def require(self, name: str) -> None:
        """For players, a name that no note shows may be hidden, and not only left out."""
        if self.for_players and name != "file" and not self.shows(name):
            raise UnsupportedError(f'it reads "{name}", which no published note shows')

    def require_tag(self, tag: str) -> None:
        if self.for_players and not self.library.shows_tag(tag.lower()):
            raise UnsupportedError(f"it reads the tag #{tag}, which no published note shows")


class Page(Fields):
    def __init__(self, pages: Pages, note: Note) -> None:
        self.pages, self.note = pages, note
        self.path: str = note.path

    def link_to(self, typed: Destination) -> Link:
        return self.pages.link(typed, self.path)

    @cached_property
    def link(self) -> Link:
        return Link(self.pages, self.path)

    @cached_property
    def fields(self) -> FieldValues:
        # Older releases of Obsidian kept a `position` of their own here, so Dataview skips it.
        properties = {k: v for k, v in self.note.properties.items() if k != "position"}
        return FieldValues(properties, ((f.key, f.value) for f in self.note.fields), self.link_to)

    @cached_property
    def file(self) -> File:
        return File(self)

    @cached_property
    def tag_names(self) -> set[str]:
        return tag_names(self.note)

    @cached_property
    def outlinks(self) -> list[Link]:
        return [self.link_to(typed) for typed in links_from(self.note)]

    @cached_property
    def _linked(self) -> set[str]:
        return {link.path for link in self.outlinks}

    def links_to(self, path: str) -> bool:
        return path in self._linked

    @cached_property
    def list_items(self) -> list[ListItem]:
        return list_items(self, self.pages.library.text(self.path))

    def member(self, name: str) -> Value:
        if name == "file":
            return self.file
        if name in self.fields:
            return self.fields[name]
        self.pages.require(name)
        return None


class Frontmatter(dict[str, Value]):
    """The properties as they are typed."""

    def __init__(self, page: Page) -> None:
        super().__init__(exact(page.note.properties))
        self.pages = page.pages

    def __missing__(self, name: str) -> None:
        self.pages.require(name)


class File(Fields):
    def __init__(self, page: Page) -> None:
        self._page = page
        self._parts: dict[str, Value] = {}

    def member(self, name: str) -> Value:
        if name in FROM_THE_DISK:
            return FROM_THE_DISK[name](self._stat(name))
        if name not in self._parts:
            self._parts[name] = FILE_PARTS[name](self._page) if name in FILE_PARTS else None
        return self._parts[name]

    def order_key(self) -> Any:
        return self._page.path

    def _stat(self, name: str) -> FileStat:
        pages = self._page.pages
        stat = None if pages.for_players else pages.library.stat(self._page.path)
        if stat is None and not pages.sorting:
            raise UnsupportedError(f"file.{name} is not published, and can only be sorted on")
        return stat or FileStat(0, 0, 0)


def _date(seconds: float) -> Date:
    return Date(datetime.fromtimestamp(seconds, UTC))


def _exact_tags(page: Page) -> list[str]:
    return list(dict.fromkeys(f"#{tag.name}" for tag in page.note.tags))


def _aliases(page: Page) -> list[str]:
    if not (page.note.aliases or page.pages.shows("alias")):
        page.pages.require("aliases")
    return list(dict.fromkeys(page.note.aliases))


def _day(page: Page) -> Date | None:
    for name in page.fields.typed:
        if name.lower() in ("date", "day"):
            value = page.fields[name]
            if isinstance(value, Date):
                return value
    return date_within(note_name(page.path))


def _tasks(page: Page) -> list[ListItem]:
    may_have_any = _TASK_HINT.search(page.pages.library.text(page.path))
    return [item for item in page.list_items if item.status is not None] if may_have_any else []


def _starred(_: Page) -> Value:
    raise UnsupportedError("file.starred is not supported")


FROM_THE_DISK: dict[str, Callable[[FileStat], Value]] = {
    "ctime": lambda stat: _date(stat.created),
    "cday": lambda stat: _date(stat.created).day(),
    "mtime": lambda stat: _date(stat.modified),
    "mday": lambda stat: _date(stat.modified).day(),
    "size": lambda stat: stat.size,
}
FILE_PARTS: dict[str, Callable[[Page], Value]] = {
    "name": lambda page: note_name(page.path),
    "path": lambda page: page.path,
    "folder": lambda page: page.path.rpartition("/")[0],
    "ext": lambda page: page.path.rpartition(".")[2],
    "link": lambda page: page.link,
    "etags": _exact_tags,
    "tags": lambda page: list(dict.fromkeys(t for e in _exact_tags(page) for t in with_parents(e))),
    "outlinks": lambda page: page.outlinks,
    "inlinks": lambda page: [Link(page.pages, path) for path in page.pages.linking(page.path)],
    "aliases": _aliases,
    "frontmatter": Frontmatter,
    "day": _day,
    "lists": lambda page: page.list_items,
    "tasks": _tasks,
    "starred": _starred,
}
