"""Seeing through emphasis and other marks. Marks become spaces, so every column stays true."""

import re

from vaultkit.wording import key_of

_STRUCK = re.compile(r"~~.{1,500}?~~|<(s|del|strike)>.{0,500}?</\1>", re.IGNORECASE)
_ASIDES = re.compile(r"\[\^[^\[\]\s]{1,50}\]|(?<=\s)\^[A-Za-z0-9-]+\s*$|^\s*\[.\](?=\s+[^\s(])")
_EMPHASIS = re.compile(
    r"\\?\*|==|(?<![^\W_])_++|(?<!_)_++(?![^\W_])|</?[a-zA-Z][^<>]{0,200}>|&nbsp;"
)
_MARKS = re.compile(
    r"^\s*#{1,6}\s|(?<!\S)#[^\s#]+|`(?=[0-9●]+`)|(?<=[0-9●])`|\\(?=[\[\]])|[\u00a0\u200b\ufe0f]"
    r"|\[\[(?:[^\[\]|]{0,300}\|)?(?=[^\[\]]{1,60}\]\])|\]\]"
)
_DECORATION = re.compile(r"^[\W_]+|(?:[(\[][^()\[\]]{0,40}[)\]]|[\W_]){1,60}$")
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def unstruck(text: str) -> str:
    """Without what is struck out, footnote marks, block ids and task boxes."""
    if "~~" in text or "</" in text:
        text = _STRUCK.sub(blank, text)
    return _ASIDES.sub(blank, text) if "[" in text or "^" in text else text


def unemphasised(text: str) -> str:
    return _EMPHASIS.sub(blank, text)


def bare(text: str) -> str:
    """Only the words and numbers that a reader sees."""
    if "<" in text:
        text = _LINE_BREAK.sub(lambda match: ";".ljust(len(match[0])), text)
    return _MARKS.sub(blank, unemphasised(unstruck(text)))


def label_key(text: str) -> str:
    """The name in a heading or cell, without emoji, a colon or a remark in brackets."""
    return key_of(_DECORATION.sub("", bare(text))) if len(text) < 200 else ""
