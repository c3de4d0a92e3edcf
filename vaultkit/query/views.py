"""A vault as the checks' queries see it: whole, or as it would be published.

Every question goes through the `Vault`, which records what a finding rests on.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from vaultkit.config import Settings
from vaultkit.query.library import TAG_PROPERTIES, FileStat
from vaultkit.query.names import tag_names, with_clean_names
from vaultkit.query.topics import ANY_TEXT, Kind, Topics, topic_key
from vaultkit.redact.properties import with_shown_properties
from vaultkit.source import Span
from vaultkit.syntax.facts import Note
from vaultkit.vault.index import ANY_NAME, Vault, content_key
from vaultkit.vault.resolver import Resolver, is_note

_MOST_NOTES_LISTED = 1_000


class WholeVault:
    """Many notes' checks can share it: what it keeps, it records again for each."""

    def __init__(self, vault: Vault) -> None:
        self.vault = vault
        self._topics = Topics(self._all_notes)
        self._searches: dict[tuple[Kind, str], tuple[bool, set[str]]] = {}

    @cached_property
    def _paths(self) -> dict[str, None]:
        with self.vault.questions as asked:
            paths = dict.fromkeys(sorted(filter(is_note, self.vault.files())))
            asked.clear()
        return paths

    @cached_property
    def _sorted(self) -> list[str]:
        return list(self._paths)

    def _all_notes(self) -> list[Note]:
        with self.vault.questions as asked:
            notes = [self.vault.note(path) for path in self._paths]
            asked.clear()
        return notes

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Keeps the cache small: what has read much of the vault rests on all of it."""
        with self.vault.questions as asked:
            yield
            read = _of_notes(asked)
            if len(read) > _MOST_NOTES_LISTED:
                asked -= read
                asked |= {ANY_TEXT, ANY_NAME}

    def paths(self) -> list[str]:
        self.vault.questions.add(ANY_NAME)
        return self._sorted

    def notes_on(self, kind: Kind, name: str) -> list[str]:
        self.vault.questions.add(topic_key(kind, name))
        return self._topics.notes_on(kind, name)

    def note(self, path: str) -> Note | None:
        if path in self._paths:
            return self.vault.note(path)
        self.vault.namesakes(path)
        return None

    def text(self, path: str) -> str:
        return self.vault.text(path)

    def resolve(self, target: str, source: str) -> str | None:
        return self.vault.resolve(target, source)

    def stat(self, path: str) -> FileStat:
        """Whether a query can be answered does not depend on these."""
        return FileStat(0, 0, 0)

    def shows(self, name: str) -> bool:
        """Nothing is hidden here."""
        return True

    def shows_tag(self, tag: str) -> bool:
        return True

    def any_on(self, kind: Kind, name: str, fits: Callable[[str, str], bool]) -> bool:
        """Rests on the first note that fits, or else on the topic. `fits` is the same each time."""
        if (kind, name) not in self._searches:
            with self.vault.questions as asked:
                first = next((p for p in self._topics.notes_on(kind, name) if fits(p, name)), None)
                asked -= _of_notes(asked)
                asked.add(content_key(first) if first else topic_key(kind, name))
            self._searches[kind, name] = first is not None, asked
        found, asked = self._searches[kind, name]
        self.vault.questions.repeat(asked)
        return found


def _of_notes(keys: set[str]) -> set[str]:
    return {key for key in keys if key.startswith("/") and key[1:2] != "/" and is_note(key)}


class Publication:
    """Which notes players get, and their facts with one or another choice of properties."""

    def __init__(
        self,
        whole: WholeVault,
        settings: Settings,
        is_published: Callable[[Note], bool],
        hidden_places: Callable[[str], Callable[[Span], bool]],
    ) -> None:
        self.whole, self.settings, self.hidden_places = whole, settings, hidden_places
        self._is_published = is_published
        self._published: dict[str, bool] = {}
        self._facts: dict[tuple[str, tuple[str, ...]], Note] = {}

    def note(self, path: str) -> Note | None:
        note = self.whole.note(path)
        if note and path not in self._published:
            self._published[path] = self._is_published(note)
        return note if note and self._published[path] else None

    def with_only(self, note: Note, names: tuple[str, ...]) -> Note:
        if (note.path, names) not in self._facts:
            shown = with_shown_properties(note, names, self.settings)
            links = tuple(link for link in shown.links if link.place != "comment")
            self._facts[note.path, names] = replace(shown, links=links)
        return self._facts[note.path, names]

    def has_property(self, name: str) -> bool:
        """One that would be shown if it were listed."""

        def fits(path: str, name: str) -> bool:
            note = self.note(path)
            shown = self.with_only(note, tuple(note.properties)).properties if note else ()
            return name in with_clean_names(shown)

        return self.whole.any_on("property", name, fits)

    def has_field(self, name: str) -> bool:
        """In public text."""

        def fits(path: str, name: str) -> bool:
            note = self.note(path)
            public = (
                (f for f in note.fields if not self.hidden_places(path)(f.span)) if note else ()
            )
            return name in with_clean_names(field.key for field in public)

        return self.whole.any_on("field", name, fits)

    def has_tag(self, tag: str) -> bool:
        """Outside the frontmatter."""

        def fits(path: str, tag: str) -> bool:
            note = self.note(path)
            return note is not None and tag in tag_names(self.with_only(note, ()))

        return self.whole.any_on("tag", tag, fits)


class PublishedNotes:
    """With the properties that `shows` lets through.

    Hidden text is left in, since cutting it from every row would cost as much as building the
    site. It is looked for only where it decides whether a query is answered.
    """

    def __init__(self, publication: Publication, shows: Callable[[str, Any], bool]) -> None:
        self._publication, self._shows = publication, shows
        self.seen: list[Note] = []
        """Those that were asked for, with all their properties."""
        self.names_asked: set[str] = set()
        """The properties that were looked for in the whole vault, and let through."""

    def paths(self) -> list[str]:
        return self._publication.whole.paths()

    def notes_on(self, kind: Kind, name: str) -> list[str]:
        return self._publication.whole.notes_on(kind, name)

    def text(self, path: str) -> str:
        return self._publication.whole.text(path)

    def note(self, path: str) -> Note | None:
        note = self._publication.note(path)
        if note is None:
            return None
        self.seen.append(note)
        names = tuple(key for key, value in note.properties.items() if self._shows(key, value))
        return self._publication.with_only(note, names)

    def resolve(self, target: str, source: str) -> str | None:
        best = self._publication.whole.resolve(target, source)
        if best is None or self._is_there(best):
            return best
        others = filter(self._is_there, self._publication.whole.vault.namesakes(target))
        return next(iter(Resolver(others).best_matches(target, source)), None)

    def _is_there(self, path: str) -> bool:
        return not is_note(path) or self._publication.note(path) is not None

    def stat(self, path: str) -> None:
        return None

    def shows(self, name: str) -> bool:
        return self._shows_property(name) or self._publication.has_field(name)

    def shows_tag(self, tag: str) -> bool:
        return any(map(self._shows_property, TAG_PROPERTIES)) or self._publication.has_tag(tag)

    def _shows_property(self, name: str) -> bool:
        if not self._shows(name, None):
            return False
        self.names_asked.add(name)
        return self._publication.has_property(name)
