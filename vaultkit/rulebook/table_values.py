"""A rulebook's table as formulas see it."""

import re
from collections.abc import Sequence
from fractions import Fraction

from vaultkit.formula.operators import Row
from vaultkit.formula.ranges import Range, read_range
from vaultkit.formula.values import Value, tidy


def column_ranges(cells: Sequence[str]) -> list[Range | None] | None:
    """The cells of a column of ranges, with None for the empty ones. None for any other column."""
    ranges = [read_range(cell) for cell in cells]
    readable = all(span or not cell.strip("-–—") for span, cell in zip(ranges, cells, strict=True))
    return ranges if readable and any(span and span.low != span.high for span in ranges) else None


def _cell(text: str) -> Value:
    if re.fullmatch(r"[+-]?[0-9]{1,18}\.[0-9]{1,18}", text):
        return tidy(Fraction(text))
    number = read_range(text)
    return number.low if number and number.low == number.high else text or None


def table_rows(cells: Sequence[Sequence[str]]) -> list[Row]:
    if not cells:
        return []
    header, *body = cells
    columns = [column_ranges(column) or map(_cell, column) for column in zip(*body, strict=True)]
    return [Row(zip(header, row, strict=True)) for row in zip(*columns, strict=True)]
