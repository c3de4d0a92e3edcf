"""Where a link leads, by the steps that Obsidian takes."""

import posixpath
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property, lru_cache


def fold(path: str) -> str:
    """The form in which paths are compared."""
    if not path.isascii():
        path = composed(path).replace("\u00a0", " ")
    return path.lower()


@lru_cache(maxsize=1 << 16)
def composed(text: str) -> str:
    """With its accents as Obsidian has them, however a disk spells them."""
    return unicodedata.normalize("NFC", text)


def name_key(path: str) -> str:
    """The same for a file and for every link that could lead to it."""
    return fold(path.rpartition("/")[2]).removesuffix(".md")


def is_note(path: str) -> bool:
    return path[-3:].lower() == ".md"


def is_canvas(path: str) -> bool:
    return path[-7:].lower() == ".canvas"


def is_read(path: str) -> bool:
    """Whether a file's text matters, and not only its name."""
    return is_note(path) or is_canvas(path)


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def note_name(path: str) -> str:
    name = composed(path.rpartition("/")[2])
    return name[:-3] if is_note(name) else name


class Resolver:
    def __init__(self, files: Iterable[str]) -> None:
        self.files = list(files)
        self._chosen: dict[tuple[str, str], list[str]] = {}
        self._links: dict[str, tuple[str, list[str]]] = {}
        self._endings: dict[str, list[str]] = {}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for path in sorted(self.files):
            index.setdefault(fold(path.rpartition("/")[2]), []).append(path)
        return index

    @cached_property
    def _by_path(self) -> dict[str, str]:
        return {fold(path): path for path in sorted(self.files, reverse=True)}

    def _look_up(self, target: str) -> tuple[str, list[str]]:
        """The link with its extension, and the files of that name."""
        link = fold(target)
        name = link.rpartition("/")[2]
        if "." not in name or name not in self._by_name:
            link, name = f"{link}.md", f"{name}.md"
        found = self._links[target] = link, self._by_name.get(name, [])
        return found

    def namesakes(self, target: str) -> list[str]:
        return (self._links.get(target) or self._look_up(target))[1]

    def best_matches(self, target: str, source: str) -> list[str]:
        """Several where Obsidian's own choice depends on the order in which it loaded them."""
        if not target:
            return [source]
        link, candidates = self._links.get(target) or self._look_up(target)
        if not candidates or ("/" not in link and len(candidates) == 1):
            return candidates
        return self._choice(candidates, link, fold(source.rpartition("/")[0]))

    def _choice(self, candidates: list[str], link: str, folder: str) -> list[str]:
        if (link, folder) not in self._chosen:
            self._chosen[link, folder] = self._choose(candidates, link, folder)
        return self._chosen[link, folder]

    def _choose(self, candidates: list[str], link: str, folder: str) -> list[str]:
        rooted = link.startswith("/")
        if link.startswith(("./", "../")):
            link = posixpath.normpath(f"/{folder}/{link}".replace("//", "/"))
        link = link.lstrip("/")
        if link in self._by_path:
            return [self._by_path[link]]
        if rooted:
            return []
        # Both tests are on plain strings, not on whole folder names, as in Obsidian.
        if link not in self._endings:
            ending = (path for path in candidates if fold(path).endswith(link))
            self._endings[link] = sorted(ending, key=fold)
        endings = self._endings[link]
        start, end = (bisect_left(endings, s, key=fold) for s in (folder, f"{folder}\U0010ffff"))
        if start == end and folder:
            return self._choice(candidates, link, "")
        shortest = min(map(len, endings[start:end]), default=0)
        return sorted(path for path in endings[start:end] if len(path) == shortest)
