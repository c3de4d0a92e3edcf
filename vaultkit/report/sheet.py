"""A sheet's values, for a person or as JSON."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from vaultkit.formula.errors import UnknownError
from vaultkit.formula.values import Value, shown
from vaultkit.report.terminal import columns, safe, styled
from vaultkit.rulebook.definitions import Computed, Field
from vaultkit.rulebook.naming import name_of
from vaultkit.sheets.items import Item
from vaultkit.sheets.scope import Scope
from vaultkit.sheets.sheet import Sheet
from vaultkit.sheets.working import working
from vaultkit.vault.resolver import note_name
from vaultkit.wording import listed


def as_data(value: Value) -> Any:
    """A value in JSON's terms."""
    if isinstance(value, Item):
        own = {name: _names(part) for name, part in _values(value).items()}
        return {"name": value.name, **{name: as_data(part) for name, part in own.items()}}
    if isinstance(value, list):
        return [as_data(item) for item in value]
    if isinstance(value, dict):
        return {key: as_data(item) for key, item in value.items()}
    if isinstance(value, Fraction):
        return float(value) if abs(value) < 10**300 else shown(value)
    return value if value is None or isinstance(value, int | str) else shown(value)


def _names(value: Value) -> Value:
    """Items name each other, so within an item they are only names."""
    if isinstance(value, list):
        return [_names(item) for item in value]
    return name_of(value) if isinstance(value, Item | dict) else value


def _values(scope: Scope) -> dict[str, Value]:
    traits = {**scope.fields, **scope.values}
    values = {trait.name: scope.known(key) for key, trait in traits.items()}
    return {name: value for name, value in values.items() if not callable(value)}


def sheet_data(sheet: Sheet) -> dict[str, Any]:
    return {name: as_data(value) for name, value in _values(sheet).items()}


def sheet_lines(sheet: Sheet, explain: bool) -> Iterator[str]:
    systems = (sheet.campaign.rules.systems[key].name for key in sheet.ruleset.systems)
    about = f" ({sheet.campaign.kind(sheet.path)}; {listed(systems)})"
    yield styled(str(sheet), "bold") + safe(about)
    computed: list[tuple[str, Field | Computed]] = [
        t for t in sheet.values.items() if not t[1].helper
    ]
    given: list[tuple[str, Field | Computed]] = [
        t for t in sheet.fields.items() if not t[1].is_list and t[1].type != "backlinks"
    ]
    for title, traits in (("Worked out", computed), ("Given", given)):
        if rows := [row for key, trait in traits if (row := _row(sheet, key, trait, explain))]:
            yield from ["", styled(title, "bold"), *columns(rows)]
    for key, field in sheet.fields.items():
        if (field.is_list or field.type == "backlinks") and (items := sheet.known(key)):
            rows = [_item_row(sheet, item, explain) for item in items]
            yield from ["", styled(field.title, "bold"), *columns(rows)]


def _row(sheet: Sheet, key: str, trait: Field | Computed, explain: bool) -> list[str] | None:
    """A trait that is not given appears only where a rule has had to do without it."""
    with sheet.campaign.memo.assumptions as assumed:
        try:
            value = sheet.member(key)
        except UnknownError as unknown:
            unasked = isinstance(trait, Field) and not any(r.line for r in unknown.reasons)
            return None if unasked else [safe(trait.title), "?", styled(str(unknown), "dim")]
    if value is None or callable(value) or (isinstance(trait, Field) and not sheet.reading(key)):
        return None
    notes = [
        a.text if a.path == sheet.path else f"{note_name(a.path)}: {a.text}"
        for a in sorted(assumed)
    ]
    if explain:
        notes.insert(0, _origin(sheet, key, trait))
    return [
        safe(trait.title),
        styled(_as_shown(sheet, trait, value), "bold"),
        styled("; ".join(notes), "dim"),
    ]


def _as_shown(sheet: Sheet, trait: Field | Computed, value: Value) -> str:
    with suppress(UnknownError):
        if isinstance(trait, Computed) and trait.shown_as:
            return sheet.words(trait.shown_as)
    return shown(value)


def _origin(sheet: Sheet, key: str, trait: Field | Computed) -> str:
    if isinstance(trait, Computed):
        place = trait.place
        rule = "" if place.built_in else f" (rule at {place.path}:{place.span.line})"
        with suppress(UnknownError):
            bare = f"{shown(sheet.member(key))} " if trait.shown_as else ""
            return f"{bare}= {shown(working(sheet, trait))}{rule}"
    if reading := sheet.reading(key):
        return _quoted_line(sheet, reading.entry.source.path, reading.entry.value.line)
    return ""


def _quoted_line(sheet: Sheet, path: str, line: int) -> str:
    text = "".join(sheet.campaign.vault.text(path).split("\n")[line - 1 : line]).strip()
    place = f"line {line}" if path == sheet.path else f"{path} line {line}"
    return f"{place}: {text[:80]}"


def _item_row(sheet: Sheet, item: Value, explain: bool) -> list[str]:
    if not isinstance(item, Item):
        return [safe(shown(item))]
    values, facts = _values(item), []
    for field in item.fields.values():
        value = values.get(field.name)
        if value not in (None, [], False) or (value == 0 and field.type == "number"):
            facts.append(f"{field.title.lower()} {shown(_names(value))}")
    origin = f"line {item.span.line}" if explain else ""
    return [safe(item.name), styled(origin, "dim"), safe("; ".join(facts))]
