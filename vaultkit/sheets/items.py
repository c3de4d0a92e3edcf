"""One item of a sheet's list, with fields and values of its own."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from vaultkit.formula.functions.lists import Items
from vaultkit.formula.values import Phrase, Record, Value
from vaultkit.patterns import lazy_regex
from vaultkit.rulebook.definitions import Computed, Field
from vaultkit.rulebook.naming import by_names, loose_name
from vaultkit.rulebook.rules import spellings_of
from vaultkit.sheets.entries import Entry, TypedItem
from vaultkit.sheets.item_text import ItemText, plain_name, read_item
from vaultkit.sheets.markup import bare
from vaultkit.sheets.names import find_names
from vaultkit.sheets.readings import Reading, Spellings, read_entries
from vaultkit.sheets.references import Reference
from vaultkit.sheets.scope import Scope
from vaultkit.source import Span, Text
from vaultkit.wording import key_of

if TYPE_CHECKING:
    from vaultkit.sheets.sheet import Sheet

_LABEL_AND_NAMES = lazy_regex(r"(?:^|[(\[,;:–—-])\s*+([^\W\d]++) ((?:\[\[|\]\]|[^;:()\[\]])++)")
_AROUND_WORDS = " :,;()[]–—-"


class ItemList(Items):
    """The items of one field, which may name each other."""

    def __init__(self, sheet: Sheet, field: Field, typed: list[TypedItem]) -> None:
        self.sheet, self.field = sheet, field
        self.rating_key = next(iter(field.fields), None)
        """Of the field that a bare value after an item's name is for."""
        rating = field.fields.get(self.rating_key or "")
        digits = 0
        if rating and rating.type == "number" and not rating.optional:
            # "Agent 47" keeps its number where no rating could be so long.
            digits = len(rating.max.text) if rating.max and rating.max.text.isdigit() else 1
        texts = ((each, read_item(each.text, 0 if each.rated_apart else digits)) for each in typed)
        super().__init__(Item(self, each, text) for each, text in texts if text)

    @cached_property
    def spellings(self) -> Spellings:
        return spellings_of(self.field.fields, self.field.values)

    @cached_property
    def by_name(self) -> dict[str, Item]:
        return {loose_name(item.name): item for item in reversed(self)}

    @cached_property
    def _nameable(self) -> dict[str, dict[str, Value]]:
        nameable = {}
        for key, field in self.field.fields.items():
            others = self.sheet.evaluate(field.also) if field.also else []
            nameable[key] = by_names(others if isinstance(others, list) else []) | self.by_name
        return nameable

    def named_in(self, key: str, text: Text) -> list[Value]:
        """What a text names for a field; a name that matches nothing stays text."""
        return [found for _, found in find_names(text, self._nameable[key])]

    def summary(self) -> dict[str, Value]:
        """Names and ratings, to tell whether two lists say the same."""
        ratings = ((item, item.reading(self.rating_key or "")) for item in self)
        return {loose_name(item.name): rating and rating.value for item, rating in ratings}

    def about(self, path: str) -> list[Item]:
        return [item for item in self if any(r.path == path for r in item.subjects)]

    def naming(self, key: str, item: Item) -> list[Item]:
        return self._namers.get((key, id(item)), [])

    @cached_property
    def _namers(self) -> dict[tuple[str, int], list[Item]]:
        namers: dict[tuple[str, int], list[Item]] = {}
        for item in self:
            for key, named in item.named.items():
                for other in named:
                    namers.setdefault((key, id(other)), []).append(item)
        return namers


