"""Adding an item to a list, or a field to an item, in the form that the GM keeps."""

import re

from vaultkit.actions.item_form import ItemForm
from vaultkit.actions.page import Page, last_line
from vaultkit.actions.series import Series
from vaultkit.actions.spelling import as_yaml, respelt
from vaultkit.blocks.markdown import Writer, escape, in_table
from vaultkit.formula.values import Value, shown
from vaultkit.sheets.items import Item
from vaultkit.sheets.markup import label_key
from vaultkit.sheets.sheet import Sheet
from vaultkit.source import Edit, Span, Text
from vaultkit.syntax.tree import Element, Mapping, Sequence
from vaultkit.wording import key_of


def _words(value: Value) -> str:
    return "; ".join(map(shown, value)) if isinstance(value, list) else shown(value)


def _markdown(words: str) -> str:
    """It stays text, but for the links that the GM typed in it."""
    pieces = re.split(r"(\[\[[^\[\]]+\]\])", words)
    return "".join(piece if place % 2 else escape(piece) for place, piece in enumerate(pieces))


def _in_brackets(details: dict[str, Value], as_markdown: bool) -> str:
    texts = {key: _words(value) for key, value in details.items()}
    return "".join(f" ({k}: {_markdown(t) if as_markdown else t})" for k, t in texts.items())


def detail_words(name: str, value: Value) -> str:
    """A field as it is typed after an item's name."""
    return _in_brackets({name: value}, as_markdown=True).strip()


def _sub_bullets(lead: str, details: dict[str, Value]) -> list[str]:
    indent = re.sub(r"[^\s>]", " ", re.sub(r"\[.\] $", "", lead))
    return [f"{indent}- {key}: {_markdown(_words(value))}" for key, value in details.items()]


def _holds(cell: Text, part: Text | None) -> bool:
    return part is not None and cell.column <= part.column < cell.span.end_column


