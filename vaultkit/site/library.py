"""All that a page may ask about. It holds the redacted vault and nothing else."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from vaultkit.redact.redacted import RedactedVault
from vaultkit.site.extras import Extras
from vaultkit.site.media import media_kind
from vaultkit.syntax.facts import Note
from vaultkit.vault.index import Vault
from vaultkit.vault.resolver import Resolver, fold

if TYPE_CHECKING:
    from vaultkit.query.index import QueryIndex

_MOST_TAGS = 1000
EVERYTHING = "//"
"""The key that an answer to a query rests on."""


def tag_key(tag: str) -> str:
    return f"//#{tag}"


def tags_of(note: Note) -> list[str]:
    """Those that get a page, in lower case."""
    return list(dict.fromkeys([fold(tag.name) for tag in note.tags]))[:_MOST_TAGS]


class Library:
    """Questions go through `vault`, which records them, so that a change redoes only its share."""

    def __init__(self, redacted: RedactedVault, extras: Extras | None = None) -> None:
        if not isinstance(redacted, RedactedVault):
            raise TypeError("a site is built from a redacted vault alone")
        self.redacted = redacted
        self.extras = extras or Extras()
        self.attachments = sorted(filter(media_kind, redacted.attachments))
        self.vault = Vault(Resolver([*redacted.notes, *self.attachments]), self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Library, (self.redacted, self.extras)

    def note(self, path: str) -> Note:
        return self.redacted.notes[path].facts

    def text(self, path: str) -> str:
        return self.redacted.notes[path].text

    def aliases(self) -> Mapping[str, tuple[str, ...]]:
        return {path: note.facts.aliases for path, note in self.redacted.notes.items()}

    @cached_property
    def tagged(self) -> dict[str, set[str]]:
        """The notes with each tag, in lower case. `a/b` counts as `a` too."""
        tagged: dict[str, set[str]] = {}
        for path, note in self.redacted.notes.items():
            for name in tags_of(note.facts):
                for _ in range(10):
                    if name:
                        tagged.setdefault(name, set()).add(path)
                        name = name.rpartition("/")[0]
        return tagged

    def has_tag(self, tag: str) -> bool:
        self.vault.questions.add(tag_key(tag))
        return tag in self.tagged

    def queries(self) -> QueryIndex:
        self.vault.questions.add(EVERYTHING)
        return self._queries

    @cached_property
    def _queries(self) -> QueryIndex:
        from vaultkit.query.index import QueryIndex

        notes = {path: note.facts for path, note in self.redacted.notes.items()}
        return QueryIndex(notes, self.text, self.attachments, not self.redacted.for_gm)
