"""Values as Markdown, in the forms that Dataview gives them. Text is Markdown already."""

from fractions import Fraction

from vaultkit.formula.values import Value
from vaultkit.query.answers import Cell

NULL = "\\-"
_TOO_LARGE_FOR_DECIMALS = 2**53


def as_markdown(value: Value, nested: bool = False) -> str:
    if value is None:
        return NULL
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Fraction):
        large = abs(value) >= _TOO_LARGE_FOR_DECIMALS
        return str(round(value)) if large else repr(float(value)).removesuffix(".0")
    if isinstance(value, list):
        items = ", ".join(as_markdown(item, True) for item in value)
        return f"[{items}]" if nested else items
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{k}: {as_markdown(v, True)}' for k, v in value.items())} }}"
    return "(a function)" if callable(value) else str(value)


def as_cell(value: Value) -> Cell:
    if isinstance(value, list):
        return Cell("", tuple(map(as_cell, value)))
    if isinstance(value, dict):
        return Cell("", tuple(labelled(key, item) for key, item in value.items()))
    return Cell(as_markdown(value))


def labelled(label: Value, value: Value) -> Cell:
    cell = as_cell(value)
    return Cell(f"{as_markdown(label)}: {cell.text}".rstrip(), cell.items)
