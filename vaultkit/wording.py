"""Comparing the names that people type, and small pieces of English."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_SEPARATORS = re.compile(r"[\s_-]+")


@lru_cache(maxsize=1 << 14)
def key_of(name: str) -> str:
    """A name without its letter case, spaces, hyphens and underscores."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", name).casefold())


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is likely a slip for."""
    from rapidfuzz import fuzz, process

    match = process.extractOne(
        name, sorted(known), scorer=fuzz.ratio, processor=key_of, score_cutoff=70
    )
    return match[0] if match else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A question to end a message with, or nothing."""
    match = closest(name, known)
    return f'; did you mean "{match}"?' if match else ""


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(parts: Iterable[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, or `a, b and c`."""
    words = list(parts)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"
