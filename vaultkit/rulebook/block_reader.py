"""One `vaultkit` block to a `Book`, with a finding at each mistake."""

from collections.abc import Sequence as Lines
from functools import cache
from types import UnionType
from typing import Any, Literal, cast, get_args, get_origin

import msgspec

from vaultkit.diagnostics import Finding
from vaultkit.formula.errors import FormulaError
from vaultkit.formula.parser import parse, parse_phrase
from vaultkit.formula.tree import Expression
from vaultkit.rulebook.book import Book
from vaultkit.rulebook.definitions import (
    Constant,
    Definition,
    Example,
    Expectation,
    Formula,
    Place,
    Shape,
    Wording,
)
from vaultkit.rulebook.moves import Effect
from vaultkit.source import Span, Text
from vaultkit.syntax.tree import Mapping, Node, Scalar, Sequence
from vaultkit.syntax.yaml_tree import YamlError, parse_yaml, plain
from vaultkit.wording import did_you_mean, key_of, listed

_NOT_FOR_PAGES = {"name", "place", "stated", "cells", "shapes"}


class _MistakeError(Exception):
    def __init__(self, span: Span, message: str) -> None:
        self.span, self.message = span, message


@cache
def _keys(shape: Any) -> dict[str, msgspec.structs.FieldInfo]:
    fields = msgspec.structs.fields(shape)
    return {key_of(f.name): f for f in fields if f.name not in _NOT_FOR_PAGES}


def book_keys() -> list[str]:
    return [key.name for key in _keys(Book).values()]


def _is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and node.value is None and not node.text


class BlockReader:
    def __init__(self, place: Place) -> None:
        self._place = place
        self.findings: list[Finding] = []

    def read(self, lines: Lines[Text]) -> Book:
        try:
            if (node := parse_yaml(lines)) is not None:
                return self._definition(Book, "the block", node, node.span)  # type: ignore[no-any-return]
        except (YamlError, _MistakeError) as error:
            advice = "a formula or message that holds : or # or starts with { [ ! goes in quotes"
            if "twice" in error.message:
                self._report(error.span, "defined-twice", error.message, "keep one of the two")
            else:
                self._report(error.span, "bad-rulebook", error.message, advice)
        return Book(name="", place=self._place)

    def _at(self, span: Span) -> Place:
        return msgspec.structs.replace(self._place, span=span)

    def _report(self, span: Span, rule: str, message: str, advice: str = "") -> None:
        self.findings.append(Finding(self._place.path, span, rule, message, advice))

    def _definition(self, shape: type[Definition], name: str, node: Node, span: Span) -> Any:
        if shape is Constant:
            return Constant(name=name, place=self._at(span), stated=("value",), value=plain(node))
        if shape.SHORT and not isinstance(node, Mapping) and not _is_empty(node):
            node = Mapping(((Scalar(shape.SHORT, shape.SHORT, span), node),), span, flow=False)
        values: dict[str, Any] = {}
        for key, value in _pairs(node, name):
            try:
                self._read_key(shape, key, value, values)
            except _MistakeError as mistake:
                self._report(mistake.span, "bad-rulebook", mistake.message)
        return shape(name=name, place=self._at(span), stated=tuple(values), **values)

    def _read_key(
        self, shape: type[Definition], key: Scalar, node: Node, values: dict[str, Any]
    ) -> None:
        keys = _keys(cast(Any, shape))
        if known := keys.get(key_of(key.text)):
            values[known.name] = self._value(known.type, key.text, node, key.span)
        elif shape is Book:
            kind = self._definition(Shape, key.text, node, key.span)
            values.setdefault("shapes", {})[key_of(key.text)] = kind
        else:
            names = [known.name.rstrip("_") for known in keys.values()]
            hint = did_you_mean(key.text, names) or f"; the keys here are {listed(names)}"
            raise _MistakeError(key.span, f'"{key.text}" has no meaning here{hint}')

    def _value(self, wanted: Any, name: str, node: Node, span: Span) -> Any:
        if isinstance(wanted, UnionType):
            wanted = get_args(wanted)[0]
        if get_origin(wanted) is dict:
            return self._dictionary(get_args(wanted)[1], name, node)
        if get_origin(wanted) is tuple:
            return self._tuple(get_args(wanted)[0], name, node)
        if wanted is Any:
            return plain(node)
        if isinstance(wanted, type) and issubclass(wanted, Definition):
            return self._definition(wanted, name, node, span)
        return self._scalar(wanted, name, node)

    def _dictionary(self, wanted: Any, name: str, node: Node) -> dict[str, Any]:
        defines = isinstance(wanted, type) and issubclass(wanted, Definition)
        values = {}
        for key, value in _pairs(node, name):
            known_as = key_of(key.text) if defines else key.text
            if known_as in values:
                self._report(key.span, "defined-twice", f'"{key.text}" is defined twice here')
            values[known_as] = self._value(wanted, key.text, value, key.span)
        return values

    def _tuple(self, wanted: Any, name: str, node: Node) -> tuple[Any, ...]:
        if wanted is Expectation:
            return tuple(
                Expectation(self._formula(Formula, key), plain(value))
                for key, value in _pairs(node, name)
            )
        if not isinstance(node, Sequence) and _is_empty(node):
            return ()
        items = node.items if isinstance(node, Sequence) else (node,)
        name = name.removesuffix("s") if wanted in (Example, Effect) else name
        return tuple(self._value(wanted, name, item, item.span) for item in items)

    def _scalar(self, wanted: Any, name: str, node: Node) -> Any:
        if not isinstance(node, Scalar):
            raise _MistakeError(node.span, f"{name} takes one value; put it in quotes")
        if wanted in (Formula, Wording):
            return self._formula(wanted, node)
        if wanted is bool:
            if node.text.lower() not in ("true", "false", "yes", "no"):
                raise _MistakeError(node.span, f'{name} must be true or false, not "{node.text}"')
            return node.text.lower() in ("true", "yes")
        if get_origin(wanted) is Literal:
            if node.text.lower() not in get_args(wanted):
                choices = listed(get_args(wanted), "or")
                raise _MistakeError(node.span, f'{name} must be {choices}, not "{node.text}"')
            return node.text.lower()
        return node.text.strip()

    def _formula(self, shape: type[Formula], node: Scalar) -> Formula:
        text = node.text.strip()
        try:
            expression = (parse_phrase if shape is Wording else parse)(text)
        except FormulaError as error:
            self._report(node.span, "bad-formula", str(error), "correct the formula")
            expression = Expression("broken", f"{self._place.path} has a bad formula")
        return shape(text, expression, self._at(node.span))


def _pairs(node: Node, name: str) -> tuple[tuple[Scalar, Node], ...]:
    if isinstance(node, Mapping):
        return node.pairs
    if _is_empty(node):
        return ()
    raise _MistakeError(node.span, f'{name} must be made of "name: value" lines')
