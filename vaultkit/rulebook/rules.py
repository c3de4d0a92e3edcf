"""The systems of a vault, and what a set of them says of one kind of note."""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vaultkit.diagnostics import Finding
from vaultkit.formula.values import Value, exact
from vaultkit.rulebook.book import Book
from vaultkit.rulebook.definitions import Computed, Example, Field, Kind, Shape
from vaultkit.rulebook.merging import amend, differ, named_definitions, without_removed
from vaultkit.rulebook.table_values import table_rows
from vaultkit.wording import key_of

COMMON = "common"
"""The system that every other one extends."""
RULES_KIND = "rules"
CYCLE = "a cycle: "


class System(Struct, frozen=True):
    name: str
    book: Book
    ancestors: tuple[str, ...]
    pages: tuple[str, ...]
    """Its own pages, built in or not."""
    built_in_pages: tuple[str, ...]
    """Those that are not in the vault."""
    has_own_marks: bool
    broken: bool
    """Part of a page could not be read, so no number can be trusted."""


class PageExample(Struct, frozen=True):
    system: str
    example: Example
    unamended: bool
    """It came with the system, so house rules are left out when it runs."""


@dataclass(frozen=True, eq=False)
class Ruleset:
    """Some systems, merged, for one kind of note."""

    systems: tuple[str, ...]
    book: Book
    shape: Shape
    broken: bool

    @cached_property
    def data(self) -> dict[str, Value]:
        return {key: table_rows(table.cells) for key, table in self.book.tables.items()} | {
            key: exact(constant.value) for key, constant in self.book.constants.items()
        }

    @cached_property
    def spellings(self) -> dict[str, list[tuple[str, Field | Computed]]]:
        """Each name that a note may use, with the traits that it can mean and their keys."""
        return spellings_of(self.shape.fields, self.shape.values)


def spellings_of(
    fields: dict[str, Field], values: dict[str, Computed]
) -> dict[str, list[tuple[str, Field | Computed]]]:
    spellings: dict[str, list[tuple[str, Field | Computed]]] = {}
    traits: list[tuple[str, Field | Computed]] = [*fields.items(), *values.items()]
    for key, trait in traits:
        if not (trait.type == "backlinks" if isinstance(trait, Field) else trait.helper):
            for spelling in {key, key_of(trait.title), *map(key_of, trait.aliases)}:
                spellings.setdefault(spelling, []).append((key, trait))
    return spellings


class Rules(Struct, frozen=True, dict=True):
    systems: dict[str, System]
    """By `key_of` the name."""
    examples: tuple[PageExample, ...]
    findings: tuple[Finding, ...]

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return {k: kind for s in self.systems.values() for k, kind in s.book.kinds.items()}

    @cached_property
    def has_cycle(self) -> bool:
        return any(CYCLE in finding.message for finding in self.findings)

    def lineage(self, kind: str) -> list[str]:
        """The kinds that a kind is a sort of, most general first, and then itself."""
        kinds: list[str] = []
        while kind in self.kinds and kind not in kinds:
            kinds.insert(0, kind)
            kind = key_of(self.kinds[kind].sort_of)
        return kinds

    def book(self, system: str) -> Book:
        return self.ruleset((system,), "").book

    def is_player(self, kind: str | None) -> bool:
        return any(self.kinds[each].player for each in self.lineage(kind or ""))

    @cached_property
    def vocabularies(self) -> dict[str, Any]:
        """By kind. The sheets keep them here, so that a watcher's runs all share them."""
        return {}

    @cached_property
    def _rulesets(self) -> dict[tuple[tuple[str, ...], str], Ruleset]:
        return {}

    def ruleset(self, systems: tuple[str, ...], kind: str) -> Ruleset:
        if (systems, kind) not in self._rulesets:
            self._rulesets[systems, kind] = self._merge(systems, kind)
        return self._rulesets[systems, kind]

    def _merge(self, systems: tuple[str, ...], kind: str) -> Ruleset:
        books = [self.systems[system].book for system in systems or (COMMON,)]
        shapes = [b.shapes[k] for b in books for k in self.lineage(kind) if k in b.shapes]
        shape = reduce(amend, shapes, Shape(name=kind, place=books[0].place))
        book = without_removed(reduce(amend, books))
        if len(books) > 1:
            # Two systems' moves of one name are different moves, so each is asked of its own book.
            book = replace(book, rolls={}, actions={}, plans={}, blocks={})
        broken = any(self.systems[system].broken for system in systems)
        return Ruleset(systems, book, without_removed(shape), broken)

    @cached_property
    def _clashes(self) -> dict[tuple[str, str, str], list[str]]:
        return {}

    def scale_clash(self, one: str, other: str, kind: str) -> list[str]:
        """The clashing names that are given traits, whose numbers mean different things."""
        fields = self.ruleset((one,), kind).shape.fields
        return [name for name in self.clash(one, other, kind) if key_of(name) in fields]

    def clash(self, one: str, other: str, kind: str) -> list[str]:
        """The names that two systems define differently for a kind."""
        if (one, other, kind) not in self._clashes:
            ours, theirs = (
                named_definitions(ruleset.book, ruleset.shape)
                for ruleset in (self.ruleset((one,), kind), self.ruleset((other,), kind))
            )
            names = [d.name for key, d in ours.items() if key in theirs and differ(d, theirs[key])]
            self._clashes[one, other, kind] = names
        return self._clashes[one, other, kind]
