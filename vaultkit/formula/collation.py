"""The order of a dictionary, close to that in which Obsidian sorts text."""

import unicodedata

_SIGNS = "\t\n _-–—,;:!?.…'‘’\"“”()[]{}@*/\\&#%`^+<=>|~"
_ASCII_ORDER = {ord(sign): rank for rank, sign in enumerate(_SIGNS)} | {ord("$"): len(_SIGNS) + 1}
_OTHER_SIGN = chr(len(_SIGNS))
_UNDECOMPOSED = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "ł": "l"})


def collation_key(text: str) -> tuple[str, str, str]:
    """Signs, then digits, then letters. Accents and letter case only break ties."""
    if text.isascii():
        folded = text.lower()
        return folded.translate(_ASCII_ORDER), folded, text.swapcase()
    text = unicodedata.normalize("NFD", text)
    folded = text.casefold()
    weights = {ord(character): _weight(character) for character in set(folded)}
    return folded.translate(weights), folded, text.swapcase()


def _weight(character: str) -> str:
    if character.isascii() or character in _SIGNS:
        return character.translate(_ASCII_ORDER)
    if unicodedata.combining(character):
        return ""
    return character.translate(_UNDECOMPOSED) if character.isalnum() else _OTHER_SIGN + character
