"""The files whose names are nearly one that a link gives."""

from collections import defaultdict
from functools import cached_property
from weakref import WeakKeyDictionary

from vaultkit.vault.index import Vault
from vaultkit.vault.resolver import is_note
from vaultkit.vault.slips import is_slip, most_slips, numbers_in, words_in

_CROWD = 100


def stem_of(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name


class _Shelf:
    """Names of one length. One slip cannot spoil both ends of a name, so a crowded shelf is
    sorted by each end, and then again by the ends of what lies between `start` and `end`.
    """

    def __init__(self, start: int, end: int) -> None:
        self.names: list[str] = []
        self._start, self._end, self._size = start, end, (end - start) // 3

    def candidates(self, rest: str) -> set[str]:
        if len(self.names) <= _CROWD or not self._size:
            return set(self.names)
        size, (heads, tails) = self._size, self._by_ends
        ways = (heads.get(rest[:size]), rest[size:]), (tails.get(rest[-size:]), rest[:-size])
        return set().union(*(shelf.candidates(left) for shelf, left in ways if shelf))

    @cached_property
    def _by_ends(self) -> tuple[dict[str, "_Shelf"], dict[str, "_Shelf"]]:
        start, end, size = self._start, self._end, self._size
        heads: dict[str, _Shelf] = defaultdict(lambda: _Shelf(start + size, end))
        tails: dict[str, _Shelf] = defaultdict(lambda: _Shelf(start, end - size))
        for name in self.names:
            heads[name[start : start + size]].names.append(name)
            tails[name[end - size : end]].names.append(name)
        return heads, tails


class NearNames:
    """A name is compared only with those that have its numbers and nearly its length."""

    def __init__(self, files: list[str]) -> None:
        self._paths: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._shelves: dict[tuple[str, int], _Shelf] = {}
        self._words: set[str] = set()
        self._answers: dict[str, list[str]] = {}
        for path in sorted(files):
            words = words_in(stem_of(path))
            self._words.update(words)
            self._paths[numbers_in(words), "".join(words)].append(path)
        for numbers, letters in self._paths:
            if (key := (numbers, len(letters))) not in self._shelves:
                self._shelves[key] = _Shelf(0, len(letters))
            self._shelves[key].names.append(letters)

    def respaced(self, name: str) -> list[str]:
        """Those that differ only in spacing, punctuation, accents or extension."""
        words = words_in(name)
        return self._paths.get((numbers_in(words), "".join(words)), []) if words else []

    def misspelt(self, name: str) -> list[str]:
        """The nearest of those that `name` is a slip for."""
        if name not in self._answers:
            self._answers[name] = self.respaced(name) or self._nearest(words_in(name))
        return self._answers[name]

    def _nearest(self, words: list[str]) -> list[str]:
        numbers, letters = numbers_in(words), "".join(words)
        most = most_slips(len(letters))
        lengths = range(len(letters) - most, len(letters) + most + 1)
        shelves = filter(None, (self._shelves.get((numbers, length)) for length in lengths))
        others = [other for shelf in shelves for other in shelf.candidates(letters)]
        if not (most and others):
            return []
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        near = process.extract(letters, others, scorer=OSA.distance, score_cutoff=most, limit=None)
        for slips in range(1, most + 1):
            paths = (p for other, n, _ in near if n == slips for p in self._paths[numbers, other])
            if found := [p for p in paths if is_slip(words, words_in(stem_of(p)), self._words)]:
                return sorted(found)
        return []


_INDEXES: WeakKeyDictionary[Vault, dict[bool, NearNames]] = WeakKeyDictionary()


def near_names(vault: Vault, notes: bool) -> NearNames:
    """Of the notes, or of all other files."""
    files = vault.files()
    indexes = _INDEXES.setdefault(vault, {})
    if notes not in indexes:
        indexes[notes] = NearNames([path for path in files if is_note(path) == notes])
    return indexes[notes]
