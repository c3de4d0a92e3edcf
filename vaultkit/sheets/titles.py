"""What a heading, a callout's title or a label says of all that stands under it."""

import re
from enum import IntEnum
from functools import lru_cache

from vaultkit.patterns import lazy_regex
from vaultkit.sheets.markup import bare, label_key, title_words
from vaultkit.sheets.vocabulary import Vocabulary, is_slip
from vaultkit.wording import key_of

RATING_WORDS = {"rating", "value", "score", "dots", "level", "rank", "permanent", "intensity"}
"""Labels for a trait's number itself, as against its cost or what is left of it."""

_REMARK = lazy_regex(r"[:(—–]|\s-\s")
_SUBTITLE = lazy_regex(r"(\*\*|__)[^*_]{1,60}+\1:?$|[^:]{1,60}+:[*_]*+$")
_PARTS = lazy_regex(r"[,&/]|\band\b", re.IGNORECASE)
_OWNING = {"current", "known", "key", "main", "active", "her", "his", "their", "its", "my", "the"}
_NOTES = {"note", "notes", "idea", "ideas", "plans", "todo"}
_JOTTINGS = _NOTES | {"session", "sessions", "history", "log", "tactics"}
_SOMEONES = {"her", "his", "their"}
_DIVISIONS = {"positive", "negative", "major", "minor", "defining", "hidden", "other"}
_BYGONE = _NOTES | {"former", "past", "previous", "lost", "removed", "retired", "possible"}


class Standing(IntEnum):
    """Whose the traits in a part of a note are."""

    OWN = 0
    LOOSE = 1
    """Jottings, or a row with a name on it. They count only where the note has nothing else."""
    FOREIGN = 2
    """Someone else's, or a requirement."""


@lru_cache(maxsize=4096)
def standing_of(title: str, vocabulary: Vocabulary) -> Standing:
    if len(title) > 200:
        return Standing.OWN
    head, *remark = _REMARK.split(bare(title), maxsplit=1)
    parts = [words for part in _PARTS.split(head) if (words := title_words(part))]
    standings = [_standing(words, vocabulary) for words in parts]
    # "Stats and Gear" holds stats, but "Gear and Oddments" does not.
    if any(key_of("".join(words)) in vocabulary.groups for words in parts):
        return Standing.OWN
    if remark and label_key(head) not in vocabulary and _is_role(remark[0], vocabulary):
        standings.append(Standing.LOOSE)
    return max(standings, default=Standing.OWN)


def _is_role(remark: str, vocabulary: Vocabulary) -> bool:
    """As in "Rex (her familiar)". Only a hint: the character may be a bodyguard too."""
    words = [key_of(word) for word in title_words(remark)]
    words = words[1:] if words[:1] and words[0] in _SOMEONES else words
    return len(words) == 1 and words[0] in vocabulary.set_aside


def _standing(words: list[str], vocabulary: Vocabulary) -> Standing:
    ends = {key_of(re.sub("['’]s$", "", word)) for word in (words[0], words[-1], "".join(words))}
    if key_of("".join(words)) in vocabulary.numbers or len(words) > 4:
        return Standing.OWN
    if ends & vocabulary.set_aside:
        return Standing.FOREIGN
    if ends & _JOTTINGS:
        return Standing.LOOSE
    # "Her stats" are hers, and those under "Her brother" are not.
    is_own = key_of(words[-1]) in vocabulary or key_of(words[-1]) in vocabulary.groups
    return Standing.LOOSE if ends & _SOMEONES and not is_own else Standing.OWN


@lru_cache(maxsize=4096)
def titled_label(title: str, vocabulary: Vocabulary) -> str | None:
    """The label that a title is. A list's may be numbered, or have a word like "her" before it."""
    if (key := label_key(title)) in vocabulary:
        return None if key in vocabulary.lists and is_bygone(title) else key
    words = title_words(title)
    if len(words) > 1 and (key := key_of("".join(words[1:]))) in vocabulary.lists:
        first = words[0].casefold()
        if first in _OWNING or first.isdecimal():
            return key
    return None


def is_subtitle(line: str) -> bool:
    """Whether a line is all in bold, or ends in its only colon."""
    return bool(_SUBTITLE.match(line))


def is_division(title: str) -> bool:
    """Whether a title names a part of a list, wherever it stands."""
    return label_key(title) in _DIVISIONS


def is_bygone(title: str) -> bool:
    """Whether a title says that the items below it are not, or no longer, held."""
    words = re.findall(r"\w+", title[:60].casefold())
    return not _BYGONE.isdisjoint(words) or words[:1] + words[2:] in (["old"], ["old", "ones"])


@lru_cache(maxsize=4096)
def nearly_a_list(title: str, vocabulary: Vocabulary) -> str | None:
    """The list that a short title names among other words, or misspells."""
    words = [key_of(word) for word in title_words(title)]
    if len(words) > 5 or is_bygone(title) or standing_of(title, vocabulary):
        return None
    labels = sorted(vocabulary.lists - vocabulary.groups - vocabulary.singles)
    near = (
        label
        for label in labels
        for word in words
        if word == label or (len(label) > 8 and is_slip(word, label))
    )
    return next(near, None)
