"""Gives entries their meaning under one field: a number, a text, a flag or a link."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from vaultkit.formula.values import Value
from vaultkit.patterns import lazy_regex
from vaultkit.rulebook.definitions import Computed, Field
from vaultkit.sheets.amounts import ANY_NUMBER, Amount, read_amount, read_pool
from vaultkit.sheets.entries import Entry, Rank
from vaultkit.sheets.item_text import ItemText, plain_name, read_item
from vaultkit.sheets.markup import bare
from vaultkit.source import Span, Text
from vaultkit.wording import key_of

_FLAGS = {"true": True, "yes": True, "y": True, "x": True, "false": False, "no": False, "n": False}
_NO_LONGER = lazy_regex(r"(?i)\b(?:formerly|previously|was|none|nobody|no one|vacant)\b")
Spellings = dict[str, list[tuple[str, Field | Computed]]]


@dataclass(frozen=True, slots=True)
class Reading:
    entry: Entry
    value: Value = None
    typed: Text | None = None
    """The very characters that spell a number. None where changing them alone would not do."""
    fault: str = ""
    """Why there is no value."""
    is_prose: bool = False
    """Words beside a label that is an everyday word too; they are no mistake."""

    @property
    def span(self) -> Span:
        """In the note whose sheet this is."""
        return self.entry.source.embed or self.entry.span


def read_entries(entries: Iterable[Entry], spellings: Spellings) -> dict[str, list[Reading]]:
    """Each trait's readings, the one that counts first."""
    readings: dict[str, list[Reading]] = {}
    for entry in entries:
        for key, trait in spellings.get(entry.label, ()):
            for meant, reading in _read(key, trait, entry):
                readings.setdefault(meant, []).append(reading)
    for key, found in readings.items():
        if len(found) > 1:
            # Beside "Current Grit", a plain "Grit" is the whole pool and no rival.
            current = (r for r in found if r.entry.label == f"current{key}" and not r.is_prose)
            ranks = {r.entry.source.rank for r in current}
            found[:] = [
                r for r in found if r.entry.label != key or r.entry.source.rank not in ranks
            ]
            found.sort(key=_precedence)
            # A label that is only like a trait's name means something else if the trait is there.
            found[1:] = [reading for reading in found[1:] if not reading.entry.misspelt]
    return readings


def _precedence(reading: Reading) -> tuple[bool, bool, Rank, bool]:
    entry = reading.entry
    return reading.is_prose, bool(entry.misspelt), entry.source.rank, bool(reading.fault)


def _read(key: str, trait: Field | Computed, entry: Entry) -> list[tuple[str, Reading]]:
    if entry.misspelt:
        if isinstance(trait, Field) and trait.type == "number":
            return [(key, Reading(entry, fault=f'is labelled "{entry.misspelt}"'))]
        return []
    if isinstance(trait, Computed):
        return _stated(key, trait, entry)
    if trait.type == "number":
        return _number(key, trait, entry)
    if trait.type == "flag":
        word = key_of(bare(entry.value.text))
        fault = "" if word in _FLAGS else "is not true or false"
        return [(key, Reading(entry, _FLAGS.get(word), fault=fault))]
    item = read_item(entry.value)
    if trait.is_list or item is None:
        return []
    if trait.type == "link" and _links_another(item):
        return [(key, Reading(entry, is_prose=True))]
    value = {"text": plain_name(item), "names": entry.value}.get(trait.type, item)
    return [(key, Reading(entry, value))]


def _links_another(item: ItemText) -> bool:
    """As in "formerly [[Ash]]" and "[[Ash]]'s widow"."""
    if not item.links:
        return False
    first = item.pieces.index(item.links[0])
    before, after = item.pieces[:first], item.pieces[first + 1 : first + 2]
    return any(isinstance(words, str) and _NO_LONGER.search(words) for words in before) or any(
        isinstance(words, str) and words.startswith(("'s", "’s")) for words in after
    )


def _amount(trait: Field | Computed, entry: Entry) -> Amount | None:
    return read_pool(entry.value) if trait.current else read_amount(entry.value)


def _stated(key: str, value: Computed, entry: Entry) -> list[tuple[str, Reading]]:
    amount = _amount(value, entry)
    if amount is None:
        return []
    stated = key, _reading(entry, amount.out_of or amount)
    if value.current and amount.out_of:
        return [stated, (key_of(value.current), _reading(entry, amount))]
    return [stated]


def _number(key: str, field: Field, entry: Entry) -> list[tuple[str, Reading]]:
    amount = _amount(field, entry)
    if amount is None:
        unread = _unread(field, entry)
        return [(key, unread)] if unread else []
    if amount.out_of is None or key_of(field.current) == key:
        return [(key, _checked(field, entry, amount))]
    if field.current:
        current = key_of(field.current), _checked(field, entry, amount)
        return [(key, _checked(field, entry, amount.out_of)), current]
    out_of_most = field.max and field.max.text == str(amount.out_of.number)
    if out_of_most or amount.number == amount.out_of.number:
        return [(key, _checked(field, entry, amount))]
    return [(key, Reading(entry, fault="is two numbers, and either could be meant"))]


def _reading(entry: Entry, amount: Amount) -> Reading:
    editable = entry.source.exact and not amount.indirect
    return Reading(entry, amount.number, amount.typed if editable else None)


def _checked(field: Field, entry: Entry, amount: Amount) -> Reading:
    if isinstance(amount.number, int) or field.fractions:
        return _reading(entry, amount)
    return Reading(entry, fault="is not a whole number")


def _unread(field: Field, entry: Entry) -> Reading | None:
    text = bare(entry.value.text).strip()
    is_blank = not text.strip("-–—[]() ") and not re.fullmatch(r"[\\*]+", entry.value.text)
    if is_blank:
        return None
    reading = Reading(entry, fault="is not a number")
    # Not yet decided, or a plugin's way of showing a value: unknown, but no mistake.
    is_open = not text.strip("?[]() ") and "?" in text
    if field.also_prose or is_open or re.match(r"`|<%|\{\{|(?i:tb[ad]$)", entry.value.text):
        return replace(reading, is_prose=True)
    is_words = " " in text and not ANY_NUMBER.search(text[:12])
    return replace(reading, is_prose=is_words and entry.source.rank != Rank.FRONTMATTER)
