"""Entries from a note's body: labels anywhere, and lists under a heading or a label."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from vaultkit.sheets.amounts import read_amount
from vaultkit.sheets.entries import Entries, Entry, Listing, Rank, Source, TypedItem
from vaultkit.sheets.from_tables import grid_of, table_items, table_values
from vaultkit.sheets.from_yaml import read_pairs
from vaultkit.sheets.item_text import read_item
from vaultkit.sheets.labels import Labelled, labelled_values
from vaultkit.sheets.markup import bare, label_key
from vaultkit.source import Span, Text
from vaultkit.syntax.tree import Element, Mapping
from vaultkit.syntax.yaml_tree import YamlError, parse_yaml
from vaultkit.wording import key_of

_DETAIL = re.compile(r"\s*+([^\W\d][\w -]{0,30}+)::?")
_SUBTITLE = re.compile(r"\s*+(\*\*|__).{1,60}(\1:?|:\1)\s*+$|.{1,60}:\s*+$")
_BYGONE = re.compile(r"(?i)\b(former|old|past|lost|removed|retired|ideas?|notes?|possible)\b")


@dataclass
class _Open:
    """A label that waits for what stands below it."""

    entry: Entry
    listing: Listing | None
    level: int
    """Of its heading; 0 when it is a line or a callout's title."""
    subdivided: bool = False


