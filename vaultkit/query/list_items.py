"""The items of a note's lists, tasks among them."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from vaultkit.formula.values import Value
from vaultkit.query.errors import UnsupportedError
from vaultkit.query.links import Link
from vaultkit.query.literals import TAG, FieldValues
from vaultkit.query.names import Destination
from vaultkit.query.records import Fields
from vaultkit.source import Text
from vaultkit.syntax.body import BLOCK_ID, lines_of
from vaultkit.syntax.document import parse_document
from vaultkit.syntax.fields import find_fields
from vaultkit.syntax.limits import Budget
from vaultkit.syntax.links import links_in
from vaultkit.syntax.positions import Ranges
from vaultkit.syntax.tree import Element
from vaultkit.vault.anchors import heading_for_link

if TYPE_CHECKING:
    from vaultkit.query.pages import Page

_BOX = re.compile(r"\[(.)\](?:\s+|$)")
_TAG = re.compile(TAG)
_SIGNS = {"created": "➕", "due": "📅📆🗓", "completion": "✅", "start": "🛫", "scheduled": "⏳⌛"}
_DATED = {
    name: re.compile(rf"[{signs}]\ufe0f?\s*(\d{{4}}-\d\d-\d\d)") for name, signs in _SIGNS.items()
}
_SYNONYMS = {
    "created": ("ctime", "cday"),
    "due": ("duetime", "dueday"),
    "completion": ("completed", "comptime", "compday"),
}


class ListItem(Fields):
    def __init__(self, page: Page, item: Element, parent: ListItem | None, heading: str) -> None:
        self.page, self.parent, self.line, self._heading = page, parent, item.line, heading
        self.children: list[ListItem] = []
        own = (
            item.children[0].lines if item.children and item.children[0].kind == "paragraph" else ()
        )
        text = "\n".join(line.text.strip() for line in own)
        box = _BOX.match(text)
        self.status = box[1] if box else None
        self.text = text[box.end() :] if box else text

    @cached_property
    def fields(self) -> FieldValues:
        line = self.text.replace("\n", " ")
        pairs = [
            (field.key, field.value)
            for field in find_fields(lines_of(line), 0, Ranges([]), Budget())
            # A task's own words are never one field.
            if self.status is None or line[field.span.column - 1] in "[("
        ]
        pairs += [(name, m[1]) for name, sign in _DATED.items() if (m := sign.search(line))]
        return FieldValues({}, pairs, self.page.link_to)

    def key_for(self, name: str) -> str | None:
        """The name under which it has a field."""
        return next((key for key in (name, *_SYNONYMS.get(name, ())) if key in self.fields), None)

    def member(self, name: str) -> Value:
        if name in ITEM_PARTS:
            return ITEM_PARTS[name](self)
        key = self.key_for(name)
        return self.fields[key] if key else None

    def family(self) -> Iterator[ListItem]:
        yield self
        for child in self.children:
            yield from child.family()

    def section(self) -> Link:
        return Link(self.page.pages, self.page.path, heading_for_link(self._heading))


def _link(item: ListItem) -> Link:
    block = BLOCK_ID.search(item.text)
    return Link(item.page.pages, item.page.path, f"^{block['name']}") if block else item.section()


def _outlinks(item: ListItem) -> list[Link]:
    links = links_in(Text(item.text.replace("\n", " "), 1, 1))
    return [item.page.link_to(Destination(k.target, k.subpath, k.display, k.embed)) for k in links]


def _line(item: ListItem) -> int:
    return item.line if item.page.pages.sorting else _unsupported(item)


def _unsupported(_: ListItem) -> int:
    raise UnsupportedError("a list item's place and sign are not supported, but to SORT by line")


def _of_task(test: Callable[[ListItem], bool]) -> Callable[[ListItem], bool | None]:
    return lambda item: None if item.status is None else test(item)


ITEM_PARTS: dict[str, Callable[[ListItem], Value]] = {
    "text": lambda item: item.text,
    "status": lambda item: item.status,
    "checked": _of_task(lambda item: item.status != " "),
    "completed": _of_task(lambda item: item.status in ("x", "X")),
    "fullyCompleted": _of_task(
        lambda item: all(i.status in ("x", "X", None) for i in item.family())
    ),
    "path": lambda item: item.page.path,
    "link": _link,
    "tags": lambda item: list(dict.fromkeys(tag for tag in _TAG.findall(item.text) if tag != "#")),
    "outlinks": _outlinks,
    "annotated": lambda item: bool(item.fields.typed),
    "parent": lambda item: item.parent,
    "blockId": lambda item: _link(item).meta()["subpath"] if BLOCK_ID.search(item.text) else None,
    "line": _line,
    **dict.fromkeys(("task", "real"), lambda item: item.status is not None),
    **dict.fromkeys(("section", "header"), ListItem.section),
    **dict.fromkeys(("children", "subtasks"), lambda item: item.children),
    **dict.fromkeys(("symbol", "position", "list", "lineCount"), _unsupported),
}


def list_items(page: Page, text: str) -> list[ListItem]:
    """In reading order, nested ones too."""
    body = parse_document(text).body
    headings = [element for element in body if element.kind == "heading"]
    lines = [heading.line for heading in headings]
    titles = ["", *(" ".join(line.text for line in heading.lines) for heading in headings)]
    items: list[ListItem] = []

    def gather(elements: tuple[Element, ...], parent: ListItem | None) -> None:
        for element in elements:
            item = parent
            if element.kind == "item":
                item = ListItem(page, element, parent, titles[bisect(lines, element.line)])
                items.append(item)
                if parent:
                    parent.children.append(item)
            gather(element.children, item)

    gather(body, None)
    return items
