"""Small edits to one note, right for its frontmatter and its body alike."""

import re
from collections.abc import Iterable, Iterator

from vaultkit.actions.spelling import as_yaml
from vaultkit.sheets.from_yaml import text_of
from vaultkit.source import Edit, Span, Text, appended
from vaultkit.syntax.tree import Mapping, Node, Scalar, Sequence
from vaultkit.vault.index import Vault
from vaultkit.vault.properties import properties_added, property_pairs
from vaultkit.wording import key_of

_EMPTY_LINE = re.compile(r"[\s>]*+(?:[-*+]|\d+[.)])?\s*+(?:[*_]*+[\w -]++[*_]*+::?[*_]*+)?\s*+")


def nodes_in(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Sequence):
        for item in node.items:
            yield from nodes_in(item)
    elif isinstance(node, Mapping):
        yield from _nodes_in_pairs(node.pairs)


def _nodes_in_pairs(pairs: Iterable[tuple[Scalar, Node]]) -> Iterator[Node]:
    for key, value in pairs:
        yield key
        yield from nodes_in(value)


def last_line(node: Node) -> int:
    ends = (n.span for n in nodes_in(node) if isinstance(n, Scalar) or n.flow)
    return max(span.end_line - (span.end_column == 1) for span in ends)


def whole_lines(first: int, last: int) -> Span:
    return Span(first, 1, last + 1, 1)


class Page:
    def __init__(self, vault: Vault, path: str) -> None:
        self.document = vault.document(path)
        self._text = vault.text(path)
        self.lines = self._text.split("\n")
        self.pairs = property_pairs(self.document)
        self.nodes = list(_nodes_in_pairs(self.pairs))

    def line(self, number: int) -> str:
        return self.lines[number - 1]

    def in_frontmatter(self, line: int) -> bool:
        return bool(self.document.frontmatter and line < self.document.frontmatter.end_line)

    def scalar_at(self, text: Text) -> Scalar | None:
        place = (text.line, text.column)
        for node in self.nodes:
            span = node.span
            within = (span.line, span.column) <= place <= (span.end_line, span.end_column)
            if within and isinstance(node, Scalar) and node.text:
                return node
        return None

    def replace(self, text: Text, new: str) -> Edit:
        """Within a YAML text it keeps the quoting, unless that could not hold the result."""
        scalar = self.scalar_at(text)
        if scalar is None:
            return Edit(text.span, new)
        whole = text_of(scalar)
        start = whole.column - 1
        is_literal = self.line(whole.line)[start : start + len(whole.text)] == whole.text
        if is_literal and not re.search(r"""["'\\:#,\[\]{}]""", new):
            return Edit(text.span, new)
        offset = text.column - whole.column
        changed = whole.text[:offset] + new + whole.text[offset + len(text.text) :]
        line_end = "\n" if scalar.span.end_column == 1 else ""
        return Edit(scalar.span, as_yaml(changed) + line_end)

    def delete(self, span: Span) -> Edit:
        """Takes one of a series off its line, with its comma; or the line, if nothing is left."""
        if span.end_line != span.line:
            return Edit(span, "")
        line = self.line(span.line)
        before, after = line[: span.column - 1], line[span.end_column - 1 :]
        if trailing := re.match(r"\s*[,;]\s*", after):
            return Edit(
                Span(span.line, span.column, span.line, span.end_column + trailing.end()), ""
            )
        if leading := re.search(r"\s?[,;]\s*$", before):
            return Edit(Span(span.line, leading.start() + 1, span.line, span.end_column), "")
        if _EMPTY_LINE.fullmatch(before + after) and not re.match(r"[^\s>*+-]", line):
            return Edit(whole_lines(span.line, span.line), "")
        return Edit(span, "")

    def insert_lines(self, after: int, lines: list[str]) -> Edit:
        """It also suits a last line that has no line end."""
        return Edit(Span.at(after, len(self.line(after)) + 1), "".join(f"\n{x}" for x in lines))

    def property_named(self, names: set[str]) -> tuple[Scalar, Node] | None:
        return next((pair for pair in self.pairs if key_of(pair[0].text) in names), None)

    def set_property(self, name: str, spellings: set[str], yaml: str) -> Edit:
        if pair := self.property_named(spellings):
            key, node = pair
            if isinstance(node, Scalar):
                return Edit(node.span, yaml if node.text else f" {yaml}")
            end = last_line(node)
            rest = Span(key.span.line, key.span.end_column, end, len(self.line(end)) + 1)
            return Edit(rest, f": {yaml}")
        return properties_added(self.document, {name: yaml})

    def append(self, lines: list[str]) -> Edit:
        return appended(self._text, lines)
