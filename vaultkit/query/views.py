"""A vault as the checks' queries see it: whole, or as it would be published.

Every question goes through the `Vault`, which records what a finding rests on.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from vaultkit.config import Settings
from vaultkit.query.library import FileStat
from vaultkit.query.names import with_clean_names
from vaultkit.query.topics import ANY_TEXT, Kind, Topics, topic_key
from vaultkit.redact.properties import with_shown_properties
from vaultkit.source import Span
from vaultkit.syntax.facts import Note
from vaultkit.vault.index import ANY_NAME, Vault
from vaultkit.vault.resolver import Resolver, is_note

_MOST_NOTES_LISTED = 1_000


class WholeVault:
    """Keeps nothing that it would have to record again, so many notes' checks can share it."""

    def __init__(self, vault: Vault) -> None:
        self.vault = vault
        self._topics = Topics(self._all_notes)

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
            read = {key for key in asked if key.startswith("/") and is_note(key)}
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
        return bool(self.notes_on("property", name) or self.notes_on("field", name))

    def first_on(self, kind: Kind, name: str, fits: Callable[[str, str], bool]) -> str | None:
        """One that fits settles it, and later ones can change without touching the answer."""
        for path in self._topics.notes_on(kind, name):
            if fits(path, name):
                return path
        self.vault.questions.add(topic_key(kind, name))
        return None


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


class PublishedNotes:
    """With the properties that `shows` lets through.

    Hidden text is left in, since cutting it from every row would cost as much as building the
    site. It is looked for only where it decides whether a query is answered.
    """

    def __init__(self, publication: Publication, shows: Callable[[str, Any], bool]) -> None:
        self._publication, self._shows = publication, shows
        self.seen: list[Note] = []
        """Those that were asked for, with all their properties."""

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
        whole = self._publication.whole
        if self._shows(name, None) and whole.first_on("property", name, self._has):
            return True
        return whole.first_on("field", name, self._has_in_public) is not None

    def _has(self, path: str, name: str) -> bool:
        note = self.note(path)
        return note is not None and name in with_clean_names(note.properties)

    def _has_in_public(self, path: str, name: str) -> bool:
        note = self._publication.note(path)
        if note is None:
            return False
        is_hidden = self._publication.hidden_places(path)
        return name in with_clean_names(f.key for f in note.fields if not is_hidden(f.span))
