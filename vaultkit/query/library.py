"""The notes that a query can see."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, Protocol

from vaultkit.query.topics import Kind, Topics
from vaultkit.syntax.facts import Note
from vaultkit.vault.resolver import Resolver, is_note

TAG_PROPERTIES = ("tags", "tag")


class FileStat(NamedTuple):
    """Times are in seconds since 1970."""

    created: float
    modified: float
    size: int


class Library(Protocol):
    def paths(self) -> list[str]:
        """Sorted. Here and in `notes_on` there may be more than `note` gives."""

    def notes_on(self, kind: Kind, name: str) -> list[str]: ...

    def note(self, path: str) -> Note | None: ...

    def text(self, path: str) -> str: ...

    def resolve(self, target: str, source: str) -> str | None: ...

    def stat(self, path: str) -> FileStat | None: ...

    def shows(self, name: str) -> bool:
        """Whether any note has a property or an inline field of this name."""

    def shows_tag(self, tag: str) -> bool:
        """Or shows a tags property, since a tag that no note then has is truly unused."""


class GivenNotes:
    def __init__(
        self,
        notes: Mapping[str, Note],
        text_of: Callable[[str], str],
        attachments: Iterable[str],
        stats: Mapping[str, FileStat],
    ) -> None:
        self._notes, self._text_of, self._stats = notes, text_of, stats
        self._paths = sorted(filter(is_note, notes))
        self._resolver = Resolver({*notes, *attachments})
        self._topics = Topics(lambda: (notes[path] for path in self._paths))

    def paths(self) -> list[str]:
        return self._paths

    def notes_on(self, kind: Kind, name: str) -> list[str]:
        return self._topics.notes_on(kind, name)

    def note(self, path: str) -> Note | None:
        return self._notes.get(path) if is_note(path) else None

    def text(self, path: str) -> str:
        return self._text_of(path)

    def resolve(self, target: str, source: str) -> str | None:
        return next(iter(self._resolver.best_matches(target, source)), None)

    def stat(self, path: str) -> FileStat | None:
        stat = self._stats.get(path)
        return FileStat(*stat) if stat else None

    def shows(self, name: str) -> bool:
        return bool(self.notes_on("property", name) or self.notes_on("field", name))

    def shows_tag(self, tag: str) -> bool:
        properties = (self.notes_on("property", name) for name in TAG_PROPERTIES)
        return bool(self.notes_on("tag", tag)) or any(properties)
