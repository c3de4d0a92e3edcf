"""Finds a trait's name beside a number that was not read, so that it is never taken as 0."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from vaultkit.patterns import lazy_regex
from vaultkit.sheets.amounts import ANY_NUMBER, DOT
from vaultkit.sheets.markup import LETTER, LONGEST_LINE, bare
from vaultkit.sheets.vocabulary import Vocabulary
from vaultkit.source import Text
from vaultkit.wording import key_of

_IN_WORDS = "zero|one|two|three|four|five|six|seven|eight|nine|ten"
_NUMBER = lazy_regex(rf"\d++|{DOT}++|\b(?:{_IN_WORDS})\b(?=\s*+(?:$|[.,;)]|dots?\b|and\b))")
_TOKEN = lazy_regex(rf"{LETTER}++|[.!?;](?=\s)|[,&/(]")
_LINKING = set(
    "is was of at now about around roughly only just to a an x score rating level dot dots "
    "currently probably maybe".split()
)
_LISTING = {",", "&", "/", "and"}
_REACH = 60
"""Characters between a name and its number."""


class Firmness(IntEnum):
    """How surely the number was meant as the trait's."""

    PASSING = 0
    NAMED = 1
    """The name has a capital, or leads its line, and the number is right beside it."""
    LABEL = 2
    """A table's cell."""


@dataclass(frozen=True, slots=True)
class Mention:
    label: str
    name: Text
    firmness: Firmness


def mentions_in(line: Text, above: Text | None, vocabulary: Vocabulary) -> Iterator[Mention]:
    """`above` is the line before, whose names a line that starts with a number may belong to."""
    if not _NUMBER.search(line.text):
        return
    if len(line.text) > LONGEST_LINE:
        yield from names_in(line.cut(LONGEST_LINE - _REACH), vocabulary)
    seen = Text(bare(line.text[:LONGEST_LINE]), line.line, line.column)
    done = 0
    for number in _NUMBER.finditer(seen.text):
        start, end = number.span()
        before = list(_TOKEN.finditer(seen.text, max(done, start - _REACH), start))
        signed = seen.text.endswith(("+", "−", " -"), 0, start)
        found = list(_before(seen, before, signed, end, vocabulary))
        yield from found
        if not signed and (not before or before[-1][0] in (",", ";", "(") or not found):
            yield from _after(seen, end, leads=not done and not before, vocabulary=vocabulary)
        if not done and above and len(before) <= 1 and len(seen.text) <= 80:
            yield from _above(above, line, bool(before), vocabulary)
        done = end


def names_in(skipped: Text, vocabulary: Vocabulary) -> Iterator[Mention]:
    """In text past a limit, which is not looked at closely, any name may have its number."""
    words: dict[str, re.Match[str]] = {}
    for word in _TOKEN.finditer(skipped.text):
        words.setdefault(word[0], word)
    for _, _, label, name in _names(skipped, list(words.values()), vocabulary):
        if not _is_short_form(label, vocabulary):
            yield Mention(label, name, Firmness.NAMED)


def _names(
    line: Text, tokens: list[re.Match[str]], vocabulary: Vocabulary
) -> Iterator[tuple[int, int, str, Text]]:
    """Each name among some words: its first word's index and its last's, its label and its text."""
    keys = [key_of(token[0]) for token in tokens]
    taken = 0
    for first in range(len(keys)):
        for last in range(min(first + 2, len(keys) - 1), first - 1, -1) if first >= taken else ():
            if (label := "".join(keys[first : last + 1])) in vocabulary.number_fields:
                yield first, last, label, line.cut(tokens[first].start(), tokens[last].end())
                taken = last + 1
                break


def _is_short_form(label: str, vocabulary: Vocabulary) -> bool:
    """Such a one, like "for" or "life", is often an everyday word."""
    return len(label) <= 5 and label not in vocabulary.number_fields[label]


def _before(
    line: Text, tokens: list[re.Match[str]], signed: bool, end: int, vocabulary: Vocabulary
) -> Iterator[Mention]:
    for first, last, label, name in _names(line, tokens, vocabulary):
        between = [token[0] for token in tokens[last + 1 :]]
        others = [word for word in between if word.casefold() not in _LINKING and word != "("]
        stands_out = not name.text[0].islower() or not line.text[: tokens[first].start()].strip()
        if _is_short_form(label, vocabulary):
            if stands_out and not between and not re.match(r"\s++[a-z]", line.text[end : end + 9]):
                yield Mention(label, name, Firmness.PASSING)
        elif not others:
            firm = stands_out and not signed
            yield Mention(label, name, Firmness.NAMED if firm else Firmness.PASSING)
        elif stands_out and not signed and all(word not in ".!?;" for word in others):
            # "Grit, Wit and Nerve 2" rates all three.
            listed = others[0] in _LISTING and all(w in _LISTING or w.istitle() for w in others)
            if listed or (len(others) <= 2 and _LISTING.isdisjoint(others)):
                yield Mention(label, name, Firmness.PASSING)


def _after(line: Text, end: int, leads: bool, vocabulary: Vocabulary) -> Iterator[Mention]:
    """As in "3 dots in Grit", or at the start of a line, "●●● Grit, Wit"."""
    tokens = list(_TOKEN.finditer(line.text, end, end + _REACH * (3 if leads else 1)))
    for first, _, label, name in _names(line, tokens, vocabulary):
        between = [token[0] for token in tokens[:first]]
        beside = all(word in ("dot", "dots", "in", "of") for word in between)
        listed = all(word in _LISTING or word.istitle() for word in between)
        is_word = name.text[0].islower() and between[:1] not in ([], ["dot"], ["dots"])
        is_word = is_word or _is_short_form(label, vocabulary)
        if (beside or (leads and listed)) and not is_word:
            yield Mention(label, name, Firmness.NAMED if leads else Firmness.PASSING)


def _above(above: Text, line: Text, labelled: bool, vocabulary: Vocabulary) -> Iterator[Mention]:
    if not 0 < line.line - above.line <= 2 or len(above.text) > 120:
        return
    if ANY_NUMBER.search(above.text):
        return
    seen = Text(bare(above.text), above.line, above.column)
    tokens = list(_TOKEN.finditer(seen.text))
    for first, last, label, name in _names(seen, tokens, vocabulary):
        is_all = last - first + 1 == len(tokens)
        if is_all or (not labelled and (last == len(tokens) - 1 or seen.text.istitle())):
            yield Mention(label, name, Firmness.PASSING if labelled else Firmness.NAMED)
