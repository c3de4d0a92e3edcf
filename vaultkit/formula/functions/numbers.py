"""Functions on numbers and dice."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from vaultkit.dice import Dice, chance_of
from vaultkit.formula.budget import spend
from vaultkit.formula.functions.registry import as_list, as_number, as_whole, function, spread
from vaultkit.formula.operators import OPERATORS, over_dice, throw
from vaultkit.formula.values import Value, is_number, order_key, tidy, truthy


def _each(apply: Callable[[Value], Value], value: Value) -> Value:
    if isinstance(value, list):
        return [_each(apply, item) for item in value]
    if isinstance(value, Dice):
        return over_dice(apply, value)
    return None if value is None else tidy(apply(as_number(value)))


@function
def _ceil(value: Value) -> Value:
    return _each(math.ceil, value)


@function
def _floor(value: Value) -> Value:
    return _each(math.floor, value)


@function
def _trunc(value: Value) -> Value:
    return _each(math.trunc, value)


@function
def _abs(value: Value) -> Value:
    return _each(abs, value)


@function
def _round(value: Value, digits: Value = 0) -> Value:
    scale = 10 ** max(0, min(as_whole(digits), 100))
    return _each(lambda n: Fraction(math.floor(n * scale + Fraction(1, 2)), scale), value)


def _extreme(pick: Callable[..., Value], arguments: tuple[Value, ...]) -> Value:
    values = [value for value in spread(arguments) if value is not None]
    if len(values) > 1 and any(isinstance(value, Dice) for value in values):
        return over_dice(pick, *values)
    return pick(values, key=order_key, default=None)


@function
def _max(*values: Value) -> Value:
    return _extreme(max, values)


@function
def _min(*values: Value) -> Value:
    return _extreme(min, values)


@function
def _clamp(value: Value, low: Value, high: Value) -> Value:
    if value is None:
        return None
    return _max(as_number(low), _min(value, as_number(high)))


@function
def _sum(values: Value) -> Value:
    """Null for an empty list, as in Dataview."""
    if not isinstance(values, list):
        return values
    return reduce(OPERATORS["+"], values) if values else None


@function
def _product(values: Value) -> Value:
    if not isinstance(values, list):
        return values
    return reduce(OPERATORS["*"], values) if values else None


@function
def _average(values: Value) -> Value:
    if isinstance(values, Dice):
        spend(10 * len(values))
        return tidy(sum(outcome * chance for outcome, chance in values.chances().items()))
    return OPERATORS["/"](_sum(values), len(values)) if as_list(values) else None


@function
def _number(value: Value) -> Value:
    if is_number(value):
        return value
    match = re.search(r"-?[0-9]{1,100}(\.[0-9]{1,100})?", value if isinstance(value, str) else "")
    return tidy(Fraction(match[0])) if match else None


@function
def _dice(count: Value, faces: Value) -> Value:
    return throw(max(0, as_whole(count)), as_whole(faces))


@function
def _chance(event: Value) -> Value:
    return tidy(chance_of(event)) if isinstance(event, Dice) else int(truthy(event))
