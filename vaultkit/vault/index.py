"""The vault as the pure layers see it. Every question asked of it is recorded.

A result is kept with the keys of the questions that it asked, and is worked out again only when a
change touches one of them.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Protocol, TypeVar, cast

from vaultkit.source import normalize
from vaultkit.syntax.facts import Note
from vaultkit.syntax.tree import Document
from vaultkit.vault.anchors import Anchors
from vaultkit.vault.recorder import Recorder
from vaultkit.vault.resolver import Resolver, is_read, name_key

T = TypeVar("T")
ANY_NAME = "/"
"""The key of questions about all file names and aliases at once."""


def content_key(path: str) -> str:
    return f"/{path}"


class Store(Protocol):
    """Hands over notes when they are needed, so that a small change reads little."""

    def note(self, path: str) -> Note: ...

    def text(self, path: str) -> str:
        """The note's normalized text; empty if it cannot be read."""

    def aliases(self) -> Mapping[str, tuple[str, ...]]:
        """By the path of each note that has any."""


class Vault:
    def __init__(self, resolver: Resolver, store: Store) -> None:
        self.questions: Recorder[str] = Recorder()
        self._resolver = resolver
        self._store = store
        self._last_parsed: tuple[str, Document] | None = None
        self._known: dict[tuple[object, str], object] = {}

    def note(self, path: str) -> Note:
        self.questions.add(content_key(path))
        return self._store.note(path)

    def text(self, path: str) -> str:
        self.questions.add(content_key(path))
        return self._store.text(path)

    def document(self, path: str) -> Document:
        from vaultkit.syntax.document import parse_document

        text = self.text(path)
        if self._last_parsed is None or self._last_parsed[0] != text:
            self._last_parsed = text, parse_document(text)
        return self._last_parsed[1]

    def head(self, path: str) -> Document:
        """The document without its body, which is most of the work."""
        from vaultkit.syntax.faults import Faults
        from vaultkit.syntax.frontmatter import read_frontmatter

        return Document(read_frontmatter(self.text(path), Faults(path))[0], ())

    def about(self, path: str, work: Callable[..., T], *more: object) -> T:
        """`work(note, *more)`, done once for each note. `more` must be the same all run long."""
        note = self.note(path)
        if (work, path) not in self._known:
            self._known[work, path] = work(note, *more)
        return cast(T, self._known[work, path])

    def anchors(self, path: str) -> Anchors:
        return self.about(path, Anchors)

    def resolve(self, target: str, source: str) -> str | None:
        """The file that a link in `source` leads to."""
        best = self.best_matches(target, source)
        return best[0] if best else None

    def best_matches(self, target: str, source: str) -> list[str]:
        self.questions.add(name_key(target))
        return self._resolver.best_matches(target, source)

    def namesakes(self, target: str) -> list[str]:
        """Every file with the name that ends `target`, in whatever folder."""
        self.questions.add(name_key(target))
        return self._resolver.namesakes(target)

    def aliased(self, name: str) -> list[str]:
        """The notes that have `name` among their aliases."""
        self.questions.add(name_key(name))
        return [] if "/" in name else self._by_alias.get(name_key(name), [])

    @cached_property
    def _by_alias(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for path, aliases in sorted(self._store.aliases().items()):
            for key in {name_key(alias) for alias in aliases if "/" not in alias}:
                index.setdefault(key, []).append(path)
        return index

    def files(self) -> list[str]:
        self.questions.add(ANY_NAME)
        return self._resolver.files


class TextStore:
    """A vault that exists only as texts, such as an example's."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        from vaultkit.syntax.note import read_note

        self._texts = {path: normalize(text) for path, text in texts.items()}
        self._notes = {p: read_note(p, text) for p, text in self._texts.items() if is_read(p)}

    def note(self, path: str) -> Note:
        return self._notes.get(path) or Note(path)

    def text(self, path: str) -> str:
        return self._texts.get(path, "")

    def aliases(self) -> Mapping[str, tuple[str, ...]]:
        return {path: note.aliases for path, note in self._notes.items()}


def vault_of_texts(texts: Mapping[str, str]) -> Vault:
    return Vault(Resolver(texts), TextStore(texts))
