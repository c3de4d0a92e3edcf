"""What a `vaultkit` block says to a player. Each definition is shown as house rules leave it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from vaultkit.rulebook.book import Book
from vaultkit.rulebook.definitions import Check, Computed, Definition, Field, Place, Shape
from vaultkit.rulebook.merging import walk_definitions
from vaultkit.rulebook.moves import Move, Roll
from vaultkit.site.game.moves import Line, condition_of, roll_lines, total_line
from vaultkit.site.game.phrasing import Phrasing, Traits, heading_of
from vaultkit.site.game.systems import USUAL_KIND, GameSystem

_RANGE = {"min", "max", "default"}
_RANGE_WORDS = {
    (True, True): "{low} to {high}",
    (True, False): "{low} or more",
    (False, True): "at most {high}",
    (False, False): "",
}


@dataclass(frozen=True)
class Entry:
    title: str
    words: str
    remark: str = ""
    house: str = ""
    """HTML: a link to the house rule that has had a say in it."""
    removed: bool = False


@dataclass(frozen=True)
class Card:
    key: str
    entry: Entry
    lines: list[Line] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)


@dataclass
class Entries:
    traits: list[Entry] = field(default_factory=list)
    formulas: list[Entry] = field(default_factory=list)
    rolls: list[Card] = field(default_factory=list)
    actions: list[Card] = field(default_factory=list)


def entries_of(system: GameSystem, block: Book) -> Entries:
    # This book still has what a house rule removes.
    merged, entries = system.campaign.rules.systems[system.key].book, Entries()
    for kind, shape in block.shapes.items():
        owner = "" if kind == USUAL_KIND else shape.name
        _Traits(system, entries).add(
            shape, merged.shapes[kind], system.traits([kind, USUAL_KIND]), owner
        )
    for key in block.constants:
        constant = merged.constants[key]
        # Otherwise the prose has it, and formulas write it out.
        if type(constant.value) is int and (house := system.house_link([constant.place])):
            entries.formulas.append(Entry(heading_of(constant), str(constant.value), house=house))
    entries.rolls += (_card(system, key, merged.rolls[key]) for key in block.rolls)
    entries.actions += (_card(system, key, merged.actions[key]) for key in block.actions)
    return entries


def gathered(entries: list[Entry]) -> list[Entry]:
    """Those that say the same become one."""
    titles: dict[Entry, list[str]] = {}
    for entry in entries:
        titles.setdefault(replace(entry, title=""), []).append(entry.title)
    return [replace(entry, title=", ".join(names)) for entry, names in titles.items()]


def _removed(system: GameSystem, definition: Definition) -> Entry:
    house = system.house_link([definition.place])
    return Entry(heading_of(definition), "does not apply", house=house, removed=True)


@dataclass(frozen=True)
class _Traits:
    system: GameSystem
    entries: Entries

    def add(self, block: Shape | Field, merged: Shape | Field, traits: Traits, owner: str) -> None:
        lists = []
        for stated, final in _merged(block.fields, merged.fields):
            assert isinstance(stated, Field)
            assert isinstance(final, Field)
            if final.remove:
                self.entries.traits.append(_removed(self.system, final))
                continue
            if _RANGE & set(stated.stated) and final.type == "number" and not final.state:
                self.entries.traits += self._range(final, traits, owner)
            if final.is_list:
                lists.append((stated, final))
        for _, final in (
            *_merged(block.values, merged.values),
            *_merged(block.checks, merged.checks),
        ):
            if final.remove and not getattr(final, "helper", False):
                self.entries.formulas.append(_removed(self.system, final))
            elif isinstance(final, Computed) and not final.helper:
                self.entries.formulas += self._formula(final, traits, owner)
            elif isinstance(final, Check) and final.level == "error":
                self.entries.formulas += self._limit(final, traits, owner)
        for stated, items in lists:
            self.add(stated, items, {**traits, **items.fields, **items.values}, items.title)

    def _entry(
        self, title: str, words: str, remarks: Iterable[str], at: list[Place]
    ) -> list[Entry]:
        remark = ", ".join(filter(None, remarks))
        return [Entry(title, words, remark, self.system.house_link(at))] if words else []

    def _range(self, trait: Field, traits: Traits, owner: str) -> list[Entry]:
        phrasing = Phrasing(self.system.book, traits)
        low, high, default = map(phrasing.words, (trait.min, trait.max, trait.default))
        words = _RANGE_WORDS[bool(low), bool(high)].format(low=low, high=high)
        remarks = owner, f"{default} if not listed" if default not in ("", high) else ""
        return self._entry(trait.title, words, remarks, [*phrasing.places, trait.place])

    def _formula(self, value: Computed, traits: Traits, owner: str) -> list[Entry]:
        phrasing = Phrasing(self.system.book, traits)
        words, when = phrasing.words(value.formula), phrasing.condition(value.when)
        remarks = owner, f"if {when}" if when else "where it applies" if value.when else ""
        return self._entry(value.title, words, remarks, [*phrasing.places, value.place])

    def _limit(self, check: Check, traits: Traits, owner: str) -> list[Entry]:
        phrasing = Phrasing(self.system.book, traits)
        is_limit = check.require and check.require.expression.text in ("<", "<=", ">", ">=")
        words, when = phrasing.words(check.require), phrasing.condition(check.when)
        remarks = owner, f"if {when}" if when and not when.endswith("> 0") else ""
        return self._entry(
            "Limit", words if is_limit else "", remarks, [*phrasing.places, check.place]
        )


def _merged(
    stated: Mapping[str, Definition], merged: Mapping[str, Definition]
) -> Iterator[tuple[Definition, Definition]]:
    """A field that was later made a value, or the reverse, is shown there instead."""
    return ((definition, merged[key]) for key, definition in stated.items() if key in merged)


def _card(system: GameSystem, key: str, move: Move) -> Card:
    if move.remove:
        return Card(key, _removed(system, move))
    places = [definition.place for _, definition in walk_definitions(move)]
    book = system.book
    move = book.rolls[key] if isinstance(move, Roll) else book.actions[key]
    phrasing = system.phrasing(move)
    lines = [total_line(total, move, phrasing) for total in move.totals.values()]
    if isinstance(move, Roll):
        lines += roll_lines(move, book, phrasing)
    conditions = [condition_of(check, phrasing) for check in move.checks.values()]
    house = system.house_link([*phrasing.places, *places])
    entry = Entry(heading_of(move), move.summary, house=house)
    return Card(key, entry, lines, list(filter(None, conditions)))
