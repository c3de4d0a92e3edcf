"""Evaluates expressions, within a budget of steps. Nothing is ever run as Python."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from vaultkit.dice import TooManyDiceError, total_of
from vaultkit.formula import operators
from vaultkit.formula.errors import FormulaError, Reason, UnknownError
from vaultkit.formula.functions import FUNCTIONS, arity_fault
from vaultkit.formula.limits import MAX_STEPS
from vaultkit.formula.tree import Expression
from vaultkit.formula.values import Phrase, Value, tidy, truthy

Lookup = Callable[[str], Value]
"""Gives the value of a name. A link is asked for as `[[text]]`."""


class _Budget:
    """Shared by a formula and all that it calls upon, so that nesting cannot multiply work."""

    left = 0
    depth = 0

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise FormulaError(f"the formula takes more than {MAX_STEPS:,} steps")

    def pay_for(self, value: Value) -> Value:
        if isinstance(value, str):
            self.spend(len(value))
        elif isinstance(value, list | dict):
            self.spend(len(value))
            for item in value.values() if isinstance(value, dict) else value:
                if isinstance(item, str | list | dict):
                    self.pay_for(item)
        return value


_budget = _Budget()
Program = Callable[[Lookup], Value]


def run(program: Program, lookup: Lookup) -> Value:
    """Raises `UnknownError` for want of an input, and `FormulaError` for a fault of its own."""
    if not _budget.depth:
        _budget.left = MAX_STEPS
    _budget.depth += 1
    try:
        return program(lookup)
    except TooManyDiceError as error:
        raise FormulaError(str(error)) from None
    except RecursionError:
        raise FormulaError("the formula calls itself without end") from None
    finally:
        _budget.depth -= 1


def evaluate(expression: Expression, lookup: Lookup) -> Value:
    return run(prepare(expression), lookup)


def prepare(expression: Expression) -> Program:
    """Turns an expression into a closure, which is quicker to run many times."""
    return _BUILDERS[expression.kind](expression, [prepare(part) for part in expression.parts])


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


def _literal(expression: Expression, _: list[Program]) -> Program:
    value: Value = expression.text
    if expression.kind == "number":
        value = tidy(Fraction(value))
    elif expression.kind == "constant":
        value = {"true": True, "false": False, "null": None}[value]
    return lambda _: value


def _dice(expression: Expression, _: list[Program]) -> Program:
    count, faces = expression.text.split("d")
    if not int(faces):
        return _refusal(FormulaError, "a die needs at least one face")
    return lambda _: total_of(int(count or 1), int(faces))


def _name(expression: Expression, _: list[Program]) -> Program:
    name = expression.text if expression.kind == "name" else f"[[{expression.text}]]"
    return lambda lookup: lookup(name)


def _binary(expression: Expression, parts: list[Program]) -> Program:
    apply = operators.OPERATORS[expression.text]
    if expression.text == "+":
        return lambda lookup: _budget.pay_for(apply(*_run_all(parts, lookup)))
    return lambda lookup: apply(*_run_all(parts, lookup))


def _logic(expression: Expression, parts: list[Program]) -> Program:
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


def _lambda(expression: Expression, parts: list[Program]) -> Program:
    names, body = expression.names, parts[0]

    def close_over(outer: Lookup) -> Value:
        def function(*arguments: Value) -> Value:
            if len(arguments) != len(names):
                raise FormulaError(f"({', '.join(names)}) => … was given {len(arguments)} values")
            _budget.spend(1)
            bound = dict(zip(names, arguments, strict=True))
            return body(lambda name: bound[name] if name in bound else outer(name))

        return function

    return close_over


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
    if isinstance(value, list):
        return [parts[1](lookup) if item is None else item for item in value]
    return parts[1](lookup) if value is None else value


_LAZY: dict[str, tuple[Callable[[list[Program], Lookup], Value], int]] = {
    "choice": (_choice, 3),
    "default": (_default, 2),
    "known": (_known, 1),
    "or_else": (_or_else, 2),
}
FUNCTION_NAMES = frozenset({*FUNCTIONS, *_LAZY})


def call_fault(call: Expression) -> str | None:
    """What is wrong with the number of values given to a built-in function."""
    name, given = call.text, len(call.parts)
    if name in _LAZY:
        wanted = _LAZY[name][1]
        return None if given == wanted else f"{name}() takes {wanted} values, not {given}"
    return arity_fault(name, given) if name in FUNCTIONS else None


def _call(expression: Expression, parts: list[Program]) -> Program:
    name = expression.text
    if fault := call_fault(expression):
        return _refusal(FormulaError, fault)
    if name in _LAZY:
        lazy = _LAZY[name][0]
        return lambda lookup: lazy(parts, lookup)
    built_in = FUNCTIONS.get(name)

    def call(lookup: Lookup) -> Value:
        function = built_in or lookup(name)
        if not callable(function):
            raise FormulaError(f'"{name}" is not a function')
        arguments = _run_all(parts, lookup)
        _budget.spend(sum(len(a) for a in arguments if isinstance(a, list | str)))
        return _budget.pay_for(function(*arguments))

    return call


def _refusal(error: type[Exception], cause: object) -> Program:
    def refuse(_: Lookup) -> Value:
        raise error(cause)

    return refuse


_BUILDERS: dict[str, Callable[[Expression, list[Program]], Program]] = {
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
    "list": lambda _, parts: lambda lookup: _budget.pay_for(_run_all(parts, lookup)),
    "object": lambda e, parts: lambda lookup: _budget.pay_for(
        dict(zip(e.names, _run_all(parts, lookup), strict=True))
    ),
    "phrase": lambda _, parts: lambda lookup: Phrase(tuple(_run_all(parts, lookup))),
    "member": lambda e, parts: lambda lookup: _budget.pay_for(
        operators.member(parts[0](lookup), e.text)
    ),
    "index": lambda _, parts: lambda lookup: operators.index(*_run_all(parts, lookup)),
    "not": lambda _, parts: lambda lookup: not truthy(parts[0](lookup)),
    "negate": lambda _, parts: lambda lookup: operators.OPERATORS["-"](0, parts[0](lookup)),
    "broken": lambda e, _: _refusal(UnknownError, Reason("broken", e.text)),
}
