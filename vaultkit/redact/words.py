"""The words that mark something as the GM's alone."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from vaultkit.config import SecretSettings

# The joins in `DMOnly`, `forGM` and `Act2Secrets`.
_JOIN = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)")
_WORD = re.compile(r"[^\W_]+")


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(text))} "


def _readings(text: str) -> tuple[str, str]:
    """As typed, and with joined words parted: `GameMaster` and `sEcReT` are both caught."""
    text = unicodedata.normalize("NFKC", text)
    return _spaced(text), _spaced(_JOIN.sub(" ", text))


def _pattern(phrase: str, exact_case: bool) -> str:
    words = " ?".join(map(re.escape, _readings(phrase)[1].split()))
    return words if exact_case else f"(?i:{words})"


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile(f"(?<= )(?:{'|'.join(filter(None, patterns)) or '(?!)'})(?= )")


@cache
def secret_word_finder(settings: SecretSettings) -> Callable[[str], str | None]:
    """A function that gives the secret word in a text, if it has one."""
    secret = _any_of([_pattern(w, w.isupper()) for w in settings.words if _WORD.search(w)])
    cleared = _any_of([_pattern(name, False) for name in settings.cleared if _WORD.search(name)])

    @lru_cache(maxsize=1 << 14)
    def find(text: str) -> str | None:
        matches = (secret.search(cleared.sub("-", reading)) for reading in _readings(text))
        return next((match[0] for match in matches if match), None)

    return find
