"""The table of functions, and checks on what they are given."""

from collections.abc import Callable, Mapping
from functools import wraps
from inspect import CO_VARARGS, unwrap

from vaultkit.formula.errors import FormulaError, MismatchError
from vaultkit.formula.values import Number, Phrase, Value, described, is_number, pay_for, shown
from vaultkit.wording import counted

Function = Callable[..., Value]
FUNCTIONS: dict[str, Function] = {}


def function(implementation: Function) -> Function:
    """Registers a function under its name, less the underscores around it."""
    FUNCTIONS[implementation.__name__.strip("_")] = implementation
    return implementation


def over_lists(*places: int) -> Callable[[Function], Function]:
    """A list in one of these places gives a list of results, as long as the shortest."""

    def decorate(implementation: Function) -> Function:
        @wraps(implementation)
        def apply(*values: Value) -> Value:
            lists = [p for p in places if p < len(values) and isinstance(values[p], list)]
            if not lists:
                return implementation(*values)
            results = []
            for at in range(min(len(values[place]) for place in lists)):
                each = [value[at] if p in lists else value for p, value in enumerate(values)]
                results.append(pay_for(apply(*pay_for(each))))
            return results

        return apply

    return decorate


def skips_null(implementation: Function) -> Function:
    """Null in any place gives null."""

    @wraps(implementation)
    def apply(*values: Value) -> Value:
        return None if any(value is None for value in values) else implementation(*values)

    return apply


def arity_fault(name: str, given: int, table: Mapping[str, Function] = FUNCTIONS) -> str | None:
    implementation = unwrap(table[name])
    most = implementation.__code__.co_argcount
    least = most - len(implementation.__defaults__ or ())
    if given < least:
        return f"{name}() needs at least {counted(least, 'value')}, not {given}"
    if given > most and not implementation.__code__.co_flags & CO_VARARGS:
        return f"{name}() takes at most {counted(most, 'value')}, not {given}"
    return None


def _wrong(wanted: str, value: Value) -> FormulaError:
    return MismatchError(f"{wanted} is needed here, not {described(value)}")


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