class BodyReader:
    def __init__(self, entries: Entries, secret_word: Callable[[str], str | None]) -> None:
        self._entries = entries
        self._vocabulary = entries.vocabulary
        self._secret_word = secret_word
        self._open: _Open | None = None

    def read(self, elements: Iterable[Element], source: Source) -> None:
        secret_level = 0
        here = source
        for element in elements:
            if element.kind == "heading":
                if element.level <= secret_level:
                    secret_level = 0
                if not secret_level and self._is_secret(element):
                    secret_level = element.level
                here = replace(source, secret=True) if secret_level else source
            elif element.kind == "paragraph" and self._is_secret(element):
                # What a bold label hides is not marked off, so it runs to the next heading.
                here = replace(source, secret=True)
            self._element(element, here)

    def _is_secret(self, element: Element) -> bool:
        titles = [line.text for line in element.lines]
        if element.kind == "paragraph":
            titles = [m[0] for t in titles if (m := re.match(r"\W*(\*\*|__).*?\1|.{1,30}:", t))]
        return any(map(self._secret_word, [element.info, *titles]))

    def _element(self, element: Element, source: Source) -> None:
        if element.kind == "heading":
            self._heading(element, source)
        elif element.kind in ("paragraph", "html"):
            for line in element.lines:
                self._line(line, source)
        elif element.kind == "list":
            self._list(element, source)
        elif element.kind == "table":
            self._table(element, source)
        elif element.kind in ("quote", "callout"):
            self._callout(
                element, replace(source, secret=True) if self._is_secret(element) else source
            )
        elif element.kind == "fence":
            self._fence(element, source)

    def _heading(self, heading: Element, source: Source) -> None:
        waiting, title = self._open, " ".join(line.text for line in heading.lines)
        key = label_key(title)
        if waiting and waiting.listing and 0 < waiting.level < heading.level:
            divides = waiting.subdivided or not waiting.listing.items
            known = key in self._vocabulary or key in self._vocabulary.groups
            if divides and not known and not _BYGONE.search(title):
                waiting.subdivided = True
                return
        self._open = None
        for line in heading.lines:
            self._labels(line, source, heading.level)

    def _callout(self, callout: Element, source: Source) -> None:
        before = self._open
        if before and before.listing and before.listing.items:
            self._open = None
        for title in callout.lines:
            self._open = None
            self._labels(title, source)
        if not self._open and not callout.lines and key_of(callout.info) in self._vocabulary.lists:
            self._labels(Text(callout.info, callout.line, 1), source)
        self.read(callout.children, source)
        self._open = before if before and before.level else None

    def _line(self, line: Text, source: Source) -> None:
        waiting = self._open
        if not line.text.strip():
            return
        if waiting and waiting.listing and self._is_item(line):
            waiting.listing.items.append(TypedItem(line.cut(0), (), source, line.span))
        elif waiting and self._answers(waiting, line):
            self._entries.add(replace(waiting.entry, value=line.cut(0)))
            self._open = None
        elif not self._labels(line, source) and waiting:
            self._after_prose(waiting, line)

    def _after_prose(self, waiting: _Open, line: Text) -> None:
        """A list under a heading may have an introduction, or bold titles for its parts."""
        if not waiting.listing or _BYGONE.search(line.text[:40]):
            self._open = None
        elif not waiting.listing.items:
            waiting.subdivided = waiting.subdivided or bool(_SUBTITLE.match(line.text))
            self._open = waiting if waiting.level else None
        elif not (waiting.subdivided and _SUBTITLE.match(line.text)):
            self._open = None

    def _is_item(self, line: Text) -> bool:
        """A line with no bullet is an item when it is rated, or is only a link."""
        if any(labelled_values(line, self._vocabulary)) or len(line.text) > 120:
            return False
        item = read_item(line)
        return bool(item and (item.rating or (item.links and item.pieces == item.links)))

    def _answers(self, waiting: _Open, line: Text) -> bool:
        if waiting.entry.label in self._vocabulary.numbers:
            return read_amount(line) is not None
        return not waiting.listing and not any(labelled_values(line, self._vocabulary))

    def _labels(self, line: Text, source: Source, level: int = 0) -> bool:
        """Files a line's labelled values, and tells whether it had any."""
        self._entries.other_text.append(line)
        found = list(labelled_values(line, self._vocabulary))
        if not found and (key := label_key(line.text)) in self._vocabulary:
            found = [Labelled(key, line.cut(0), line.cut(0, 0))]
        for labelled in found:
            entry = self._entry(labelled, source)
            listing = self._entries.add(entry)
            waits = not listing.items if listing else not labelled.value.text
            self._open = _Open(entry, listing, level) if waits else None
        return bool(found)

    def _entry(self, labelled: Labelled, source: Source) -> Entry:
        if labelled.qualified and labelled.key not in self._vocabulary.lists:
            source = replace(source, rank=max(source.rank, Rank.QUALIFIED))
        return Entry(labelled.key, labelled.label.span, labelled.value, source)

    def _list(self, element: Element, source: Source) -> None:
        waiting = self._open
        if waiting and waiting.listing:
            waiting.listing.items += filter(None, (self._item(i, source) for i in element.children))
            if waiting.entry.label not in self._vocabulary.groups:
                self._open = waiting if waiting.level else None
                return
        for item in element.children:
            self._open = None
            self.read(item.children, source)
        self._open = None

    def _item(self, item: Element, source: Source) -> TypedItem | None:
        lines = [line for line in _lines_within(item) if line.text.strip()]
        if not lines:
            return None
        details = tuple(
            Entry(key_of(match[1]), line.span, line.cut(match.end()), source)
            for line in lines[1:]
            if (match := _DETAIL.match(bare(line.text)))
        )
        secret = replace(source, secret=True) if self._secret_word(lines[0].text) else source
        return TypedItem(
            lines[0].cut(0), details, secret, Span(item.line, 1, lines[-1].line + 1, 1)
        )

    def _table(self, table: Element, source: Source) -> None:
        grid = grid_of(table.rows)
        if not grid:
            return
        titled = grid[0] is table.rows[0]
        listing = self._open.listing if self._open else None
        corner = label_key(grid[0][0].text)
        if not listing and titled and corner in self._vocabulary.lists - self._vocabulary.singles:
            listing = self._entries.add(
                Entry(corner, grid[0][0].span, grid[0][0].cut(0, 0), source)
            )
        if listing:
            listing.items += table_items(grid, source, titled)
        if not listing or listing.label in self._vocabulary.groups:
            self._entries.other_text += [cell for row in grid for cell in row]
            for labelled in table_values(grid, self._entries):
                self._entries.add(self._entry(labelled, source))
        if not (self._open and self._open.subdivided):
            self._open = None

    def _fence(self, fence: Element, source: Source) -> None:
        self._open = None
        language = fence.info.lower().split()[:1]
        if language == ["statblock"]:
            with suppress(YamlError):
                if isinstance(node := parse_yaml(fence.lines), Mapping):
                    read_pairs(node.pairs, source, self._entries)
        elif language in ([], ["text"], ["txt"]):
            # Stats are often fenced or indented only to keep their columns lined up.
            aligned = replace(source, rank=max(source.rank, Rank.QUALIFIED))
            for line in fence.lines:
                if (
                    len(found := list(labelled_values(line, self._vocabulary))) > 1
                    or "  " in line.text.strip()
                ):
                    for labelled in found:
                        self._entries.add(self._entry(labelled, aligned))
        if language in ([], ["text"], ["txt"], ["statblock"], ["yaml"]):
            self._entries.other_text += fence.lines


def _lines_within(element: Element) -> list[Text]:
    return [*element.lines, *(line for child in element.children for line in _lines_within(child))]
