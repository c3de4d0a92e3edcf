"""Finds the names and aliases of notes in a text, as whole words."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from ahocorasick_rs import AhoCorasick

from vaultkit.syntax.facts import Note
from vaultkit.vault.resolver import note_name

_SHORTEST = 3
_JOINED_BEFORE = re.compile(r"(?<=[\w\\])|(?<=\w[-'’])")
_JOINED_AFTER = re.compile(r"[\w\u0300-\u036f]|-\w|['’](?!s\b)\w")
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")


def _searched(text: str) -> str:
    """Lower-cased without a change of length, so that offsets hold."""
    return text.replace("İ", "i").lower().replace("\xa0", " ").replace("’", "'").replace("ς", "σ")


class NameSearch:
    """A name beats an alias, and one that two notes share names neither."""

    def __init__(self, notes: Iterable[Note]) -> None:
        owners: dict[str, dict[bool, dict[str, str]]] = {}
        for note in notes:
            for place, name in enumerate((note_name(note.path), *note.aliases)):
                unspaced = len(name) > 1 and _UNSPACED.search(name)
                if unspaced or (len(name) >= _SHORTEST and any(map(str.isalpha, name))):
                    for form in {normalize("NFC", name), normalize("NFD", name)}:
                        ranks = owners.setdefault(_searched(form), {})
                        ranks.setdefault(place > 0, {}).setdefault(note.path, form)
        self._owners = [ranks[min(ranks)] for ranks in owners.values()]
        self._automaton = AhoCorasick(list(owners))

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, the end and the note's path. Of names that overlap, the first and longest."""
        matches = self._automaton.find_matches_as_indexes(_searched(text), overlapping=True)
        whole = [(start, -end, name) for name, start, end in matches if _is_whole(text, start, end)]
        done = 0
        for start, minus_end, number in sorted(whole):
            if start >= done:
                done, owners = -minus_end, self._owners[number]
                (path, name), *others = owners.items()
                if not others and _is_meant(text[start:done], name):
                    yield start, done, path


def _is_whole(text: str, start: int, end: int) -> bool:
    if _JOINED_AFTER.match(text, end) and not _UNSPACED.match(text, end - 1):
        return False
    return not _JOINED_BEFORE.match(text, start) or bool(_UNSPACED.match(text, start))


def _is_meant(typed: str, name: str) -> bool:
    """One word in lower case is an everyday word, as "will" is no mention of Will."""
    words = name.lower().removeprefix("the ").split()
    capitalised = name[0].upper() + name[1:]
    return len(words) > 1 or typed in (name, capitalised) or not typed.split()[-1].islower()
