"""How an item of a list stands in its note: in YAML, a table, a bullet, a heading or a line."""

import re
from functools import cached_property

from vaultkit.actions.page import Page
from vaultkit.sheets.entries import TypedItem
from vaultkit.source import Text
from vaultkit.syntax.tree import Element, Mapping, Node, Scalar, Sequence, flattened

_BULLET = re.compile(r"(?P<quote>[\s>]*+)(?P<mark>[-*+]|\d++[.)])(?P<space>\s++)(?:\[.\] )?")
_TASK_BOX = re.compile(r"\[\D\]\s++")
BLOCK_ID = re.compile(r"(?<=\s)\^[A-Za-z0-9-]++\s*+$")


class ItemForm:
    def __init__(self, page: Page, typed: TypedItem) -> None:
        self.page, self.text, self.extent = page, typed.text, typed.extent
        self._is_exact = typed.source.exact
        self.in_frontmatter = page.in_frontmatter(self.text.line)
        self.lead = page.line(self.text.line)[: self.text.column - 1]
        """What stands before it on its line."""
        self.bullet = None if self.in_frontmatter else _BULLET.fullmatch(self.lead)
        self.has_own_line = not self.lead.strip(" \t>")
        self.last_line = max(self.extent.line, self.extent.end_line - (self.extent.end_column == 1))

    @property
    def is_task(self) -> bool:
        return bool(self.bullet and _TASK_BOX.match(self.text.text))

    @property
    def is_callout(self) -> bool:
        """Whether it is a callout's title."""
        return "[!" in self.lead and self.extent.column == 1

    @property
    def words(self) -> Text:
        """Its text less a task's box and a block id, which work only at the ends of the line."""
        box = _TASK_BOX.match(self.text.text) if self.bullet else None
        block_id = None if self.in_frontmatter else BLOCK_ID.search(self.text.text)
        words = self.text.cut(box.end() if box else 0, block_id.start() if block_id else None)
        if self.in_frontmatter or not self._is_exact:
            return words
        # From the line itself, since a sheet reads a comment as spaces.
        line = Text(self.page.line(words.line), words.line, 1)
        return line.cut(words.column - 1, words.span.end_column - 1)

    @cached_property
    def section(self) -> list[Element]:
        """Where it is a heading: that, and what stands under it."""
        body = self.page.document.body
        for elements in (body, *(each.children for each in flattened(body))):
            for place, first in enumerate(elements):
                if first.kind == "heading" and self.text in first.lines:
                    rest = elements[place + 1 :]
                    ends = (n for n, each in enumerate(rest) if 0 < each.level <= first.level)
                    return [first, *rest[: next(ends, None)]]
        return []

    @cached_property
    def table(self) -> Element | None:
        tables = (each for each in flattened(self.page.document.body) if each.kind == "table")
        return next((t for t in tables if t.line <= self.text.line <= t.end_line), None)

    @cached_property
    def yaml(self) -> tuple[Sequence | Mapping, Node, Node] | None:
        """The YAML list or map that holds it, and its own first and last node."""
        start = self.extent.line, self.extent.column
        for home in self.page.nodes:
            if isinstance(home, Scalar):
                continue
            members = home.pairs if isinstance(home, Mapping) else [(x, x) for x in home.items]
            for first, last in members:
                if (first.span.line, first.span.column) == start:
                    return home, first, last
        return None

    @property
    def mapping(self) -> Mapping | None:
        """The map of its fields, where it has that form."""
        if self.yaml and isinstance(node := self.yaml[2], Mapping):
            # In a list, a map of one pair is a name with its rating.
            return node if isinstance(self.yaml[0], Mapping) or len(node.pairs) > 1 else None
        return None
