"""Patterns of words that a writer can edit.

A pattern must match the whole text, whatever its letter case and punctuation. `a/b` is either
word, `(a/b)` either or none, `...` any words or none, `_` any one word, and `@name` any entry of
a named list.
"""

import re
from functools import lru_cache
from typing import Any

from vaultkit.formula.errors import FormulaError
from vaultkit.formula.limits import PATTERN_SECONDS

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


def _term(term: str, lists: dict[str, str]) -> str:
    if term in ("...", "…"):
        return r"(?:\S+ )*"
    choices = "|".join(_alternative(word, lists) for word in term.strip("()").split("/"))
    return f"(?:{choices}){'?' * term.startswith('(')}"


@lru_cache(maxsize=64)
def _compiled(patterns: tuple[str, ...], lists: WordLists) -> Any:
    import regex

    named = dict(lists)
    return regex.compile("|".join("".join(_term(t, named) for t in p.split()) for p in patterns))


@lru_cache(maxsize=4096)
def matches(text: str, patterns: tuple[str, ...], lists: WordLists) -> bool:
    try:
        return bool(_compiled(patterns, lists).fullmatch(_spaced(text), timeout=PATTERN_SECONDS))
    except TimeoutError:
        raise FormulaError("a word pattern takes too long to match") from None
