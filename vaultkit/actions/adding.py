"""Adding an item to a list, or a field to an item, in the form that the GM keeps."""

import re

from vaultkit.actions.item_form import ItemForm
from vaultkit.actions.page import Page, last_line
from vaultkit.actions.spelling import as_yaml, respelt
from vaultkit.blocks.markdown import Writer, escape, in_table
from vaultkit.formula.values import Value, shown
from vaultkit.sheets.items import Item
from vaultkit.sheets.markup import label_key
from vaultkit.sheets.sheet import Sheet
from vaultkit.source import Edit, Span, Text
from vaultkit.syntax.tree import Element, Mapping, Sequence


def _words(value: Value) -> str:
    return "; ".join(map(shown, value)) if isinstance(value, list) else shown(value)


def _markdown(words: str) -> str:
    """It stays text, but for the links that the GM typed in it."""
    pieces = re.split(r"(\[\[[^\[\]]+\]\])", words)
    return "".join(piece if place % 2 else escape(piece) for place, piece in enumerate(pieces))


def _in_brackets(details: dict[str, Value], as_markdown: bool) -> str:
    texts = {key: _words(value) for key, value in details.items()}
    return "".join(f" ({k}: {_markdown(t) if as_markdown else t})" for k, t in texts.items())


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
        if not self._siblings or self._siblings[-1].typed.source.embed:
            return self._first(page, spellings)
        last = ItemForm(page, self._siblings[-1])
        if last.yaml:
            return self._in_yaml(last, last.yaml[0])
        if last.in_frontmatter:
            return page.replace(last.text, f"{last.text.text}; {self._one_line(False)}")
        if last.table:
            return self._row(last, last.table)
        if bullet := last.bullet:
            mark = re.sub(r"\d+", lambda number: str(int(number[0]) + 1), bullet["mark"])
            lines = self._bullet(bullet["quote"] + mark + bullet["space"])
            return page.insert_lines(last.last_line, lines)
        if last.has_own_line:
            return page.insert_lines(last.text.line, [last.lead + self._one_line(True)])
        end = Span.at(last.text.line, last.text.span.end_column)
        return Edit(end, ("; " if ";" in last.lead else ", ") + self._one_line(True))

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

    def _one_line(self, as_markdown: bool) -> str:
        name = self._markdown if as_markdown else self._plain
        return name + self._rating_words() + _in_brackets(self._details, as_markdown)

    def _bullet(self, lead: str) -> list[str]:
        return [lead + self._markdown + self._rating_words(), *_sub_bullets(lead, self._details)]

    def _yaml(self, as_mapping: bool) -> str:
        if as_mapping or self._details:
            return as_yaml({"name": self._plain, **self._fields})
        return as_yaml(self._one_line(False))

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
        reading = last.item.reading(self._siblings.rating_key or "")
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
    form, name = ItemForm(page, item), item.fields[key].name
    text = form.text
    if mapping := form.mapping:
        entry = f"{name}: {as_yaml(value)}"
        if mapping.flow:
            return Edit(Span.at(mapping.span.end_line, mapping.span.end_column - 1), f", {entry}")
        return page.insert_lines(last_line(mapping), [" " * (mapping.span.column - 1) + entry])
    if key == item.siblings.rating_key:
        # After any emphasis that closes the name.
        rest = text.text[item.text.name.span.end_column - text.column :].lstrip("*_")
        return page.replace(text, f"{text.text.removesuffix(rest)} ({shown(value)}){rest}")
    if form.bullet:
        return page.insert_lines(form.last_line, _sub_bullets(form.lead, {name: value}))
    detail = _in_brackets({name: value}, as_markdown=not form.in_frontmatter)
    return page.replace(text, text.text + (in_table(detail) if form.table else detail))
