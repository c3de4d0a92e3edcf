"""The files whose names are nearly one that a link gives."""

from collections import defaultdict
from weakref import WeakKeyDictionary

from vaultkit.vault.index import Vault
from vaultkit.vault.resolver import is_note
from vaultkit.vault.slips import is_slip, most_slips, numbers_in, words_in


def stem_of(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name


class NearNames:
    """A name is compared only with those that have its numbers, and its start or its end."""

    def __init__(self, files: list[str]) -> None:
        self._paths: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._shelves: dict[tuple[str, str, int], list[str]] = defaultdict(list)
        self._words: set[str] = set()
        self._answers: dict[str, list[str]] = {}
        for path in sorted(files):
            words = words_in(stem_of(path))
            numbers, letters = numbers_in(words), "".join(words)
            self._words.update(words)
            if (numbers, letters) not in self._paths:
                for end in _ends(letters, len(letters)):
                    self._shelves[numbers, end, len(letters)].append(letters)
            self._paths[numbers, letters].append(path)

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
        keys = ((numbers, end, length) for length in lengths for end in _ends(letters, length))
        shelves = [self._shelves[key] for key in keys if key in self._shelves]
        if not (most and shelves):
            return []
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        near = {
            match[:2]
            for shelf in shelves
            for match in process.extract(letters, shelf, scorer=OSA.distance, score_cutoff=most)
        }
        for slips in range(1, most + 1):
            paths = (p for other, n in near if n == slips for p in self._paths[numbers, other])
            if found := [p for p in paths if is_slip(words, words_in(stem_of(p)), self._words)]:
                return sorted(found)
        return []


def _ends(letters: str, length: int) -> tuple[str, str]:
    """One slip in a name of that length cannot spoil both."""
    size = max(1, length // 3)
    return f"{letters[:size]}-", f"-{letters[-size:]}"


_INDEXES: WeakKeyDictionary[Vault, dict[bool, NearNames]] = WeakKeyDictionary()


def near_names(vault: Vault, notes: bool) -> NearNames:
    """Of the notes, or of all other files."""
    files = vault.files()
    indexes = _INDEXES.setdefault(vault, {})
    if notes not in indexes:
        indexes[notes] = NearNames([path for path in files if is_note(path) == notes])
    return indexes[notes]
