"""The values of formulas: how they are tested, ordered and shown.

A value is None, a bool, an exact number, text, a list, a dict, `Dice`, a `Phrase`, a `Record`
or a lambda.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from vaultkit.dice import Dice
from vaultkit.formula.budget import spend, spend_on_text
from vaultkit.formula.collation import collation_key
from vaultkit.formula.errors import FormulaError
from vaultkit.formula.limits import MAX_DEPTH, MAX_NUMBER_BITS

Value = Any
Number = int | Fraction
_BITS_A_STEP = 32


class Record(ABC):
    """Something of the vault's with named parts, such as a note or a list's item."""

    type_name = "object"

    @abstractmethod
    def member(self, name: str) -> Value: ...

    @abstractmethod
    def __str__(self) -> str: ...

    def order_key(self) -> Any:
        """Records of one type are equal when this is."""
        return str(self)


@dataclass(frozen=True, slots=True)
class Phrase:
    """A rulebook's words with values between them, kept apart so that each can be escaped."""

    parts: tuple[Value, ...]
    """Words at the even places, values at the odd ones."""


def is_number(value: Value) -> bool:
    return type(value) in (int, Fraction)


def exact(value: Value) -> Value:
    """Data from YAML as formula values: 0.1 is one tenth."""
    if isinstance(value, float):
        finite = value == value and abs(value) != float("inf")
        return tidy(Fraction(repr(value))) if finite else str(value)
    if isinstance(value, list):
        return [exact(item) for item in value]
    if isinstance(value, dict):
        return {key: exact(item) for key, item in value.items()}
    return value


def tidy(number: Number) -> Number:
    """A whole number as an int. Refuses one too large to work with."""
    bits = number.numerator.bit_length() + number.denominator.bit_length()
    if bits > _BITS_A_STEP:
        if bits > MAX_NUMBER_BITS:
            raise FormulaError("a number grew too large")
        spend(bits // _BITS_A_STEP)
    return number.numerator if number.denominator == 1 else number


def pay_for(value: Value, depth: int = 0) -> Value:
    """Spends what it takes to go through a value, which bounds the size of all that are made."""
    if isinstance(value, str):
        spend_on_text(len(value))
    elif isinstance(value, _CONTAINERS):
        if depth > MAX_DEPTH:
            raise FormulaError(f"a list is nested more than {MAX_DEPTH} deep")
        items = value.parts if isinstance(value, Phrase) else value
        spend(len(items))
        for item in (*items, *items.values()) if isinstance(items, dict) else items:
            kind = type(item)
            if kind is Fraction or (kind is int and item.bit_length() > _BITS_A_STEP):
                tidy(item)
            elif kind is str or isinstance(item, _CONTAINERS):
                pay_for(item, depth + 1)
    return value


_CONTAINERS = (list, dict, Phrase)


def type_name(value: Value) -> str:
    """Dataview's name for the type, which also orders values of different types."""
    if isinstance(value, Record):
        return value.type_name
    if isinstance(value, list | dict):
        return "array" if isinstance(value, list) else "object"
    return _TYPE_NAMES.get(type(value), "function")


_TYPE_NAMES: dict[type, str] = {
    type(None): "null", bool: "boolean", int: "number", Fraction: "number", str: "string",
    Phrase: "string", Dice: "dice",
}  # fmt: skip
_PLAIN_TYPE_NAMES = {"null": "nothing", "array": "a list", "string": "text", "dice": "dice",
                     "boolean": "true or false", "object": "an object"}  # fmt: skip


def described(value: Value) -> str:
    """The type, in a writer's words."""
    name = type_name(value)
    return _PLAIN_TYPE_NAMES.get(name, f"a {name}")


def one_or_many(value: Value) -> list[Value]:
    """A list as it is, and any other value, even null, as a list of one."""
    return value if isinstance(value, list) else [value]


def truthy(value: Value) -> bool:
    if isinstance(value, Dice):
        raise FormulaError("dice are neither true nor false; ask for their chance(...)")
    return bool(value)


def order_key(value: Value) -> tuple[Any, ...]:
    """Null first, then by type name, then by value."""
    if value is None:
        return ("",)
    if isinstance(value, str | Phrase):
        return ("string", *collation_key(shown(value)))
    if isinstance(value, Record):
        return (value.type_name, 1, value.order_key())
    if isinstance(value, list):
        return ("array", [order_key(item) for item in value])
    if isinstance(value, dict):
        return ("object", 0, sorted((key, order_key(item)) for key, item in value.items()))
    if isinstance(value, Dice):
        spend(10 * len(value))
        return ("dice", sorted(value.chances().items()))
    return (type_name(value), value if isinstance(value, int | Fraction) else id(value))


def equal(left: Value, right: Value) -> bool:
    if type(left) is type(right) and type(left) in (int, str):
        return bool(left == right)
    if left is None or right is None:
        return left is right
    return order_key(left) == order_key(right)


def shown(value: Value) -> str:
    """A value as plain text."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction):
        whole, rest = divmod(round(abs(value) * 10_000), 10_000)
        sign = "-" if value < 0 and (whole or rest) else ""
        return f"{sign}{whole}.{rest:04}".rstrip("0").rstrip(".")
    if isinstance(value, Phrase):
        return "".join(map(shown, value.parts))
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {shown(item)}" for key, item in value.items())
    return "(a function)" if callable(value) else str(value)


def percent(chance: Number) -> str:
    """Never rounds a chance to certain or to impossible."""
    whole = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and whole in (0, 100):
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"
