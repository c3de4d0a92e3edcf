"""Arithmetic and comparison, exact, on numbers and dice alike."""

import operator
from collections.abc import Callable
from fractions import Fraction
from math import prod, trunc

from vaultkit.dice import Dice, check_size, lift, total_of
from vaultkit.formula.budget import spend
from vaultkit.formula.errors import FormulaError, MismatchError
from vaultkit.formula.values import (
    Number,
    Record,
    Value,
    described,
    equal,
    is_number,
    order_key,
    pay_for,
    shown,
    tidy,
)
from vaultkit.wording import did_you_mean, key_of

Operator = Callable[[Value, Value], Value]


def throw(count: int, faces: int) -> Dice:
    if faces < 1:
        raise FormulaError("a die needs at least one face")
    check_size(count, faces)
    spend(20 + 2 * count * faces + (count * faces) ** 2 // 20)
    return total_of(count, faces)


def over_dice(function: Callable[..., Value], *operands: Value) -> Dice:
    for operand in operands:
        if not (is_number(operand) or isinstance(operand, Dice)):
            raise FormulaError(f"dice go with numbers, not with {described(operand)}")
    spend(40 + 4 * prod(len(operand) for operand in operands if isinstance(operand, Dice)))
    return lift(function, *operands)


def _divide(left: Number, right: Number) -> Number:
    if right == 0:
        raise FormulaError("division by zero")
    return Fraction(left, right)


def _remainder(left: Number, right: Number) -> Number:
    # The sign follows the left side, as in Dataview.
    return left - right * trunc(_divide(left, right))


def _arithmetic(symbol: str, on_numbers: Callable[[Number, Number], Number]) -> Operator:
    def apply(left: Value, right: Value) -> Value:
        if is_number(left) and is_number(right):
            return tidy(on_numbers(left, right))
        if isinstance(left, Dice) or isinstance(right, Dice):
            return over_dice(apply, left, right)
        if symbol == "+" and isinstance(left, list) and isinstance(right, list):
            return pay_for([*left, *right])
        if symbol == "+" and (isinstance(left, str) or isinstance(right, str)):
            return pay_for(shown(pay_for(left)) + shown(pay_for(right)))
        raise MismatchError(f"{symbol} does not work on {described(left)} and {described(right)}")

    return apply


def _comparison(holds: Operator) -> Operator:
    is_equality = holds in (operator.eq, operator.ne)

    def apply(left: Value, right: Value) -> Value:
        if is_number(left) and is_number(right):
            return holds(left, right)
        if is_equality and (left is None or right is None):
            return holds(left is right, True)
        if isinstance(left, Dice) or isinstance(right, Dice):
            return over_dice(apply, left, right)
        if is_equality:
            return holds(equal(pay_for(left), pay_for(right)), True)
        return holds(order_key(pay_for(left)), order_key(pay_for(right)))

    return apply


OPERATORS: dict[str, Operator] = {
    "+": _arithmetic("+", operator.add),
    "-": _arithmetic("-", operator.sub),
    "*": _arithmetic("*", operator.mul),
    "/": _arithmetic("/", _divide),
    "%": _arithmetic("%", _remainder),
    "=": _comparison(operator.eq),
    "!=": _comparison(operator.ne),
    "<": _comparison(operator.lt),
    "<=": _comparison(operator.le),
    ">": _comparison(operator.gt),
    ">=": _comparison(operator.ge),
}


def negate(value: Value) -> Value:
    if not (is_number(value) or isinstance(value, Dice)):
        raise MismatchError(f"a minus sign goes before a number, not before {described(value)}")
    return OPERATORS["-"](0, value)


class Row(dict[str, Value]):
    """A row of a rulebook's table. Its columns are named as loosely as traits are."""

    def __missing__(self, name: str) -> Value:
        for column, cell in self.items():
            if key_of(column) == key_of(name):
                return cell
        raise FormulaError(f'the table has no column "{name}"{did_you_mean(name, self)}')


def member(owner: Value, name: str) -> Value:
    """`owner.name`. On a list it is taken of every item."""
    if isinstance(owner, Record):
        return owner.member(name)
    if isinstance(owner, list):
        spend(len(owner))
        return [member(item, name) for item in owner]
    if isinstance(owner, Row):
        return owner[name]
    return owner.get(name) if isinstance(owner, dict) else None


def index(owner: Value, position: Value) -> Value:
    """`owner[position]`; null when there is no such item."""
    if isinstance(position, str):
        return member(owner, position)
    if isinstance(owner, list | str) and type(position) is int and 0 <= position < len(owner):
        return owner[position]
    return None