class NewItem:
    def __init__(
        self, sheet: Sheet, key: str, name: str, link: str | None, fields: dict[str, Value]
    ) -> None:
        self._field, self._siblings = sheet.fields[key], sheet.items_at(key)
        self._listings = sheet.listings(key)
        linked = link and Writer(sheet.campaign, sheet.path).link(link)
        self._plain, self._markdown = linked or name, linked or _markdown(name)
        rating_key = self._siblings.rating_key or ""
        self._rating = fields.get(rating_key)
        self._fields = {self._field.fields[k].name: value for k, value in fields.items()}
        self._details = {
            self._field.fields[k].name: v for k, v in fields.items() if k != rating_key
        }

    def edit(self, page: Page, spellings: set[str]) -> Edit:
        """`spellings` are the names by which the note may call the list."""
        if last_bullet := self._last_bullet(page):
            return self._after_bullet(last_bullet)
        if not self._siblings or self._siblings[-1].typed.source.embed:
            return self._first(page, spellings)
        last = ItemForm(page, self._siblings[-1].typed)
        if last.yaml:
            return self._in_yaml(last, last.yaml[0])
        series = Series(last, self._listings)
        if last.in_frontmatter:
            return series.extended(self.one_line(False), "; ")
        if series.is_inline:
            words = self.one_line(True)
            return series.extended(in_table(words) if last.table else words, ", ")
        if last.table:
            return self._row(last, last.table)
        if last.bullet:
            return self._after_bullet(last)
        if last.section:
            return self._after_section(last)
        return page.insert_lines(last.text.line, [last.lead + self.one_line(True)])

    def _last_bullet(self, page: Page) -> ItemForm | None:
        """The one that ends the list, though it be struck out."""
        counted = (x for x in self._listings if x.source.rank == self._listings[0].source.rank)
        listings = [each for each in counted if each.items and not each.source.embed]
        if self._siblings:
            listings = [each for each in listings if self._siblings[-1].typed in each.items]
        last = ItemForm(page, listings[0].items[-1]) if listings else None
        if last is None or not last.bullet or last.yaml:
            return None
        # A struck item may stand under a secret title, and the new one must not join it there.
        source = (self._siblings[-1].typed if self._siblings else listings[0]).source
        return last if listings[0].items[-1].source == source else None

    def _after_bullet(self, last: ItemForm) -> Edit:
        assert last.bullet
        quote, mark, space = last.bullet.group("quote", "mark", "space")
        mark = re.sub(r"\d+", lambda number: str(int(number[0]) + 1), mark)
        lead = quote + mark + space + "[ ] " * last.is_task
        return last.page.insert_lines(last.last_line, self._bullet(lead))

    def _after_section(self, last: ItemForm) -> Edit:
        quote = re.sub(r"[^\s>].*", "", last.lead)
        heading = f"{quote}{'#' * last.section[0].level} {self.one_line(True)}"
        return last.page.insert_lines(last.section[-1].end_line, [quote.rstrip(), heading])

    def _rating_words(self) -> str:
        """As the last rated item has it."""
        if self._rating is None:
            return ""
        for item in reversed(self._siblings):
            reading, text = item.reading(self._siblings.rating_key), item.typed.text
            if reading and reading.typed and item.text.rating:
                start = item.text.name.span.end_column - text.column
                after_name = text.text[start : item.text.rating.span.end_column - text.column]
                joint, numeral, close = after_name.partition(reading.typed.text)
                if numeral and re.fullmatch(r"[ :(\[–—-]+", joint):
                    return f"{joint}{respelt(numeral, self._rating)}{close}"
        return f" ({shown(self._rating)})"

    def one_line(self, as_markdown: bool) -> str:
        name = self._markdown if as_markdown else self._plain
        return name + self._rating_words() + _in_brackets(self._details, as_markdown)

    def _bullet(self, lead: str) -> list[str]:
        return [lead + self._markdown + self._rating_words(), *_sub_bullets(lead, self._details)]

    def _yaml(self, as_mapping: bool) -> str:
        if as_mapping or self._details:
            return as_yaml({"name": self._plain, **self._fields})
        return as_yaml(self.one_line(False))

    def _first(self, page: Page, spellings: set[str]) -> Edit:
        """Obsidian follows a rated link through a rename only in the body, so lists go there."""
        if self._field.state or page.property_named(spellings):
            return page.set_property(self._field.name, spellings, f"[{self._yaml(False)}]")
        for heading in (each for each in page.document.body if each.kind == "heading"):
            if any(label_key(title.text) in spellings for title in heading.lines):
                below = page.lines[heading.end_line : heading.end_line + 1]
                gap = [""] if any(below) else []
                return page.insert_lines(heading.end_line, ["", *self._bullet("- "), *gap])
        return page.append([f"## {escape(self._field.title)}", "", *self._bullet("- ")])

    def _in_yaml(self, last: ItemForm, home: Sequence | Mapping) -> Edit:
        if isinstance(home, Mapping):
            value = as_yaml(self._fields if self._details else self._rating) if self._fields else ""
            entry, end = f"{as_yaml(self._plain)}: {value}".rstrip(), home.pairs[-1][1]
        else:
            entry, end = self._yaml(as_mapping=bool(last.mapping)), home.items[-1]
        if home.flow:
            return Edit(Span.at(end.span.end_line, end.span.end_column), f", {entry}")
        lead = " " * (home.span.column - 1) + ("- " if isinstance(home, Sequence) else "")
        return last.page.insert_lines(last_line(home), [lead + entry])

    def _row(self, last: ItemForm, table: Element) -> Edit:
        """What has no column of its own goes after the name."""
        row = next(row for row in table.rows if row[0].line == last.text.line)
        reading = self._siblings[-1].reading(self._siblings.rating_key or "")
        numeral = reading.typed if reading else None
        cells, details = [""] * len(row), dict(self._details)
        name_at, rating = 0, self._rating_words()
        for place, (cell, heading) in enumerate(zip(row, table.rows[0], strict=False)):
            meant = self._siblings.spellings.get(label_key(heading.text), [])
            if _holds(cell, last.text):
                name_at = place
            elif numeral and rating and _holds(cell, numeral):
                cells[place], rating = respelt(numeral.text, self._rating), ""
            elif meant and meant[0][1].name in details:
                cells[place] = _markdown(_words(details.pop(meant[0][1].name)))
        cells[name_at] = self._markdown + rating + _in_brackets(details, as_markdown=True)
        quote = re.sub(r"[^\s>].*", "", last.page.line(last.text.line))
        line = f"{quote}| {' | '.join(map(in_table, cells))} |"
        return last.page.insert_lines(last.text.line, [line])


def add_detail(page: Page, item: Item, key: str, value: Value) -> Edit:
    """Gives an item a field that it does not have yet."""
    form, name = ItemForm(page, item.typed), item.fields[key].name
    text = form.words
    if mapping := form.mapping:
        entry = f"{name}: {as_yaml(value)}"
        if mapping.flow:
            return Edit(Span.at(mapping.span.end_line, mapping.span.end_column - 1), f", {entry}")
        return page.insert_lines(last_line(mapping), [" " * (mapping.span.column - 1) + entry])
    series = Series(form, item.sheet.listings(key_of(item.siblings.field.name)))
    if key == item.siblings.rating_key:
        # After any emphasis that closes the name.
        rest = text.text[item.text.name.span.end_column - text.column :].lstrip("*_")
        return series.with_item_as(f"{text.text.removesuffix(rest)} ({shown(value)}){rest}")
    if form.bullet:
        return page.insert_lines(form.last_line, _sub_bullets(form.lead, {name: value}))
    detail = _in_brackets({name: value}, as_markdown=not form.in_frontmatter)
    return series.with_item_as(text.text + (in_table(detail) if form.table else detail))
