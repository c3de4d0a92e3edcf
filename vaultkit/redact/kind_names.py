"""The kind that a type, a tag or a folder's name speaks of, as `NPCs of Kell` does."""

import re

from vaultkit.rulebook.rules import Rules
from vaultkit.wording import key_of

_LONGEST_NAME = 255
_POSSESSIVE = re.compile(r"['’`](?=s\b)", re.IGNORECASE)
_JOIN = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_WORD = re.compile(r"[^\W\d_]++")
_PHRASE_END = re.compile(r"[()\[\],&+:–—]|\s-|\s(?:of|in|at|from|by|and|or)\s", re.IGNORECASE)
_OTHERS_TOO = re.compile(r"[&+]|\b(?:non|of|and|or|vs)\b", re.IGNORECASE)


def kind_named(rules: Rules, name: str) -> str | None:
    """A player's kind shows stats, so it counts only as the last word and with no rival."""
    name = _POSSESSIVE.sub("", name[-_LONGEST_NAME:])
    for phrase in reversed(_PHRASE_END.split(f"{_JOIN.sub(' ', name)},{name}")):
        for place, word in enumerate(reversed(_WORD.findall(phrase))):
            kind = _kind_of(rules, word)
            if kind is None or rules.is_player(kind):
                continue
            # A general kind is an everyday word, which may only describe: `Character Creation`.
            if place == 0 or kind != key_of(word) or rules.kinds[kind].sort_of:
                return kind
    words = _WORD.findall(name)
    return _kind_of(rules, words[-1]) if words and not _OTHERS_TOO.search(name) else None


def _kind_of(rules: Rules, word: str) -> str | None:
    key = key_of(word)
    return next((kind for kind in (key, key.removesuffix("s")) if kind in rules.kinds), None)
