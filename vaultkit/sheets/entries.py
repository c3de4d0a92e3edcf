"""What a note says beside the labels that the rules know, before any system gives it meaning."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property

from vaultkit.sheets.amounts import ANY_NUMBER, read_amount
from vaultkit.sheets.item_text import split_items
from vaultkit.sheets.labels import Labelled
from vaultkit.sheets.near_numbers import Mention, mentions_in
from vaultkit.sheets.titles import Standing
from vaultkit.sheets.vocabulary import Vocabulary
from vaultkit.source import Span, Text

MOST_ITEMS = 2_000
"""A list or table is read no further, being by then far longer than a sheet accepts."""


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
    standing: Standing = Standing.OWN
    exact: bool = True
    """False where YAML has folded or escaped the text, so that its columns are not the note's."""

    def within(self, standing: Standing) -> "Source":
        return replace(self, standing=standing) if standing > self.standing else self

    def qualified(self) -> "Source":
        return replace(self, rank=max(self.rank, Rank.QUALIFIED))


@dataclass(frozen=True, slots=True)
class Entry:
    label: str
    span: Span
    """Of the label."""
    value: Text
    source: Source
    misspelt: str = ""
    """The label as typed, where it is only like `label`."""


@dataclass(frozen=True, slots=True)
class TypedItem:
    text: Text
    details: tuple[Entry, ...]
    """A rating given apart from the name has the empty label."""
    source: Source
    extent: Span
    """All of the item: its bullet (not in YAML), and what is nested in it."""
    remarks: tuple[Text, ...] = ()
    """The lines nested in it."""

    @classmethod
    def alone(cls, text: Text, source: Source) -> "TypedItem":
        """One that is no more than its text."""
        return cls(text, (), source, text.span)

    @property
    def rated_apart(self) -> bool:
        """Then a number that ends its text is part of its name."""
        return any(read_amount(detail.value) for detail in self.details)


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
    near_listings: list[Listing] = field(default_factory=list)
    """Lists under a title that is only like a list's label. They do not count."""
    other_text: list[tuple[Text, Source]] = field(default_factory=list)
    """The lines that are no list's item, and may hold more than was read from them."""
    unread_cells: list[tuple[Mention, Source]] = field(default_factory=list)
    _unsure: list[Entry] = field(default_factory=list)

    def add(self, entry: Entry) -> Listing | None:
        """Files a label's value. Gives the listing that it opens, if the label is a list's."""
        vocabulary, text, standing = self.vocabulary, entry.value.text, entry.source.standing
        if standing == Standing.FOREIGN:
            return None
        is_single = entry.label in vocabulary.singles
        is_links = entry.label in vocabulary.lists and "[[" in text and not read_amount(entry.value)
        if text and is_single and not is_links:
            (self._unsure if standing or entry.misspelt else self.singles).append(entry)
            # A title such as "Crew (40)" gives the count, and leads the list too.
            if not text.startswith("("):
                return None
        if entry.label not in vocabulary.lists or (standing and text and "[[" not in text):
            return None
        listing = Listing(entry.label, entry.span, entry.source)
        parts = split_items(entry.value, entry.label in vocabulary.some_unrated) if text else []
        # A number beside a list's label is a count or a rating of the whole, not an item.
        if parts and not read_amount(parts[0]) and not _is_sentence(parts):
            listing.items += [TypedItem.alone(part, entry.source) for part in parts]
        self.listings.append(listing)
        return listing

    def add_labelled(self, found: Labelled, source: Source) -> tuple[Entry, Listing | None]:
        if found.qualified and found.key not in self.vocabulary.lists:
            source = source.qualified()
        misspelt = found.label.text if found.misspelt else ""
        entry = Entry(found.key, found.label.span, found.value, source, misspelt)
        return entry, self.add(entry)

    def has_numbers(self) -> bool:
        numbers = self.vocabulary.number_fields
        return any(e.label in numbers and read_amount(e.value) for e in self.singles)

    def finish(self) -> None:
        """Settles what could be judged only once the whole note had been read."""
        if not self._unsure:
            return
        has_numbers = self.has_numbers()
        # Among the GM's jottings is just where a secret rating would be kept.
        self.singles += [
            replace(entry, source=entry.source.qualified()) if has_numbers else entry
            for entry in self._unsure
            if not entry.misspelt and (not has_numbers or self.vocabulary.is_secret(entry.label))
        ]
        if has_numbers or self.has_numbers() or any(each.items for each in self.listings):
            self.singles += [e for e in self._unsure if e.misspelt and not e.source.standing]

    @cached_property
    def unread(self) -> list[tuple[Mention, Source]]:
        """Each place where the name of a number stands beside a number that was not read."""
        read = {(e.source.path, e.span.line, e.span.end_column) for e in self.singles}
        found, above = list(self.unread_cells), None
        for line, source in self.other_text:
            found += [(each, source) for each in mentions_in(line, above, self.vocabulary)]
            above = line
        return [
            (mention, source)
            for mention, source in found
            if (source.path, mention.name.line, mention.name.span.end_column) not in read
        ]

    @cached_property
    def beside_numbers(self) -> dict[str, int]:
        """The key of each trait that is among the `unread`, with its likeliest line."""
        lines: dict[str, int] = {}
        for mention, source in sorted(self.unread, key=lambda m: (m[1].standing, -m[0].firmness)):
            for key in self.vocabulary.number_fields[mention.label]:
                lines.setdefault(key, (source.embed or mention.name).line)
        return lines


def _is_sentence(parts: list[Text]) -> bool:
    if any("[[" in part.text or ANY_NUMBER.search(part.text) for part in parts):
        return False
    return len(parts) == 1 and parts[0].text.endswith(".") and parts[0].text.count(" ") > 3
