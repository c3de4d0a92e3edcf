"""Parsed expressions. They are plain data, so the cache can keep them."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

Kind = Literal[
    "number", "string", "constant", "dice", "link", "name", "list", "object", "member", "index",
    "call", "lambda", "not", "negate", "binary", "logic", "phrase", "broken",
]  # fmt: skip


class Expression(Struct, frozen=True, array_like=True, gc=False):
    """`text` is the literal, name, member, function or operator; `names` a lambda's or object's."""

    kind: Kind
    text: str = ""
    parts: tuple["Expression", ...] = ()
    names: tuple[str, ...] = ()


def walk(
    expression: Expression, bound: frozenset[str] = frozenset()
) -> Iterator[tuple[Expression, frozenset[str]]]:
    """Every part, in reading order, with the lambda parameters in force there."""
    yield expression, bound
    if expression.kind == "lambda":
        bound |= set(expression.names)
    for part in expression.parts:
        yield from walk(part, bound)


def free_names(expression: Expression) -> list[str]:
    """The names that an expression reads from its surroundings, in reading order."""
    parts = walk(expression)
    return list(
        dict.fromkeys(p.text for p, bound in parts if p.kind == "name" and p.text not in bound)
    )
