"""Evaluates expressions, within a budget of steps. Nothing is ever run as Python."""

from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from vaultkit.dice import TooManyDiceError
from vaultkit.formula import operators
from vaultkit.formula.budget import budget, spend
from vaultkit.formula.errors import FormulaError, Reason, UnknownError
from vaultkit.formula.functions import FUNCTIONS, arity_fault
from vaultkit.formula.limits import MAX_STEPS
from vaultkit.formula.operators import Operator
from vaultkit.formula.tree import Expression, walk
from vaultkit.formula.values import Phrase, Value, pay_for, tidy, truthy
from vaultkit.wording import counted

Lookup = Callable[[str], Value]
"""Gives the value of a name. A link is asked for as `[[text]]`."""
Program = Callable[[Lookup], Value]
Lazy = tuple[Callable[[list[Program], Lookup], Value], int]
"""A function that works out only the values that it needs, and how many it takes."""

_PARTS_A_STEP = 6
_INDEXED = ("about", "length", "matches")
"""These take no longer on a long list."""


@dataclass(frozen=True)
class Dialect:
    """What the signs and functions mean, which differs a little between rules and queries."""

    operators: Mapping[str, Operator]
    """Without `and` and `or` among them, those two stop at the side that settles it."""
    index: Operator
    functions: Mapping[str, Callable[..., Value]]
    lazy: Mapping[str, Lazy]


def _known(parts: list[Program], lookup: Lookup) -> bool:
    return _or_else([parts[0], lambda _: None], lookup) is not None


def _or_else(parts: list[Program], lookup: Lookup) -> Value:
    """The second value, when the first is unknown for want of a trait."""
    try:
        return parts[0](lookup)
    except UnknownError as unknown:
        if unknown.caused_by("broken"):
            raise
        return parts[1](lookup)


def _choice(parts: list[Program], lookup: Lookup) -> Value:
    return parts[1 if truthy(parts[0](lookup)) else 2](lookup)


def _default(parts: list[Program], lookup: Lookup) -> Value:
    value = parts[0](lookup)
    if not isinstance(value, list):
        return parts[1](lookup) if value is None else value
    fallback = parts[1](lookup) if any(item is None for item in value) else None
    return pay_for([fallback if item is None else item for item in value])


_LAZY: dict[str, Any] = {
    "choice": (_choice, 3),
    "default": (_default, 2),
    "known": (_known, 1),
    "or_else": (_or_else, 2),
}
RULES = Dialect(operators.OPERATORS, operators.index, FUNCTIONS, _LAZY)
FUNCTION_NAMES = ChainMap(FUNCTIONS, _LAZY).keys()
"""A live view, which also has the functions that are registered later."""


def run(program: Program, lookup: Lookup) -> Value:
    """Raises `UnknownError` for want of an input, and `FormulaError` for a fault of its own."""
    if not budget.depth:
        budget.left = MAX_STEPS
    budget.depth += 1
    try:
        return program(lookup)
    except TooManyDiceError as error:
        raise FormulaError(str(error)) from None
    except RecursionError:
        raise FormulaError("the formula calls itself without end") from None
    finally:
        budget.depth -= 1


def evaluate(expression: Expression, lookup: Lookup) -> Value:
    return run(prepare(expression), lookup)


def prepare(expression: Expression, dialect: Dialect = RULES) -> Program:
    """Turns an expression into a closure, which is quicker to run many times."""
    parts = [prepare(part, dialect) for part in expression.parts]
    return _BUILDERS[expression.kind](expression, parts, dialect)


def steps_in(expression: Expression) -> int:
    """What it costs to run each part of an expression once."""
    return 1 + sum(1 for _ in walk(expression)) // _PARTS_A_STEP


def call_fault(call: Expression, dialect: Dialect = RULES) -> str | None:
    """What is wrong with the number of values given to a built-in function."""
    name, given = call.text, len(call.parts)
    if name in dialect.lazy:
        wanted = dialect.lazy[name][1]
        fault = f"{name}() takes {counted(wanted, 'value')}, not {given}"
        return None if given == wanted else fault
    return arity_fault(name, given, dialect.functions) if name in dialect.functions else None


def _run_all(parts: Sequence[Program], lookup: Lookup) -> list[Value]:
    """Goes on past an unknown part, so that the GM hears of every missing input at once."""
    values = []
    reasons: tuple[Reason, ...] = ()
    for part in parts:
        try:
            values.append(part(lookup))
        except UnknownError as unknown:
            reasons += unknown.reasons
    if reasons:
        raise UnknownError(*reasons)
    return values