class Item(Scope):
    def __init__(self, siblings: ItemList, typed: TypedItem, text: ItemText) -> None:
        self.siblings, self.typed, self.text = siblings, typed, text
        self.sheet = siblings.sheet
        field = siblings.field
        self.fields, self.values, self.checks = field.fields, field.values, field.checks
        self.name = plain_name(text)
        self.references = self.sheet.references(text, typed.source, by_name=field.type == "links")
        self._results = {}

    def __str__(self) -> str:
        return self.name

    def order_key(self) -> str:
        return loose_name(self.name)

    @property
    def span(self) -> Span:
        return self.typed.source.embed or self.text.name.span

    @property
    def subjects(self) -> list[Reference]:
        """The notes that it is about: in "[[Ash]], sister of [[Bo]] (3)" only Ash is rated."""
        is_of_notes = self.siblings.field.type == "links" and self.text.links
        return self.references[: self.text.subjects] if is_of_notes else self.references

    @property
    def is_shared(self) -> bool:
        """The 3 of "[[Ash]] and [[Bo]] (3)" cannot be changed for one of them."""
        return self.siblings.field.type == "links" and self.text.subjects > 1

    def title_of(self, trait: Field | Computed) -> str:
        return f'{trait.title} of "{self.name}"'

    @cached_property
    def readings(self) -> dict[str, list[Reading]]:
        source, spellings, rating = self.typed.source, self.siblings.spellings, self.text.rating
        entries = [Entry("", self.span, rating, source)] if rating else []
        entries += [Entry(label, value.span, value, source) for label, value in self.text.details]
        entries += [*self.typed.details, *self._without_colons()]
        if rating_key := self.siblings.rating_key:
            meant = [(rating_key, self.fields[rating_key])]
            if rating or not any(spellings.get(entry.label) == meant for entry in entries):
                first = next((entry for entry in entries if not entry.label), None)
                entries += [replace(first, label=rating_key)] if first else []
        return read_entries(entries, spellings)

    def _without_colons(self) -> Iterator[Entry]:
        """A label such as "opposes" needs no colon where all that follows it are known names."""
        text = self.typed.text
        # A bracket before the rating is part of the name, and may hold such a label too.
        name = self.text.name
        after_name = text.cut(name.column - text.column + len(name.text.partition("(")[0]))
        for line in (after_name, *self.typed.remarks):
            for match in _LABEL_AND_NAMES.finditer(line.text):
                label, value = key_of(match[1]), line.cut(*match.span(2))
                for key, field in self.siblings.spellings.get(label, ()):
                    if isinstance(field, Field) and field.type == "names":
                        named = self.siblings.named_in(key, value)
                        if named and not any(isinstance(each, str) for each in named):
                            yield Entry(label, value.span, value, self.typed.source)

    @cached_property
    def phrase(self) -> Phrase:
        """Its name, with its links."""
        if not self.text.links:
            return Phrase(("", self.references[0] if self.references else self.name))
        links = iter(self.references)
        pieces = (piece if isinstance(piece, str) else next(links) for piece in self.text.pieces)
        return Phrase(tuple(part for piece in pieces for part in ("", piece)))

    @cached_property
    def named(self) -> dict[str, list[Value]]:
        """What each of its `names` fields names."""
        return {
            key: [name for r in self.readings[key] for name in self.siblings.named_in(key, r.value)]
            for key, field in self.fields.items()
            if field.type == "names" and key in self.readings
        }

    def _compound(self, key: str, field: Field) -> Value:
        if field.type != "names":
            reading = self.reading(key)
            return reading and self.sheet.references(reading.value, reading.entry.source, True)[0]
        named = [item for item in self.named.get(key, ()) if not isinstance(item, str)]
        named += self.siblings.naming(key, self) if field.mutual else []
        return list({id(item): item for item in named if item is not self}.values())

    def _remark(self) -> str:
        """The words beside its links and after its rating, and the unlabelled lines below it."""
        if not self.text.links:
            return ""
        text, rating = self.typed.text, self.text.rating
        beside = (
            piece.strip(_AROUND_WORDS) for piece in self.text.pieces if isinstance(piece, str)
        )
        is_after = rating and rating.column > self.text.name.column
        rest = [text.cut(rating.span.end_column - text.column)] if rating and is_after else []
        # One of those lines may be a secret title, which the item itself does not stand under.
        rest += () if self.sheet.campaign.for_players else self.typed.remarks
        others = (bare(line.text).strip(_AROUND_WORDS) for line in rest)
        parts = [" ".join(filter(None, beside)), *(each for each in others if ":" not in each)]
        return ", ".join(filter(None, parts))

    def _outer(self, name: str) -> Value:
        match key_of(name):
            case "item":
                return self
            case "name":
                return self.name
            case "note":
                return self.references[0] if self.references else None
            case "remark":
                return self._remark()
            case "notes":
                return self.references
            case "owner":
                return self.sheet.member("this")
            case "others":
                return [item for item in self.siblings if item is not self]
            case "unmatched":
                return [n for names in self.named.values() for n in names if isinstance(n, str)]
            case "repeated":
                return self.siblings.by_name[loose_name(self.name)] is not self
        return self.sheet.member(name)


class Backlink(Record):
    """Another note's item or link, seen from the note that it links. Its `note` is that other."""

    def __init__(self, note: Reference, item: Item | None) -> None:
        self.note, self.item = note, item

    def __str__(self) -> str:
        return str(self.note)

    def member(self, name: str) -> Value:
        if key_of(name) in ("note", "owner"):
            return self.note
        return (self.item or self.note).member(name)
