"""A note read by some rules."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from vaultkit.formula.errors import FormulaError, Reason, UnknownError
from vaultkit.formula.evaluator import run
from vaultkit.formula.functions.lists import Items
from vaultkit.formula.values import Value, shown
from vaultkit.rulebook.definitions import Computed, Field
from vaultkit.rulebook.rules import Ruleset
from vaultkit.sheets.amounts import ANY_NUMBER
from vaultkit.sheets.entries import Listing, Rank, Source
from vaultkit.sheets.gathered import Gathered
from vaultkit.sheets.item_text import ItemText, plain_name
from vaultkit.sheets.items import Backlink, ItemList
from vaultkit.sheets.readings import Reading, read_entries
from vaultkit.sheets.references import Reference
from vaultkit.sheets.scope import Scope
from vaultkit.source import Span
from vaultkit.vault.properties import words_of
from vaultkit.vault.resolver import note_name
from vaultkit.wording import did_you_mean, key_of

if TYPE_CHECKING:
    from vaultkit.sheets.campaign import Campaign

MAX_ITEMS = 1_000


class Sheet(Scope):
    def __init__(self, campaign: Campaign, path: str, ruleset: Ruleset, on_trial: bool) -> None:
        self.campaign, self.path, self.ruleset = campaign, path, ruleset
        self.on_trial = on_trial
        self.sheet = self
        shape = ruleset.shape
        self.fields, self.values, self.checks = shape.fields, shape.values, shape.checks
        self._results = {}
        self._readings: dict[str, list[Reading]] | None = None

    def __str__(self) -> str:
        return note_name(self.path)

    @property
    def entries(self) -> Gathered:
        return self.campaign.entries(self.path)

    @property
    def readings(self) -> dict[str, list[Reading]]:
        entries = self.entries  # Asked for each time, so that what it rests on is recorded.
        if self._readings is None:
            self._readings = read_entries(entries.singles, self.ruleset.spellings)
        return self._readings

    @property
    def span(self) -> Span:
        spans = [found[0].span for key, found in self.readings.items() if key in self.fields]
        spans += [self.span_of(key) or Span.at(1) for key in self._listed]
        return min(spans, default=Span.at(1))

    def span_of(self, key: str) -> Span | None:
        if listings := self.listings(key):
            return listings[0].source.embed or listings[0].span
        return super().span_of(key)

    def scopes(self) -> Iterator[Scope]:
        """Itself, and every item of its lists."""
        yield self
        for key in self._listed:
            yield from self.known(key) or ()

    @cached_property
    def _listed(self) -> dict[str, list[Listing]]:
        listed: dict[str, list[Listing]] = {}
        for listing in sorted(self.entries.listings, key=lambda listing: listing.source.rank):
            for key, trait in self.ruleset.spellings.get(listing.label, ()):
                if isinstance(trait, Field) and trait.is_list and listing.items:
                    listed.setdefault(key, []).append(listing)
        return listed

    def listings(self, key: str) -> list[Listing]:
        """Every list that the note gives for a field; those of the first one's rank count."""
        self.campaign.entries(self.path)
        return self._listed.get(key, [])

    def items_at(self, key: str, rank: Rank | None = None) -> ItemList:
        """The items given at one rank, or at the one that counts; one past the limit at most."""
        listings = self.listings(key)
        rank = listings[0].source.rank if listings and rank is None else rank
        typed = [item for each in listings if each.source.rank == rank for item in each.items]
        if self.campaign.for_players:
            typed = [item for item in typed if not item.source.secret]
        return ItemList(self, self.fields[key], typed[: MAX_ITEMS + 1])

    def given(self) -> list[str]:
        """The keys of the fields that the note gives."""
        read = (key for key in self.readings if key in self.fields and self.reading(key))
        return [*read, *self._listed]

    def gives_a_field(self) -> bool:
        """A text such as a motto does not count: a character in prose alone has no sheet."""
        for key, (reading, *_) in self.readings.items():
            field = self.fields.get(key)
            if field and field.type != "text" and not reading.is_prose:
                typed = reading.entry.value.text
                in_frontmatter = reading.entry.source.rank == Rank.FRONTMATTER
                if not reading.fault or in_frontmatter or ANY_NUMBER.search(typed):
                    return True
        return any(map(self.items_at, self._listed))

    def references(self, text: ItemText, source: Source, by_name: bool) -> list[Reference]:
        """The notes that a text links. With `by_name`, a text without links is a note's name."""
        resolve = self.campaign.vault.resolve
        if by_name and not text.links:
            name = plain_name(text)
            return [Reference(resolve(name, source.path), name, self, is_link=False)]
        references = []
        for link in text.links:
            path = resolve(link.target, source.path)
            references.append(Reference(path, link.target, self, link.display or "", link.subpath))
        return references

    def _doubt(self, key: str) -> int | None:
        if key in self.readings:
            return self.readings[key][0].span.line
        lines = self.entries.beside_numbers
        # A short form such as "for" is an everyday word too.
        names = {key, key_of(self.fields[key].title)}
        names.update(key_of(alias) for alias in self.fields[key].aliases if len(alias) > 5)
        return min((lines[name] for name in names if name in lines), default=None)

    def _is_public(self, trait: Field | Computed) -> bool:
        return not trait.secret and self.campaign.is_player(self.path)

    def _compound(self, key: str, field: Field) -> Value:
        if field.type == "backlinks":
            return self._backlinks(key_of(field.of))
        if field.is_list:
            items = self.items_at(key)
            if len(items) > MAX_ITEMS:
                text = f"{field.title} has more than {MAX_ITEMS:,} items"
                raise UnknownError(Reason("unreadable", text, self.path, items[0].span.line))
            return items
        if (reading := self.reading(key)) and field.type == "link":
            return self.references(reading.value, reading.entry.source, by_name=True)[0]
        if field.optional:
            return None
        if key in self.readings:
            text = f"{field.title} is named in the note, but not in a way that can be read"
            raise UnknownError(Reason("missing", text, self.path, self.readings[key][0].span.line))
        raise UnknownError(Reason("missing", f"{field.title} not found", self.path))

    def _backlinks(self, key: str) -> Items:
        found = Items()
        for path in self.campaign.mentioners(self.path, key):
            note = Reference(path, path, self)
            found += [Backlink(note, item) for item in self.campaign.items_linking(path, key, self)]
        return found

    def _outer(self, name: str) -> Value:
        key, ruleset, campaign = key_of(name), self.ruleset, self.campaign
        if key in ruleset.data:
            return ruleset.data[key]
        if (function := ruleset.book.functions.get(key)) and function.formula:
            return run(function.formula.program, self.member)
        match key:
            case "this":
                return Reference(self.path, self.path, self)
            case "name":
                return str(self)
            case "kind":
                return campaign.kind(self.path)
            case "player":
                return campaign.is_player(self.path)
            case "system":
                return words_of(campaign.vault.note(self.path).property("system"))
            case "given":
                return [self.fields[key].name for key in self.given()]
            case "meets":
                return self._meets
            case "stated":
                return [value.name for key, value in self.values.items() if self.reading(key)]
            case "tags":
                return [tag.name for tag in campaign.vault.note(self.path).tags]
        if name.startswith("[["):
            return Reference(campaign.vault.resolve(name[2:-2], self.path), name[2:-2], self)
        if any(key in other.shape.fields or key in other.shape.values for other in self._kin()):
            text = f"{self} is not a kind of note that has {name}"
            raise UnknownError(Reason("missing", text, self.path))
        names = [trait.name for trait in (*self.fields.values(), *self.values.values())]
        raise FormulaError(f'nothing is called "{name}"{did_you_mean(name, names)}')

    def _meets(self, name: Value = None, supposing: Value = None) -> bool:
        """Whether a check holds, or would with some traits otherwise. One that is removed does."""
        check = self.checks.get(key_of(shown(name)))
        extra = None
        if isinstance(supposing, dict):
            extra = {key_of(trait): value for trait, value in supposing.items()}
        return not check or not self.holds(check.when, extra) or self.holds(check.require, extra)

    def _kin(self) -> list[Ruleset]:
        """The same rules for the other kinds of note: a link may lead to any."""
        rules = self.campaign.rules
        return [rules.ruleset(self.ruleset.systems, kind) for kind in rules.kinds]