def _literal(expression: Expression, *_: object) -> Program:
    value: Value = expression.text
    if expression.kind == "number":
        value = tidy(Fraction(value))
    elif expression.kind == "constant":
        value = {"true": True, "false": False, "null": None}[value]
    return lambda _: value


def _dice(expression: Expression, *_: object) -> Program:
    count, faces = expression.text.split("d")
    return lambda _: operators.throw(int(count or 1), int(faces))


def _name(expression: Expression, *_: object) -> Program:
    name = expression.text if expression.kind == "name" else f"[[{expression.text}]]"
    return lambda lookup: lookup(name)


def _binary(expression: Expression, parts: list[Program], dialect: Dialect) -> Program:
    apply = dialect.operators[expression.text]
    return lambda lookup: apply(*_run_all(parts, lookup))


def _logic(expression: Expression, parts: list[Program], dialect: Dialect) -> Program:
    if expression.text in dialect.operators:
        return _binary(expression, parts, dialect)
    decisive = expression.text == "or"

    def connect(lookup: Lookup) -> bool:
        # One decisive side settles it, even when the other is unknown.
        reasons: tuple[Reason, ...] = ()
        for part in parts:
            try:
                if truthy(part(lookup)) == decisive:
                    return decisive
            except UnknownError as unknown:
                reasons += unknown.reasons
        if reasons:
            raise UnknownError(*reasons)
        return not decisive

    return connect


def _lambda(expression: Expression, parts: list[Program], _: Dialect) -> Program:
    names, body, steps = expression.names, parts[0], steps_in(expression)

    def close_over(outer: Lookup) -> Value:
        def function(*arguments: Value) -> Value:
            if len(arguments) != len(names):
                given = counted(len(arguments), "value")
                raise FormulaError(f"({', '.join(names)}) => … was given {given}")
            spend(steps)
            bound = dict(zip(names, arguments, strict=True))
            return body(lambda name: bound[name] if name in bound else outer(name))

        return function

    return close_over


def _call(expression: Expression, parts: list[Program], dialect: Dialect) -> Program:
    name = expression.text
    if fault := call_fault(expression, dialect):
        return _refusal(FormulaError, fault)
    if name in dialect.lazy:
        lazy = dialect.lazy[name][0]
        return lambda lookup: lazy(parts, lookup)
    built_in = dialect.functions.get(name)
    # A rulebook's own function pays for what it does with its values.
    reads_all = built_in is not None and name not in _INDEXED

    def call(lookup: Lookup) -> Value:
        function = built_in or lookup(name)
        if not callable(function):
            raise FormulaError(f'"{name}" is not a function')
        arguments = _run_all(parts, lookup)
        if reads_all:
            pay_for(arguments)
        return pay_for(function(*arguments))

    return call


def _member(expression: Expression, parts: list[Program], dialect: Dialect) -> Program:
    owner, name, index = parts[0], expression.text, dialect.index
    return lambda lookup: index(owner(lookup), name)


def _refusal(error: type[Exception], cause: object) -> Program:
    def refuse(_: Lookup) -> Value:
        raise error(cause)

    return refuse


_BUILDERS: dict[str, Callable[[Expression, list[Program], Dialect], Program]] = {
    "number": _literal,
    "string": _literal,
    "constant": _literal,
    "dice": _dice,
    "name": _name,
    "link": _name,
    "binary": _binary,
    "logic": _logic,
    "lambda": _lambda,
    "call": _call,
    "member": _member,
    "list": lambda _, parts, __: lambda lookup: pay_for(_run_all(parts, lookup)),
    "object": lambda e, parts, _: lambda lookup: pay_for(
        dict(zip(e.names, _run_all(parts, lookup), strict=True))
    ),
    "phrase": lambda _, parts, __: lambda lookup: Phrase(tuple(_run_all(parts, lookup))),
    "index": lambda _, parts, dialect: lambda lookup: dialect.index(*_run_all(parts, lookup)),
    "not": lambda _, parts, __: lambda lookup: not truthy(parts[0](lookup)),
    "negate": lambda _, parts, __: lambda lookup: operators.negate(parts[0](lookup)),
    "broken": lambda e, *_: _refusal(UnknownError, Reason("broken", e.text)),
}
