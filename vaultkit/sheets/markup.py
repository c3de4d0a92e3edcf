"""Seeing through emphasis and other marks. Marks become spaces, so every column stays true."""

import re
from functools import lru_cache

from vaultkit.patterns import lazy_regex
from vaultkit.wording import key_of

# Python counts accents and vowel signs that are written as characters of their own as no letters.
LETTER = (
    r"(?:[^\W\d_]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0981-\u0e4e\u3099\u309a])"
)
LONGEST_LINE = 20_000
"""Nothing is read from a longer line."""

_STRUCK = lazy_regex(r"~~.{1,500}?~~|<(s|del|strike)>[^<]{0,500}+</\1>", re.IGNORECASE)
_ASIDES = lazy_regex(r"\[\^[^\[\]\s]{1,50}+\]|(?<=\s)\^[A-Za-z0-9-]++\s*+$|^\s*+\[\D\](?=\s++[^(])")
_EMPHASIS = lazy_regex(
    r"\\?\*++|==|(?<![^\W_])_++|(?<!_)_++(?![^\W_])|</?[a-zA-Z][^<>]{0,200}+>|&(?:nb|em|en)sp;"
)
_MARKS = lazy_regex(
    r"^\s*+#{1,6}\s|(?<!\S)#(?!\d++\b)[^\s#]+|`(?=[\d●○•]++`)|(?<=[\d●○•])`|\\(?=[\[\]])"
    r"|[\u00a0\u200b\u200e\u200f\ufe0f†‡✓✔]"
    r"|\[\[(?:[^\[\]|]{0,300}+\|)?(?=[^\[\]]{1,60}+\]\])|\]\]"
)
_ANY_MARK = lazy_regex(r"[~<\[\]^*=_&#`\u00a0\u200b\u200e\u200f\ufe0f†‡✓✔]")
LINE_BREAK = lazy_regex(r"<br ?/?>|</li>", re.IGNORECASE)
_BRACKETED = lazy_regex(r"[(\[][^()\[\]]*+[)\]]")
_WORDS = lazy_regex(rf"(?:{LETTER}|\d)++(?:['’](?:{LETTER})++)?")


def blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def unstruck(text: str) -> str:
    """Without what is struck out, footnote marks, block ids and task boxes."""
    if "~~" in text or "</" in text:
        text = _STRUCK.sub(blank, text)
    return _ASIDES.sub(blank, text) if "[" in text or "^" in text else text


def unemphasised(text: str) -> str:
    return _EMPHASIS.sub(blank, text)


def with_breaks(text: str) -> str:
    """A `<br>` parts things as a semicolon does."""
    return LINE_BREAK.sub(lambda match: ";".ljust(len(match[0])), text) if "<" in text else text


def bare(text: str) -> str:
    """Only the words and numbers that a reader sees."""
    if not _ANY_MARK.search(text):
        return text
    return _MARKS.sub(blank, unemphasised(unstruck(with_breaks(text))))


def title_words(text: str) -> list[str]:
    """The words of a heading or cell, without emoji, punctuation or a remark in brackets."""
    return _WORDS.findall(_BRACKETED.sub(" ", bare(text))) if len(text) < 200 else []


@lru_cache(maxsize=4096)
def label_key(text: str) -> str:
    return key_of("".join(title_words(text)))
