"""Where a link leads, by the steps that Obsidian takes."""

import posixpath
import unicodedata
from collections.abc import Iterable
from functools import cached_property


def fold(path: str) -> str:
    """The form in which paths are compared."""
    if not path.isascii():
        path = unicodedata.normalize("NFC", path).replace("\u00a0", " ")
    return path.lower()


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


def note_name(path: str) -> str:
    name = path.rpartition("/")[2]
    return name[:-3] if is_note(name) else name


class Resolver:
    def __init__(self, files: Iterable[str]) -> None:
        self.files = list(files)
        self._chosen: dict[tuple[str, str], list[str]] = {}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for path in sorted(self.files):
            index.setdefault(fold(path.rpartition("/")[2]), []).append(path)
        return index

    @cached_property
    def _by_path(self) -> dict[str, str]:
        return {fold(path): path for path in sorted(self.files, reverse=True)}

    def _with_extension(self, target: str) -> str:
        link = fold(target)
        name = link.rpartition("/")[2]
        return link if "." in name and name in self._by_name else f"{link}.md"

    def namesakes(self, target: str) -> list[str]:
        return self._by_name.get(self._with_extension(target).rpartition("/")[2], [])

    def best_matches(self, target: str, source: str) -> list[str]:
        """Several where Obsidian's own choice depends on the order in which it loaded them."""
        if not target:
            return [source]
        link = self._with_extension(target)
        candidates = self._by_name.get(link.rpartition("/")[2], [])
        if not candidates or ("/" not in link and len(candidates) == 1):
            return candidates
        question = (link, fold(source.rpartition("/")[0]))
        if question not in self._chosen:
            self._chosen[question] = self._choose(candidates, *question)
        return self._chosen[question]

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
        endings = [path for path in candidates if fold(path).endswith(link)]
        nearest = [path for path in endings if fold(path).startswith(folder)] or endings
        shortest = min(map(len, nearest), default=0)
        return [path for path in nearest if len(path) == shortest]
