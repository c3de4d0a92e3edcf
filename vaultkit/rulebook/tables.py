"""Finds the Markdown table that a block names, and looks for gaps and overlaps in its ranges."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import inf

from vaultkit.diagnostics import Finding
from vaultkit.rulebook.table_values import column_ranges
from vaultkit.source import Text
from vaultkit.syntax.tree import Element, flattened
from vaultkit.vault.anchors import heading_key

Rows = Sequence[Sequence[Text]]


def table_under(body: Iterable[Element], heading: str) -> Rows | None:
    """The first table in a heading's section, less its empty rows."""
    level = 0
    for element in flattened(body):
        if element.kind == "heading":
            if level and element.level <= level:
                return None
            if heading_key(" ".join(t.text for t in element.lines)) == heading_key(heading):
                level = element.level
        elif level and element.kind == "table":
            width = len(element.rows[0])
            rows = [row for row in element.rows if any(cell.text.strip() for cell in row)]
            return [[*row, *[row[0].cut(0, 0)] * width][:width] for row in rows]
    return None


def cell_text(cell: Text) -> str:
    return re.sub(r"^([*_]{1,3})([^*_]+)\1$", r"\2", cell.text.strip()).replace("\\|", "|")


def range_findings(path: str, rows: Rows) -> Iterator[Finding]:
    for name, *cells in zip(*rows, strict=True):
        ranges = column_ranges([cell_text(cell) for cell in cells]) or []
        spans = [
            (-inf if span.low is None else span.low, inf if span.high is None else span.high, cell)
            for span, cell in zip(ranges, cells, strict=False)
            if span
        ]
        spans.sort(key=lambda span: span[:2])
        reached = spans[0][1] if spans else 0
        for low, high, cell in spans[1:]:
            if low > reached + 1:
                gap = _numbers(reached + 1, low - 1)
                message = f"no row of {cell_text(name)} covers {gap}"
                yield Finding(path, cell.span, "table-gap", message, "widen this row or the last")
            elif low <= reached:
                overlap = _numbers(low, min(high, reached))
                message = f"two rows of {cell_text(name)} cover {overlap}"
                advice = "the first in the table is used; narrow one of them"
                yield Finding(path, cell.span, "table-overlap", message, advice)
            reached = max(reached, high)


def _numbers(low: float, high: float) -> str:
    if high == inf or low == -inf:
        return f"{low} and up" if high == inf else f"up to {high}"
    return str(low) if low == high else f"{low} to {high}"
