"""The words that mark something as the GM's alone."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, cached_property, lru_cache

from vaultkit.config import SecretSettings

# The joins in `DMOnly`, `forGM` and `Act2Secrets`.
_JOIN = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)")
_WORD = re.compile(r"[^\W_]+")
_UNSEEN = re.compile("[*\u00ad\u200b-\u200d\u2060\ufeff]")
_ORDINAL = re.compile(r"(?<![^\W_])\d++(?<=1)(?:<sup>)?ST(?![^\W_])")
_FILLERS = (
    "a an the for and only eye eyes note notes info information stuff content text section part "
    "block area zone s top below here from beyond this point players player begin start"
)


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(text))} "


def _undotted(text: str) -> str:
    return text.replace("G.M", "GM").replace("D.M", "DM")


def _readings(text: str) -> list[str]:
    """As typed, and with joined words parted: `GameMaster` and `sEcReT` are both caught."""
    text = _undotted(unicodedata.normalize("NFKC", text))
    text = _ORDINAL.sub(lambda ordinal: ordinal[0].lower(), text) if "ST" in text else text
    texts = dict.fromkeys([text, _UNSEEN.sub("", text)])
    return [_spaced(form) for each in texts for form in (each, _JOIN.sub(" ", each))]


def _pattern(phrase: str, exact_case: bool) -> str:
    words = " ?".join(map(re.escape, _readings(phrase)[1].split()))
    return words if exact_case else f"(?i:{words})"


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    longest_first = sorted(patterns, key=len, reverse=True)
    return re.compile(f"(?<= )(?:{'|'.join(longest_first) or '(?!)'})(?= )")


class SecretWords:
    def __init__(self, settings: SecretSettings) -> None:
        self._words = [w for w in (*settings.words, *settings.more_words) if _WORD.search(w)]
        # `GMOnly` can be parted by its letter case, but `GMONLY` and `dmnotes` cannot.
        joined = "(?i:s|only|notes?|info|secrets?)?"
        self._secret = _any_of([_pattern(w, w.isupper()) + joined for w in self._words])
        self._cleared = _any_of([_pattern(n, False) for n in settings.cleared if _WORD.search(n)])
        self.find = lru_cache(maxsize=1 << 14)(self._find)
        """Gives the secret word in a text, if it has one."""

    def _find(self, text: str) -> str | None:
        if not self.may_be_in(text):
            return None
        readings = (self._cleared.sub("-", reading) for reading in _readings(text))
        return next((match[0] for each in readings if (match := self._secret.search(each))), None)

    def is_mark(self, text: str) -> bool:
        """Whether a text says that something is secret and no more, as `GM's eyes only` does."""
        if len(text) > 200 or not self.find(text):
            return False
        rests = (self._secret.sub("", reading).lower().split() for reading in _readings(text))
        return any(all(w in _FILLERS.split() or w.isdigit() for w in rest) for rest in rests)

    def may_be_in(self, text: str) -> bool:
        """Quick on a whole note. When it says no, no part of the text has a secret word."""
        if not text.isascii():
            text = _UNSEEN.sub("", unicodedata.normalize("NFKC", text))
        text = _undotted(text.replace("*", ""))
        in_capitals, in_any_case = self._stems
        if any(stem in text for stem in in_capitals):
            return True
        text = text.casefold()
        return any(stem in text for stem in in_any_case)

    @cached_property
    def _stems(self) -> tuple[list[str], list[str]]:
        stems = {word: max(_readings(word)[1].split(), key=len) for word in self._words}
        return (
            [stem for word, stem in stems.items() if word.isupper()],
            [stem.casefold() for word, stem in stems.items() if not word.isupper()],
        )


secret_words = cache(SecretWords)


def secret_word_finder(settings: SecretSettings) -> Callable[[str], str | None]:
    """A function that gives the secret word in a text, if it has one."""
    return secret_words(settings).find
