"""Tells a slip of the fingers from another name that only looks alike."""

import re
import unicodedata
from collections.abc import Container
from functools import cache

import msgspec

from vaultkit.vault.resolver import fold

_ACCENT = re.compile("[\u0300-\u036f]")
_QUOTES = re.compile("['‘’\"“”]")
_GAP = re.compile(r"[\s_.,:;!()–—-]+")
_NUMBER = re.compile(r"0*(\d+)")
_NUMERAL = re.compile(r"(?=.)c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_VOWELS = frozenset("aeiouy")
_BRITISH = re.compile(r"(?<=\w\w\wo)u(?=r)")
_SMALL_WORDS = frozenset(("the", "of", "and", "to", "in", "on", "at", "for", "an", "a"))
_EVERYDAY = 1000
"""A count in the word list that few personal names reach."""


def words_in(name: str) -> list[str]:
    """Without letter case, accents, punctuation and leading zeros."""
    name = fold(name)
    if not name.isascii():
        name = _ACCENT.sub("", unicodedata.normalize("NFD", name))
    return _GAP.sub(" ", _NUMBER.sub(r" \1 ", _QUOTES.sub("", name))).split()


def numbers_in(words: list[str]) -> str:
    return " ".join(filter(str.isdecimal, words))


def most_slips(letters: int) -> int:
    return 0 if letters < 3 else 1 if letters < 10 else 2


def is_slip(typed: list[str], meant: list[str], known: Container[str]) -> bool:
    """For two names that are a letter or two apart. `known` has the words of the vault's names."""
    if len(typed) != len(meant):
        # A space was lost or struck by mistake, perhaps with a letter.
        strange = [word for word in typed if word not in meant]
        lone = [word for word in meant if word not in typed]
        return bool(strange and lone) and not all(len(w) > 1 and _is_word(w) for w in strange)
    pairs = [(word, right) for word, right in zip(typed, meant, strict=True) if word != right]
    if len(pairs) == 2 and sorted("".join(typed)) == sorted("".join(meant)):
        return True
    return all(_is_misspelt(word, right, len(typed) > 1, known) for word, right in pairs)


def _is_misspelt(word: str, right: str, in_company: bool, known: Container[str]) -> bool:
    from rapidfuzz.distance import OSA

    if (
        len(right) < 2
        or not right.isalpha()
        or (_NUMERAL.fullmatch(word) and _NUMERAL.fullmatch(right))
    ):
        return False
    slips = OSA.distance(word, right)
    if slips > (2 if len(right) >= 9 else 1) or not _in_alphabet(right):
        return False
    if _american(word) == _american(right):
        return True
    is_plural = word == right + ("es" if right[-1] == "s" else "s")
    if word in known or is_plural or _is_word(word):
        # Nearly any two letters are some word, so "Th Mill" is judged by the word that it was.
        return in_company and right in _SMALL_WORDS and word not in _SMALL_WORDS
    if sorted(word) == sorted(right) or _undoubled(word) == _undoubled(right):
        return True
    if _frequency(right) >= _EVERYDAY:
        return len(right) > 4 or not _swaps_vowels(word, right)
    return not _makes_another_name(word, right)


def _makes_another_name(word: str, right: str) -> bool:
    """Mira and Mara, Aldric and Eldric, Julian and Juliana."""
    if word == right[1:] and len(right) > 4:
        return False
    if len(right) <= 4 or word[0] != right[0]:
        # Names that rhyme keep their vowels and consonants in the same places.
        sounds = [[letter in _VOWELS for letter in each] for each in (word, right)]
        return len(right) < 8 and (len(word) != len(right) or sounds[0] == sounds[1])
    if word.rstrip("aeiouy") == right.rstrip("aeiouy"):
        return len(word) >= len(right)
    return len(right) < 7 and _swaps_vowels(word, right)


def _swaps_vowels(word: str, right: str) -> bool:
    pairs = zip(word, right, strict=False)
    return len(word) == len(right) and all(a == b or {a, b} <= _VOWELS for a, b in pairs)


def _in_alphabet(word: str) -> bool:
    """In Chinese, Japanese or Korean, one other character makes another word."""
    return max(word) < "\u1100" or "\u1e00" <= max(word) < "\u2000"


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)


def _american(word: str) -> str:
    return _BRITISH.sub("", word)


def _is_word(word: str) -> bool:
    return _frequency(word) > 0


def _frequency(word: str) -> int:
    english = _english()
    return english.get(word) or english.get(_american(word), 0)


@cache
def _english() -> dict[str, int]:
    """Only the library's list is needed, and making a `SpellChecker` takes four times as long."""
    import gzip
    import pkgutil

    packed = pkgutil.get_data("spellchecker", "resources/en.json.gz") or b""
    return msgspec.json.decode(gzip.decompress(packed), type=dict[str, int])
