"""How the notes stand to one another: in folders, and by their links."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from vaultkit.site.article import Article
from vaultkit.vault.resolver import fold, folder_of, note_name

_NUMBER = re.compile(r"[0-9]+")
_FRONT_PAGES = ("index", "home", "homepage", "welcome", "start here", "readme")


def folders_above(path: str) -> list[str]:
    """From the outermost inward."""
    steps = path.split("/")
    return ["/".join(steps[:count]) for count in range(1, len(steps))]


@lru_cache(maxsize=1 << 17)
def _order(path: str) -> tuple[str, str]:
    return _NUMBER.sub(lambda number: number[0].zfill(12), fold(note_name(path))), path


def by_name(paths: Iterable[str]) -> list[str]:
    """Part 2 comes before Part 10."""
    return sorted(paths, key=_order)


@dataclass
class Folder:
    notes: list[str] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    total: int = 0
    """Notes at any depth."""


class Catalog:
    def __init__(self, articles: Mapping[str, Article]) -> None:
        self._articles = articles

    @cached_property
    def folders(self) -> dict[str, Folder]:
        """By path. The vault's root has an empty one."""
        folders = {"": Folder()}
        for path in by_name(self._articles):
            folders.setdefault(folder_of(path), Folder()).notes.append(path)
        for path, folder in list(folders.items()):
            for outer in {"", *folders_above(path), path}:
                folders.setdefault(outer, Folder()).total += len(folder.notes)
        for path in by_name(filter(None, folders)):
            folders[folder_of(path)].folders.append(path)
        return folders

    @cached_property
    def backlinks(self) -> dict[str, list[str]]:
        backlinks: dict[str, list[str]] = {}
        for source in by_name(self._articles):
            for target in self._articles[source].mentions:
                backlinks.setdefault(target, []).append(source)
        return backlinks

    @cached_property
    def front_note(self) -> str | None:
        names = {fold(note_name(path)): path for path in self.folders[""].notes}
        return next((names[name] for name in _FRONT_PAGES if name in names), None)
