"""The items that share a line, which must still be read apart after an edit."""

import re
from itertools import pairwise

from vaultkit.actions.item_form import ItemForm
from vaultkit.sheets.entries import Listing
from vaultkit.sheets.from_yaml import text_of
from vaultkit.sheets.item_text import split_items
from vaultkit.sheets.markup import blank
from vaultkit.source import Edit, Text

_COMMENT = re.compile(r"\s*%%.*?%%|\s*<!--.*?-->")


class Series:
    def __init__(self, form: ItemForm, listings: list[Listing]) -> None:
        """Of the line on which the item stands. Those that are struck out are among them."""
        self._form, self._page, text = form, form.page, form.text
        listing = next(each for each in listings if any(i.text == text for i in each.items))
        texts = [item.text for item in listing.items if item.text.line == text.line]
        self._parts = [form.words if each == text else each for each in texts]
        if form.yaml:
            self._parts = [form.words]
        self.is_inline = len(self._parts) > 1 or listing.span.line == text.line
        """It has several items, or follows its label."""
        scalar = self._page.scalar_at(text)
        self._line = text_of(scalar) if scalar else Text(self._page.line(text.line), text.line, 1)

    def extended(self, new: str, joint: str) -> Edit:
        """`joint` is used if the line can then be read rightly."""
        return self._rewritten([*map(self._typed, self._parts), new], [*self._gaps(), joint])

    def with_item_as(self, new: str) -> Edit:
        words = self._form.words
        if len(self._parts) == 1:
            return self._page.replace(words, new)
        items = [new if part == words else self._typed(part) for part in self._parts]
        return self._rewritten(items, self._gaps())

    def _typed(self, part: Text) -> str:
        return self._between(part.column, part.span.end_column)

    def _gaps(self) -> list[str]:
        return [self._between(a.span.end_column, b.column) for a, b in pairwise(self._parts)]

    def _between(self, column: int, end_column: int) -> str:
        return self._line.text[column - self._line.column : end_column - self._line.column]

    def _rewritten(self, items: list[str], gaps: list[str]) -> Edit:
        """Once an item is rated, a comma may be part of a name. A semicolon always parts two."""
        first, last = self._parts[0], self._parts[-1]
        read = split_items(Text(_COMMENT.sub(blank, _joined(items, gaps)), first.line, 1))
        if [part.text for part in read] != [_COMMENT.sub(blank, item) for item in items]:
            gaps = ["".join(_COMMENT.findall(gap)) + "; " for gap in gaps]
        old = self._between(first.column, last.span.end_column)
        return self._page.replace(Text(old, first.line, first.column), _joined(items, gaps))


def _joined(items: list[str], gaps: list[str]) -> str:
    return "".join(item + gap for item, gap in zip(items, [*gaps, ""], strict=True))
