"""Laying one definition over another, and telling when two cannot stand together."""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from vaultkit.rulebook.book import Book
from vaultkit.rulebook.definitions import Definition, Field, Formula, Shape

D = TypeVar("D", bound=Definition)
_ACCUMULATED = {"aliases", "trait_groups", "set_aside"}
_MEANING = ("type", "min", "max", "default", "formula", "value", "cells")


def amend(base: D, amendment: D) -> D:
    """Only what the amendment states changes."""
    changes: dict[str, Any] = {"remove": amendment.remove}
    for key in amendment.stated:
        old, new = getattr(base, key), getattr(amendment, key)
        if key in _ACCUMULATED:
            new = tuple(dict.fromkeys(old + new))
        elif isinstance(new, dict) and key != "value":
            new = old | {name: _over(old.get(name), value) for name, value in new.items()}
        changes[key] = _over(old, new)
    if isinstance(base, Shape | Field) and isinstance(amendment, Shape | Field):
        # A name is a field or a value, whichever was said last.
        for key, displacing in (
            ("fields", set(amendment.values)),
            ("values", set(amendment.fields)),
        ):
            kept = changes.get(key, getattr(base, key))
            changes[key] = {name: d for name, d in kept.items() if name not in displacing}
    stated = tuple(dict.fromkeys(base.stated + amendment.stated))
    return replace(base, **changes, place=amendment.place, stated=stated)


def _over(old: Any, new: Any) -> Any:
    both = isinstance(old, Definition) and isinstance(new, Definition)
    return amend(old, new) if both else new


def without_removed(definition: D) -> D:
    changes = {
        key: {name: without_removed(d) for name, d in value.items() if not d.remove}
        for key in definition.stated
        if isinstance(value := getattr(definition, key), dict)
        and all(isinstance(d, Definition) for d in value.values())
    }
    return replace(definition, **changes)


def named_definitions(book: Book, shape: Shape) -> dict[str, Definition]:
    """All that a formula on such a sheet can name."""
    return {**book.tables, **book.constants, **book.functions, **shape.fields, **shape.values}


def differ(one: Definition, other: Definition) -> bool:
    """Whether two definitions of a name give it different meanings."""
    if type(one) is not type(other) or getattr(one, "type", 0) != getattr(other, "type", 0):
        return True
    shared = (key for key in _MEANING if key in one.stated and key in other.stated)
    return any(_meaning(getattr(one, key)) != _meaning(getattr(other, key)) for key in shared)


def _meaning(value: Any) -> Any:
    return value.expression if isinstance(value, Formula) else value


def walk_definitions(
    definition: Definition, path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Definition]]:
    """Every definition inside one, with the keys that lead to it."""
    yield path, definition
    for key in definition.stated:
        value = getattr(definition, key)
        inner = value.items() if isinstance(value, dict) else [("", value)]
        if isinstance(value, tuple) and key != "examples":
            inner = [(str(place), part) for place, part in enumerate(value)]
        for name, part in inner:
            if isinstance(part, Definition):
                yield from walk_definitions(part, (*path, key, name))
