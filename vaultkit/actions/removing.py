"""Taking an item from a list. Words that the GM wrote about it are set aside, never deleted."""

import re
from collections.abc import Iterator

from vaultkit.actions.item_form import BLOCK_ID, ItemForm
from vaultkit.actions.page import Page, last_line, whole_lines
from vaultkit.sheets.items import Item
from vaultkit.sheets.markup import label_key
from vaultkit.sheets.names import find_names
from vaultkit.source import Edit, Span, Text

_STRUCK = re.compile(r"(\s*~~.+?~~\s*)")


def remove_item(page: Page, item: Item) -> Edit:
    form = ItemForm(page, item.typed)
    if form.yaml:
        home, first, last = form.yaml
        if home.flow:
            span = Span(
                first.span.line, first.span.column, last.span.end_line, last.span.end_column
            )
            return page.delete(span)
        lines = page.lines[first.span.line - 1 : last_line(last)]
        kept = "".join(f"# {line}\n" for line in lines) if _says_more(item, lines) else ""
        return Edit(whole_lines(first.span.line, last_line(last)), kept)
    owns_lines = any([form.table, form.bullet, form.has_own_line, form.section, form.is_callout])
    last_own = form.section[-1].end_line if form.section else form.last_line
    lines = page.lines[form.text.line - 1 : last_own] if owns_lines else [form.words.text]
    has_block_id = any(map(BLOCK_ID.search, [form.text.text, *lines]))
    if not form.in_frontmatter and (has_block_id or _says_more(item, lines)):
        return Edit(form.words.span, _struck_out(form.words.text))
    if form.section and page.lines[last_own : last_own + 1] == [""]:
        last_own += not page.line(form.text.line - 1)  # One blank line does for two.
    if owns_lines and (form.extent.column == 1 or not form.table):
        return Edit(whole_lines(form.text.line, last_own), "")
    return page.delete(form.text.span)


def _struck_out(text: str) -> str:
    """Around what is struck out already, since the marks do not nest."""
    pieces = enumerate(_STRUCK.split(text))
    return "".join(f"~~{piece}~~" if piece and place % 2 == 0 else piece for place, piece in pieces)


def _says_more(item: Item, lines: list[str]) -> bool:
    """Whether there are words in an item's lines besides those that the rules read."""
    rest = "\n".join(lines)
    read = [reading.entry.value.text for found in item.readings.values() for reading in found]
    for known in sorted([item.text.name.text, *read], key=len, reverse=True):
        rest = rest.replace(known, "")
    labels = {"name", *item.siblings.spellings}
    return any(label_key(words) not in labels for words in re.findall(r"[^\W\d_][\w ]+", rest))


def mentions_of(item: Item, named: Item | None, key: str | None = None) -> Iterator[Text]:
    """Where an item's fields, or one of them, name another item, or any."""
    for its_key, field in item.fields.items():
        if field.type == "names" and key in (None, its_key):
            for reading in item.readings.get(its_key, ()):
                found = find_names(reading.value, item.siblings.by_name)
                yield from (text for text, other in found if named is None or other is named)


def remove_mention(page: Page, text: Text) -> Edit:
    scalar = page.scalar_at(text)
    if scalar and scalar.text.strip() == text.text:
        return page.delete(scalar.span)
    line, end = page.line(text.line), text.span.end_column
    # A remark in brackets that it would leave empty goes too.
    opening = re.search(r"\s*[(\[][\w -]+::?\s*$", line[: text.column - 1])
    if opening and line[end - 1 : end] in (")", "]"):
        return Edit(Span(text.line, opening.start() + 1, text.line, end + 1), "")
    return page.delete(text.span)
