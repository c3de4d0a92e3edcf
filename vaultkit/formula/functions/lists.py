"""Functions on lists and tables."""

from collections.abc import Callable
from functools import cached_property

from vaultkit.formula.budget import spend
from vaultkit.formula.errors import FormulaError, Reason, UnknownError
from vaultkit.formula.functions.registry import (
    as_function,
    as_list,
    as_number,
    as_text,
    as_whole,
    function,
    spread,
)
from vaultkit.formula.limits import MAX_STEPS
from vaultkit.formula.operators import member
from vaultkit.formula.ranges import Range
from vaultkit.formula.values import Value, equal, order_key, pay_for, shown, truthy, type_name


class Items(list[Value]):
    """A sheet's list. It is indexed, so that a note known to thousands is no slower for it."""

    @cached_property
    def by_note(self) -> dict[str, list[Value]]:
        index: dict[str, list[Value]] = {}
        for item in self:
            index.setdefault(repr(order_key(member(item, "note"))), []).append(item)
        return index


@function
def _about(items: Value, note: Value) -> Value:
    """The items that link a note."""
    indexed = items if isinstance(items, Items) else Items(pay_for(as_list(items)))
    return indexed.by_note.get(repr(order_key(pay_for(note))), [])


@function
def _list(*values: Value) -> Value:
    return list(values)


@function
def _object(*pairs: Value) -> Value:
    if len(pairs) % 2:
        raise FormulaError("object() takes a name and a value for each entry")
    return dict(zip(map(as_text, pairs[::2]), pairs[1::2], strict=True))


@function
def _typeof(value: Value) -> Value:
    return type_name(value)


@function
def _keys(value: Value) -> Value:
    return list(value) if isinstance(value, dict) else []


@function
def _length(value: Value) -> Value:
    return len(value) if isinstance(value, str | dict) else len(as_list(value))


@function
def _range(first: Value, last: Value) -> Value:
    if as_whole(last) - as_whole(first) > MAX_STEPS:
        raise FormulaError("that range is too long")
    spend(max(0, last - first) * (last.bit_length() // 64))
    return list(range(first, last + 1))


@function
def _map(values: Value, change: Value) -> Value:
    return [as_function(change)(value) for value in as_list(values)]


@function
def _filter(values: Value, test: Value) -> Value:
    return [value for value in as_list(values) if truthy(as_function(test)(value))]


def _tests(arguments: tuple[Value, ...]) -> "map[bool]":
    if len(arguments) == 2 and callable(arguments[1]):
        return map(truthy, map(arguments[1], as_list(arguments[0])))
    return map(truthy, spread(arguments))


@function
def _any(*arguments: Value) -> Value:
    return any(_tests(arguments))


@function
def _all(*arguments: Value) -> Value:
    return all(_tests(arguments))


@function
def _none(*arguments: Value) -> Value:
    return not any(_tests(arguments))


def _key(measure: Value) -> Callable[[Value], tuple[Value, ...]]:
    if measure is None:
        return order_key
    return lambda value: order_key(pay_for(as_function(measure)(value)))


@function
def _sort(values: Value, measure: Value = None) -> Value:
    return sorted(as_list(values), key=_key(measure))


def _best(pick: Callable[..., Value], values: Value, measure: Value) -> Value:
    """An item whose measure is null does not count, unless all are."""
    measured = [(as_function(measure)(value), value) for value in as_list(values)]
    counting = [pair for pair in measured if pair[0] is not None] or measured
    return pick(counting, key=lambda pair: order_key(pay_for(pair[0])))[1] if counting else None


@function
def _maxby(values: Value, measure: Value) -> Value:
    return _best(max, values, measure)


@function
def _minby(values: Value, measure: Value) -> Value:
    return _best(min, values, measure)


@function
def _reverse(values: Value) -> Value:
    return values[::-1] if isinstance(values, str) else as_list(values)[::-1]


@function
def _slice(values: Value, start: Value = 0, end: Value = None) -> Value:
    return as_list(values)[as_whole(start) : None if end is None else as_whole(end)]


@function
def _reduce(values: Value, combine: Value) -> Value:
    """Null items after the first are skipped."""
    total, *rest = as_list(values) or [None]
    for value in rest:
        total = total if value is None else as_function(combine)(total, value)
    return total


@function
def _first(values: Value) -> Value:
    """The first that is not null."""
    return next((value for value in as_list(values) if value is not None), None)


@function
def _nonnull(*values: Value) -> Value:
    return [value for value in spread(values) if value is not None]


@function
def _flat(values: Value, depth: Value = 1) -> Value:
    flat: list[Value] = []
    for value in as_list(values):
        flat += (
            _flat(value, depth - 1) if as_whole(depth) > 0 and isinstance(value, list) else [value]
        )
    return flat


@function
def _unique(values: Value) -> Value:
    firsts: dict[str, Value] = {}
    for value in as_list(values):
        firsts.setdefault(repr(order_key(value)), value)
    return list(firsts.values())


def _has(whole: Value, part: Value, fold: Callable[[str], str]) -> bool:
    if isinstance(whole, list):
        return any(_has(item, part, fold) for item in whole)
    if isinstance(whole, str) and isinstance(part, str):
        return len(part) <= 3 * len(whole) and fold(part) in fold(whole)
    if isinstance(whole, dict) and isinstance(part, str):
        return fold(pay_for(part)) in map(fold, whole)
    return equal(whole, pay_for(part))


@function
def _contains(whole: Value, part: Value) -> Value:
    return _has(whole, part, str)


@function
def _icontains(whole: Value, part: Value) -> Value:
    return _has(whole, part, str.lower)


@function
def _econtains(whole: Value, part: Value) -> Value:
    if isinstance(whole, list):
        return any(equal(item, pay_for(part)) for item in whole)
    return _has(whole, part, str)


@function
def _lookup(table: Value, column: Value, wanted: Value) -> Value:
    """The first row whose cell in that column is, or spans, the value."""
    for row in as_list(table):
        cell = member(row, as_text(column))
        if (
            cell.holds(as_number(wanted))
            if isinstance(cell, Range)
            else equal(cell, pay_for(wanted))
        ):
            return row
    raise UnknownError(Reason("unreadable", f"the table has no row for {column} {shown(wanted)}"))
