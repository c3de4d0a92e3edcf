"""Dataview's functions: those of rules, with Dataview's ways with null and lists, and its own."""

import re
from dataclasses import replace
from functools import reduce, wraps

from vaultkit.formula.budget import spend
from vaultkit.formula.errors import FormulaError, MismatchError
from vaultkit.formula.evaluator import Dialect
from vaultkit.formula.functions import FUNCTIONS as OF_RULES
from vaultkit.formula.functions.registry import Function, as_list, as_text, over_lists, skips_null
from vaultkit.formula.functions.text import joined
from vaultkit.formula.values import Value, described, is_number, one_or_many, truthy
from vaultkit.query.dates import CLOCK_FAULT, FROM_THE_CLOCK, Date, read_date
from vaultkit.query.display import as_markdown
from vaultkit.query.durations import Duration, read_duration
from vaultkit.query.errors import UnsupportedError
from vaultkit.query.links import Link
from vaultkit.query.names import Destination
from vaultkit.query.operators import OPERATORS, index
from vaultkit.query.records import WHOLE_FAULT, Fields

_AS_IN_RULES = (
    "list object typeof length ceil floor trunc min max minby maxby nonnull lower upper "
    "startswith endswith replace substring truncate padleft padright split containsword "
    "regextest regexmatch regexreplace"
)
_PASS_ROWS_ON = ("list", "array", "object", "typeof", "default", "ldefault", "choice", "extract")
_TABLE: dict[str, Function] = {name: OF_RULES[name] for name in _AS_IN_RULES.split()}


def _function(implementation: Function) -> Function:
    _TABLE[implementation.__name__.strip("_")] = implementation
    return implementation


def _as(kind: type, wanted: str, value: Value) -> Value:
    if not isinstance(value, kind):
        raise MismatchError(f"{wanted} is needed here, not {described(value)}")
    return value


def _null_for_null(implementation: Function) -> Function:
    """A rule takes null as an empty list."""

    @wraps(implementation)
    def apply(values: Value, *rest: Value) -> Value:
        return None if values is None else implementation(values, *rest)

    return apply


def _testing(implementation: Function) -> Function:
    """A function after anything but a list is just one more true value."""

    def apply(*values: Value) -> Value:
        listed = values and isinstance(values[0], list)
        return implementation(*values) if listed else implementation(list(values))

    return apply


_TABLE |= {"array": OF_RULES["list"]}
_TABLE |= {n: _null_for_null(OF_RULES[n]) for n in ("map", "filter", "flat", "slice", "unique")}
_TABLE |= {name: _testing(OF_RULES[name]) for name in ("any", "all", "none")}
_TABLE |= {name: over_lists(1)(OF_RULES[name]) for name in ("contains", "icontains", "econtains")}


@_function
@over_lists(0)
def _choice(test: Value, then: Value, otherwise: Value) -> Value:
    return then if truthy(test) else otherwise


@_function
def _ldefault(value: Value, fallback: Value) -> Value:
    return fallback if value is None else value


_TABLE["default"] = over_lists(0, 1)(_ldefault)


@_function
def _round(value: Value, digits: Value = None) -> Value:
    return OF_RULES["round"](value, 0 if digits is None else digits)


@_function
@over_lists(0)
@skips_null
def _number(value: Value) -> Value:
    return OF_RULES["number"](value if is_number(value) else as_text(value))


@_function
def _string(value: Value) -> Value:
    return as_markdown(value)


@_function
@over_lists(1)
def _join(values: Value, separator: Value = None) -> Value:
    texts = [as_markdown(value) for value in one_or_many(values)]
    return joined(texts, ", " if separator is None else as_text(separator))


@_function
def _sort(values: Value, measure: Value = None) -> Value:
    if measure is None and not isinstance(values, list):
        return values
    return OF_RULES["sort"](_as(list, "a list", values), measure)


@_function
def _reverse(values: Value) -> Value:
    return values[::-1] if isinstance(values, list | str) else values


@_function
@skips_null
def _reduce(values: Value, combine: Value) -> Value:
    if not isinstance(combine, str):
        return OF_RULES["reduce"](values, combine)
    if combine not in tuple("+-*/&|"):
        raise MismatchError("reduce() takes a function, or one of + - * / & |")
    sign = {"&": "and", "|": "or"}.get(combine, combine)
    return reduce(OPERATORS[sign], values) if as_list(values) else None


@_function
def _sum(values: Value) -> Value:
    return _reduce(values, "+") if isinstance(values, list) else values


@_function
def _product(values: Value) -> Value:
    return _reduce(values, "*") if isinstance(values, list) else values


@_function
def _average(values: Value) -> Value:
    total = _sum(values)
    return (
        OPERATORS["/"](total, len(values))
        if isinstance(values, list) and total is not None
        else total
    )


@_function
@over_lists(0)
def _extract(owner: Value, *names: Value) -> Value:
    return {as_text(name): index(owner, name) for name in names}


@_function
@over_lists(0)
@skips_null
def _date(value: Value) -> Value:
    if isinstance(value, Link):
        named = read_date(value.display or "") or read_date(value.path)
        return named or index(value.member("file"), "day")
    if isinstance(value, str) and re.fullmatch(FROM_THE_CLOCK, value):
        raise UnsupportedError(CLOCK_FAULT)
    return value if isinstance(value, Date) else read_date(as_text(value))


@_function
@over_lists(0)
@skips_null
def _dur(value: Value) -> Value:
    return value if isinstance(value, Duration) else read_duration(as_text(value).strip())


@_function
@over_lists(0)
@skips_null
def _striptime(date: Value) -> Value:
    return _as(Date, "a date", date).day()


@_function
@over_lists(0)
def _dateformat(date: Value, form: Value) -> Value:
    spend(len(as_text(form)))
    return None if date is None else _as(Date, "a date", date).formatted(form)


@_function
def _meta(link: Value) -> Value:
    return _as(Link, "a link", link).meta()


@_function
@over_lists(0, 1)
@skips_null
def _embed(link: Value, embedded: Value = True) -> Value:
    return replace(_as(Link, "a link", link), embed=_as(bool, "true or false", embedded))


@_function
@over_lists(0)
def _elink(address: Value, words: Value = None) -> Value:
    if address is None:
        return None
    destination = re.sub(r"[<>\s]", lambda sign: f"%{ord(sign[0]):02X}", as_text(address))
    return f"[{as_text(address if words is None else words)}](<{destination}>)"


@over_lists(1, 2)
def link_from(here: Link, *values: Value) -> Value:
    """`link()`, which must know where the query stands."""
    if not 1 <= len(values) <= 3:
        raise FormulaError("link() takes a path, and then its words")
    target, words, embed = (*values, None, None)[:3]
    if target is None:
        return None
    if not isinstance(target, Link):
        path, _, subpath = as_text(target).partition("#")
        target = here.pages.link(Destination(path, subpath, None, bool(embed)), here.path)
    return target if words is None else replace(target, display=as_text(words))


def _on_parts(implementation: Function) -> Function:
    """Dataview would go through all the fields of a note, which are never listed here."""

    @wraps(implementation)
    def apply(*values: Value) -> Value:
        if any(isinstance(value, Fields) for value in values):
            raise UnsupportedError(WHOLE_FAULT)
        return implementation(*values)

    return apply


FUNCTIONS = {name: f if name in _PASS_ROWS_ON else _on_parts(f) for name, f in _TABLE.items()}
QUERIES = Dialect(OPERATORS, index, FUNCTIONS, {})
