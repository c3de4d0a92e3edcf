"""The signs of a query. Where they differ from a rule's, they do as Dataview's do."""

from collections.abc import Callable
from contextlib import suppress

from vaultkit.formula import operators as rules
from vaultkit.formula.budget import spend, spend_on_text
from vaultkit.formula.errors import MismatchError
from vaultkit.formula.values import Record, Value, described, is_number, pay_for, truthy, type_name
from vaultkit.query.display import as_markdown
from vaultkit.query.errors import UnsupportedError
from vaultkit.query.pages import Frontmatter
from vaultkit.query.records import WHOLE_FAULT, Fields


def _repeat(text: str, times: Value) -> str:
    spend_on_text(len(text) * max(0, int(times)))
    return text and text * max(0, int(times))


def _null(*_: Value) -> None:
    return None


_BY_TYPES: dict[tuple[str, str, str], Callable[[Value, Value], Value]] = {
    ("string", "*", "number"): _repeat,
    ("number", "*", "string"): lambda times, text: _repeat(text, times),
    ("object", "+", "object"): lambda left, right: pay_for({**left, **right}),
    ("date", "-", "date"): lambda left, right: left.since(right),
    ("date", "+", "duration"): lambda date, length: date.plus(length),
    ("duration", "+", "date"): lambda length, date: date.plus(length),
    ("date", "-", "duration"): lambda date, length: date.plus(length.times(-1)),
    ("duration", "+", "duration"): lambda left, right: left.plus(right).normalized(),
    ("duration", "-", "duration"): lambda left, right: left.plus(right.times(-1)).normalized(),
    ("duration", "*", "number"): lambda length, by: length.times(by).normalized(),
    ("number", "*", "duration"): lambda by, length: length.times(by).normalized(),
    ("duration", "/", "number"): lambda length, by: length.times(
        rules.OPERATORS["/"](1, by)
    ).normalized(),
    **{("null", sign, "null"): _null for sign in "+-*/%"},
    **{("date", sign, "null"): _null for sign in "+-"},
    **{("null", sign, "date"): _null for sign in "+-"},
}


def _arithmetic(sign: str) -> rules.Operator:
    as_in_rules = rules.OPERATORS[sign]

    def apply(left: Value, right: Value) -> Value:
        if isinstance(left, Fields) or isinstance(right, Fields):
            raise UnsupportedError(WHOLE_FAULT)
        if sign == "+" and (isinstance(left, str) or isinstance(right, str)):
            return pay_for(as_markdown(pay_for(left)) + as_markdown(pay_for(right)))
        if special := _BY_TYPES.get((type_name(left), sign, type_name(right))):
            spend(20)
            return special(left, right)
        return as_in_rules(left, right)

    return apply


OPERATORS: dict[str, rules.Operator] = {
    **rules.OPERATORS,
    **{sign: _arithmetic(sign) for sign in "+-*/%"},
    # Both sides are worked out, so a fault in either drops the row.
    "and": lambda left, right: truthy(left) and truthy(right),
    "or": lambda left, right: truthy(left) or truthy(right),
}


def index(owner: Value, key: Value) -> Value:
    """Both `owner.key` and `owner[key]`."""
    if key is None:
        return None
    if isinstance(key, str) and not isinstance(owner, str):
        return _member(owner, key)
    if is_number(key) and not isinstance(owner, Record | dict):
        return rules.index(owner, key)
    raise MismatchError(f"a part of {described(owner)} cannot be picked with {described(key)}")


def _member(owner: Value, name: str) -> Value:
    if isinstance(owner, list):
        spend(len(owner))
        members = []
        for item in owner:
            with suppress(MismatchError):
                members.append(index(item, name))
        return members
    return owner[name] if isinstance(owner, Frontmatter) else rules.member(owner, name)
