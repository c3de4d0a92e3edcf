"""YAML 1.2 with positions, built from the events of PyYAML's C parser.

PyYAML's own loaders follow YAML 1.1, where `no` is false and `1:30` is ninety, and they put no
bound on nesting or aliases.
"""

import re
from collections import abc
from typing import Any

import yaml
from yaml._yaml import CParser

from vaultkit.source import Span, Text
from vaultkit.syntax.limits import (
    MAX_YAML_CHARACTERS,
    MAX_YAML_DEPTH,
    MAX_YAML_DIRECTIVES,
    MAX_YAML_VALUES,
)
from vaultkit.syntax.tree import Mapping, Node, Scalar, Sequence
from vaultkit.syntax.yaml_errors import YamlError, YamlTooLargeError, explain

__all__ = ["YamlError", "YamlTooLargeError", "parse_yaml", "parse_yaml_at", "plain"]

_WORDS: dict[str, bool | float | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys((".nan", ".NaN", ".NAN"), float("nan")),
    **{
        sign + word: float(sign + "inf")
        for sign in ("", "+", "-")
        for word in (".inf", ".Inf", ".INF")
    },
}
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?[0-9]++)|(?P<based>0o[0-7]++|0x[0-9a-fA-F]++)"
    r"|[-+]?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?)(?:[eE][-+]?[0-9]++)?"
)
_LONGEST_NUMBER = 100

# The C parser refuses these or takes them for line ends, so private-use characters stand in.
_AWKWARD_CODES = [*range(9), *range(0xB, 0x20), *range(0x7F, 0xA0)]
_AWKWARD_CODES += [0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF]
_AWKWARD = re.compile(f"[{''.join(map(chr, _AWKWARD_CODES))}]")
_TO_STAND_INS = {code: code + 0x100000 for code in _AWKWARD_CODES}
_FROM_STAND_INS = {stand_in: code for code, stand_in in _TO_STAND_INS.items()}
_SHORTEN = "Move most of this into notes of its own."


def parse_yaml(lines: abc.Sequence[Text]) -> Node | None:
    """The value that these lines spell, or None if they hold none. Raises `YamlError`."""
    places = [(line.line, line.column) for line in lines]
    return _Builder([line.text for line in lines], places).document()


def parse_yaml_at(source: str, line: int) -> Node | None:
    """Like `parse_yaml`, for whole lines of a note from `line` on."""
    texts = source.split("\n", MAX_YAML_VALUES)
    return _Builder(texts, [(n, 1) for n in range(line, line + len(texts))]).document()


def plain(node: Node | None) -> Any:
    """Dictionaries, lists and scalars. Keys are text, as written."""
    if isinstance(node, Scalar):
        return node.value
    if isinstance(node, Mapping):
        return {key.text: plain(value) for key, value in node.pairs}
    return None if node is None else [plain(item) for item in node.items]


def _resolve(text: str) -> str | int | float | bool | None:
    """An unquoted scalar's value. A whole number too long for 64 bits stays text."""
    if text in _WORDS:
        return _WORDS[text]
    match = _NUMBER.fullmatch(text)
    if not match or len(text) > _LONGEST_NUMBER:
        return text
    if not match.lastgroup:
        return float(text)
    number = int(text, 10 if match.lastgroup == "decimal" else 0)
    return number if number.bit_length() < 64 else text


