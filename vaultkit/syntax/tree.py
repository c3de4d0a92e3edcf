"""A note's structure with exact positions, for reading sheets and rulebook pages."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from vaultkit.source import Span, Text


class Scalar(Struct, frozen=True):
    value: str | int | float | bool | None
    text: str
    """As typed, less its quotes and escapes: `010` for the value 10."""
    span: Span
    """With its quotes."""


class Sequence(Struct, frozen=True):
    items: tuple["Node", ...]
    span: Span
    flow: bool
    """Written `[a, b]`."""


class Mapping(Struct, frozen=True):
    pairs: tuple[tuple[Scalar, "Node"], ...]
    span: Span
    flow: bool


Node = Scalar | Sequence | Mapping


class Frontmatter(Struct, frozen=True):
    end_line: int
    """The line of the closing `---`."""
    mapping: Mapping | None
    """None when it is empty or broken."""


class Element(Struct, frozen=True):
    """A block of the body.

    `lines` holds a heading's text, a paragraph's lines, a callout's title or a fence's content,
    without the marks of the quotes and lists around them, and with comments blanked by spaces.
    """

    kind: Literal["heading", "paragraph", "list", "item", "quote", "callout", "table", "fence",
                  "html", "rule"]  # fmt: skip
    line: int
    end_line: int
    """Inclusive."""
    lines: tuple[Text, ...] = ()
    level: int = 0
    """A heading's rank."""
    info: str = ""
    """A fence's info string, or a callout's type."""
    rows: tuple[tuple[Text, ...], ...] = ()
    """A table's cells, header first."""
    children: tuple["Element", ...] = ()


class Document(Struct, frozen=True):
    """Generated blocks, and blocks that are wholly commented out, are not in `body`."""

    frontmatter: Frontmatter | None
    body: tuple[Element, ...]


def flattened(elements: Iterable[Element]) -> Iterator[Element]:
    """Each element, followed by all that is within it."""
    for element in elements:
        yield element
        yield from flattened(element.children)
