"""What a note says beside the labels that the rules know, before any system gives it meaning."""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from vaultkit.sheets.amounts import EMPTY_DOTS, FILLED_DOTS, read_amount
from vaultkit.sheets.item_text import split_items
from vaultkit.sheets.markup import bare
from vaultkit.sheets.vocabulary import Vocabulary
from vaultkit.source import Span, Text
from vaultkit.wording import key_of

_WORDS_THEN_NUMBER = re.compile(
    r"\b(?:([^\W\d_]++)[ _-])?([^\W\d_]++)(?:\W{1,8}(?:is|was|of|at|now|about|score|rating)\b){0,3}"
    rf"[^\w.!?,;]{{0,24}}?[0-9{FILLED_DOTS}{EMPTY_DOTS}]",
    re.IGNORECASE,
)
_NUMBER_THEN_WORD = re.compile(r"[0-9] {1,4}(?:dots? (?:of|in) )?()([^\W\d_]++)")


class Rank(IntEnum):
    """Where a value was found. The lowest wins."""

    FRONTMATTER = 0
    BODY = 1
    QUALIFIED = 2
    """Its label had a remark in brackets, so it may be a special case."""
    EMBEDDED = 3

    @property
    def is_plain(self) -> bool:
        """Such a value is meant as the trait's own, so two that differ are a mistake."""
        return self <= Rank.BODY


@dataclass(frozen=True, slots=True)
class Source:
    path: str
    rank: Rank
    secret: bool = False
    """It stands under a title with a secret word."""
    embed: Span | None = None
    """Where the note whose sheet this is embeds `path`."""


@dataclass(frozen=True, slots=True)
class Entry:
    label: str
    span: Span
    """Of the label."""
    value: Text
    source: Source


@dataclass(frozen=True, slots=True)
class TypedItem:
    text: Text
    details: tuple[Entry, ...]
    """A rating given apart from the name has the empty label."""
    source: Source
    extent: Span
    """All of the item: its bullet, and what is nested in it."""


@dataclass(slots=True)
class Listing:
    label: str
    span: Span
    source: Source
    items: list[TypedItem] = field(default_factory=list)


@dataclass
class Entries:
    vocabulary: Vocabulary
    singles: list[Entry] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    other_text: list[Text] = field(default_factory=list)
    """All that is no list's item, read or not."""

    def add(self, entry: Entry) -> Listing | None:
        """Files a label's value. Gives the listing that it opens, if the label is a list's."""
        vocabulary, text = self.vocabulary, entry.value.text
        is_single = entry.label in vocabulary.singles
        if text and is_single and not (entry.label in vocabulary.lists and "[[" in text):
            self.singles.append(entry)
            return None
        if entry.label not in vocabulary.lists:
            return None
        listing = Listing(entry.label, entry.span, entry.source)
        # A number beside a list's label is a count or a rating of the whole, not an item.
        if text and not read_amount(entry.value):
            parts = split_items(entry.value)
            listing.items += [TypedItem(part, (), entry.source, part.span) for part in parts]
        self.listings.append(listing)
        return listing

    @cached_property
    def beside_numbers(self) -> dict[str, int]:
        """Each word or pair of words that stands beside a number, with its first line."""
        found: dict[str, int] = {}
        for line in self.other_text:
            text = bare(line.text)
            for pattern in (_WORDS_THEN_NUMBER, _NUMBER_THEN_WORD):
                for before, word in pattern.findall(text):
                    found.setdefault(key_of(word), line.line)
                    found.setdefault(key_of(before + word), line.line)
        return found