class _Builder:
    def __init__(self, texts: list[str], places: list[tuple[int, int]]) -> None:
        self.texts = texts
        self.places = places
        source = "\n".join(texts) + "\n"
        if len(texts) > MAX_YAML_VALUES or source.count("\n%") > MAX_YAML_DIRECTIVES:
            raise YamlTooLargeError(Span.at(*places[0]), "there are too many lines", _SHORTEN)
        self.stand_ins = bool(_AWKWARD.search(source))
        if self.stand_ins:
            source = source.translate(_TO_STAND_INS)
        self.next_event: abc.Callable[[], Any] = CParser(source.encode(errors="replace")).get_event
        self.anchors: dict[str, tuple[Node, int, int, int]] = {}
        """Each anchor's node, with its count of values, its characters and its height."""
        self.values = self.characters = self.deepest = 0

    def document(self) -> Node | None:
        try:
            self.next_event()
            if type(self.next_event()) is yaml.StreamEndEvent:
                return None
            node = self.node(self.next_event(), 0)
            self.next_event()
            after = self.next_event()
        except yaml.MarkedYAMLError as error:
            mark, message, advice = explain(error, self.texts)
            raise YamlError(self.span(mark, mark), message, advice) from None
        except (yaml.YAMLError, UnicodeError):
            raise YamlError(Span.at(*self.places[0]), "this cannot be read as YAML") from None
        if type(after) is not yaml.StreamEndEvent:
            span = self.span(after.start_mark, after.end_mark)
            raise YamlError(span, "a second block of YAML starts here", "Remove this divider.")
        return node

    def span(self, start: Any, end: Any) -> Span:
        try:
            line, column = self.places[start.line]
            end_line, end_column = self.places[end.line]
        except IndexError:
            return Span(*self.place(start.line, start.column), *self.place(end.line, end.column))
        return Span(line, column + start.column, end_line, end_column + end.column)

    def place(self, index: int, column: int) -> tuple[int, int]:
        if index >= len(self.places):
            index, column = -1, len(self.texts[-1])
        return self.places[index][0], self.places[index][1] + column

    def node(self, event: Any, depth: int) -> Node:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self.alias(event, depth)
        if event.anchor is not None:
            return self.anchored(event, depth)
        self.values += 1
        if depth > self.deepest or self.values > MAX_YAML_VALUES:
            self.check_size(event, depth)
        if kind is yaml.ScalarEvent:
            return self.scalar(event)
        if kind is yaml.SequenceStartEvent:
            return self.sequence(event, depth + 1)
        return self.mapping(event, depth + 1)

    def check_size(self, event: Any, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > MAX_YAML_DEPTH:
            message = f"values are nested more than {MAX_YAML_DEPTH} deep"
        elif self.values > MAX_YAML_VALUES:
            message = f"there are more than {MAX_YAML_VALUES:,} values, counting repeats"
        elif self.characters > MAX_YAML_CHARACTERS:
            message = f"there are more than {MAX_YAML_CHARACTERS:,} characters, counting repeats"
        else:
            return
        span = self.span(event.start_mark, event.end_mark)
        raise YamlTooLargeError(span, message, _SHORTEN)

    def anchored(self, event: Any, depth: int) -> Node:
        name, event.anchor = event.anchor, None
        values, characters, deepest = self.values, self.characters, self.deepest
        self.deepest = depth
        node = self.node(event, depth)
        height = self.deepest - depth
        self.anchors[name] = (node, self.values - values, self.characters - characters, height)
        self.deepest = max(self.deepest, deepest)
        return node

    def alias(self, event: Any, depth: int) -> Node:
        if event.anchor not in self.anchors:
            raise YamlError(
                self.span(event.start_mark, event.end_mark),
                "a value that starts with * is taken for the name of an earlier value",
                "Put the whole value in quotes.",
            )
        node, values, characters, height = self.anchors[event.anchor]
        self.values += values
        self.characters += characters
        self.check_size(event, depth + height)
        return node

    def scalar(self, event: Any) -> Scalar:
        text = event.value
        self.characters += len(text)
        if self.stand_ins:
            text = text.translate(_FROM_STAND_INS)
        span = self.span(event.start_mark, event.end_mark)
        if not event.style and event.tag not in ("!", "tag:yaml.org,2002:str"):
            return Scalar(_resolve(text), text, span)
        if event.style in ("|", ">"):
            span = self.without_blank_end(event.start_mark, event.end_mark)
        return Scalar(text, text, span)

    def without_blank_end(self, start: Any, end: Any) -> Span:
        """The parser runs a `|` or `>` scalar on to the start of the next line of text."""
        last = max(start.line, end.line - 1)
        while last > start.line and not self.texts[last].strip():
            last -= 1
        return Span(*self.place(start.line, start.column), *self.place(last, len(self.texts[last])))

    def sequence(self, start: Any, depth: int) -> Sequence:
        items = []
        while type(event := self.next_event()) is not yaml.SequenceEndEvent:
            items.append(self.node(event, depth))
        flow = bool(start.flow_style)
        return Sequence(tuple(items), self.around(start, event, None if flow else items[-1]), flow)

    def mapping(self, start: Any, depth: int) -> Mapping:
        pairs: dict[str, tuple[Scalar, Node]] = {}
        value = None
        while type(event := self.next_event()) is not yaml.MappingEndEvent:
            key = self.node(event, depth)
            if not isinstance(key, Scalar):
                key = self.as_name(key, event)
            if key.text in pairs:
                first = pairs[key.text][0].span.line
                message = f'"{key.text[:60]}" is given twice, here and on line {first}'
                raise YamlError(key.span, message, "Keep one of the two.")
            value = self.node(self.next_event(), depth)
            pairs[key.text] = (key, value)
        flow = bool(start.flow_style)
        return Mapping(
            tuple(pairs.values()), self.around(start, event, None if flow else value), flow
        )

    def as_name(self, key: Node, event: Any) -> Scalar:
        """Obsidian turns a key that is a list or a map, as in `{{date}}`, into text."""
        start, span = event.start_mark, key.span
        end = start.column + span.end_column - span.column if span.line == span.end_line else None
        text = self.texts[start.line][start.column : end]
        return Scalar(text, text, span)

    def around(self, start: Any, end: Any, last: Node | None) -> Span:
        """A collection's span. Without brackets it ends with its last value."""
        if last is not None:
            line, column = self.place(start.start_mark.line, start.start_mark.column)
            if (last.span.end_line, last.span.end_column) >= (line, column):
                return Span(line, column, last.span.end_line, last.span.end_column)
        return self.span(start.start_mark, end.end_mark)
