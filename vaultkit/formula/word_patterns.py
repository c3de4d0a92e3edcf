"""Patterns of words that a writer can edit.

A pattern must match the whole text, whatever its letter case and punctuation. `a/b` is either
word, `(a/b)` either or none, `...` any words or none, `_` any one word, and `@name` any entry of
a named list.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from vaultkit.formula.errors import FormulaError
from vaultkit.formula.limits import MAX_PATTERN_LENGTH, PATTERN_SECONDS
from vaultkit.formula.regexes import using

WordLists = tuple[tuple[str, str], ...]
"""Each list's name, and its entries with commas between."""


def _spaced(text: str) -> str:
    return "".join(f"{word} " for word in re.findall(r"[\w']+", text.casefold().replace("’", "'")))


def _alternative(word: str, lists: dict[str, str]) -> str:
    if word == "_":
        return r"\S+ "
    if not word.startswith("@"):
        return _spaced(word)
    if word[1:] not in lists:
        raise FormulaError(f'there is no list of words called "{word[1:]}"')
    return "|".join(filter(None, map(_spaced, lists[word[1:]].split(","))))


def _joined(separator: str, pieces: Iterable[str]) -> str:
    """Stops early, since a short pattern can name a long list many times."""
    kept, length = [], 0
    for piece in pieces:
        kept.append(piece)
        length += len(piece)
        if length > MAX_PATTERN_LENGTH:
            raise FormulaError("the word patterns are too long, with their lists written out")
    return separator.join(kept)


def _term(term: str, lists: dict[str, str]) -> str:
    if term in ("...", "…"):
        return r"(?:\S+ )*"
    choices = _joined("|", (_alternative(word, lists) for word in term.strip("()").split("/")))
    return f"(?:{choices})?" if term.startswith("(") else f"(?:{choices})"


@lru_cache(maxsize=64)
def as_regex(patterns: tuple[str, ...], lists: WordLists) -> str:
    named = dict(lists)
    return _joined("|", (_joined("", (_term(t, named) for t in p.split())) for p in patterns))


@lru_cache(maxsize=4096)
def matches(text: str, pattern: str) -> bool:
    words = _spaced(text)
    return bool(using(pattern, lambda each: each.fullmatch(words, timeout=PATTERN_SECONDS)))
