"""The vault as the pure layers see it. Every question asked of it is recorded.

A result is kept with the keys of the questions that it asked, and is worked out again only when a
change touches one of them.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol

from vaultkit.syntax.facts import Note
from vaultkit.syntax.tree import Document
from vaultkit.vault.resolver import Resolver, name_key

ANY_NAME = "*"
"""The key of questions about all file names and aliases at once."""


def content_key(path: str) -> str:
    return f"/{path}"


class Store(Protocol):
    """Hands over notes when they are needed, so that a small change reads little."""

    def note(self, path: str) -> Note: ...

    def text(self, path: str) -> str:
        """The note's normalized text; empty if it cannot be read."""


class Vault:
    def __init__(
        self, resolver: Resolver, store: Store, aliased: Callable[[str], list[str]]
    ) -> None:
        self._resolver = resolver
        self._store = store
        self._aliased = aliased
        self._asked: set[str] = set()

    @contextmanager
    def recording(self) -> Iterator[set[str]]:
        """Collects the keys of the questions asked meanwhile."""
        outer = self._asked
        self._asked = asked = set()
        try:
            yield asked
        finally:
            outer |= asked
            self._asked = outer

    def record(self, keys: Iterable[str]) -> None:
        """For a memo, which must repeat the keys of the questions that it saves asking."""
        self._asked.update(keys)

    def note(self, path: str) -> Note:
        self._asked.add(content_key(path))
        return self._store.note(path)

    def text(self, path: str) -> str:
        self._asked.add(content_key(path))
        return self._store.text(path)

    def document(self, path: str) -> Document:
        from vaultkit.syntax.document import parse_document

        return parse_document(self.text(path))

    def resolve(self, target: str, source: str) -> str | None:
        """The file that a link in `source` leads to."""
        self._asked.add(name_key(target))
        return self._resolver.resolve(target, source)

    def namesakes(self, target: str) -> list[str]:
        """Every file with the name that ends `target`, in whatever folder."""
        self._asked.add(name_key(target))
        return self._resolver.namesakes(target)

    def aliased(self, name: str) -> list[str]:
        """The notes that have `name` among their aliases."""
        self._asked.add(name_key(name))
        return self._aliased(name_key(name))

    def files(self) -> list[str]:
        self._asked.add(ANY_NAME)
        return self._resolver.files
