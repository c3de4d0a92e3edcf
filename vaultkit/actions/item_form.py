"""How an item of a list stands in its note: in YAML, a table, a bullet, or a line."""

import re
from functools import cached_property

from vaultkit.actions.page import Page
from vaultkit.sheets.items import Item
from vaultkit.syntax.tree import Element, Mapping, Node, Scalar, Sequence, flattened

_BULLET = re.compile(r"(?P<quote>[\s>]*+)(?P<mark>[-*+]|\d++[.)])(?P<space>\s++)(?:\[.\] )?")


class ItemForm:
    def __init__(self, page: Page, item: Item) -> None:
        self.page, self.item = page, item
        self.text, self.extent = item.typed.text, item.typed.extent
        self.in_frontmatter = page.in_frontmatter(self.text.line)
        self.lead = page.line(self.text.line)[: self.text.column - 1]
        """What stands before it on its line."""
        self.bullet = None if self.in_frontmatter else _BULLET.fullmatch(self.lead)
        self.has_own_line = not self.lead.strip(" \t>")
        self.last_line = max(self.extent.line, self.extent.end_line - (self.extent.end_column == 1))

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
