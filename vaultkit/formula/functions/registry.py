"""The table of functions, and checks on what they are given."""

from collections.abc import Callable
from inspect import CO_VARARGS

from vaultkit.formula.errors import FormulaError
from vaultkit.formula.values import Number, Phrase, Value, described, is_number, shown

Function = Callable[..., Value]
FUNCTIONS: dict[str, Function] = {}


def function(implementation: Function) -> Function:
    """Registers a function under its name, less the underscores around it."""
    FUNCTIONS[implementation.__name__.strip("_")] = implementation
    return implementation


def arity_fault(name: str, given: int) -> str | None:
    implementation = FUNCTIONS[name]
    most = implementation.__code__.co_argcount
    least = most - len(implementation.__defaults__ or ())
    if given < least:
        return f"{name}() needs at least {least} values, not {given}"
    if given > most and not implementation.__code__.co_flags & CO_VARARGS:
        return f"{name}() takes at most {most} values, not {given}"
    return None


def _wrong(wanted: str, value: Value) -> FormulaError:
    return FormulaError(f"{wanted} is needed here, not {described(value)}")


def as_number(value: Value) -> Number:
    if not is_number(value):
        raise _wrong("a number", value)
    return value  # type: ignore[no-any-return]


def as_whole(value: Value) -> int:
    number = as_number(value)
    if not isinstance(number, int):
        raise FormulaError(f"a whole number is needed here, not {shown(number)}")
    return number


def as_text(value: Value) -> str:
    if not isinstance(value, str | Phrase):
        raise _wrong("text", value)
    return shown(value)


def as_list(value: Value) -> list[Value]:
    """Null counts as an empty list."""
    if value is not None and not isinstance(value, list):
        raise _wrong("a list", value)
    return [] if value is None else value


def as_function(value: Value) -> Function:
    if not callable(value):
        raise _wrong("a function such as (x) => x", value)
    return value  # type: ignore[no-any-return]


def spread(arguments: tuple[Value, ...]) -> list[Value]:
    """Lets a function take one list or several values."""
    if len(arguments) == 1 and isinstance(arguments[0], list):
        return arguments[0]
    return list(arguments)
