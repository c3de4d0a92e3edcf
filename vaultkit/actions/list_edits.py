"""Adding to a sheet's lists and taking from them, in whatever form the GM keeps them."""

import re
from collections.abc import Iterator

from vaultkit.actions.page import Page, last_line, whole_lines
from vaultkit.actions.spelling import as_yaml, respelt
from vaultkit.blocks.markdown import Writer, escape, in_table
from vaultkit.formula.values import Value, shown
from vaultkit.rulebook.definitions import Field
from vaultkit.rulebook.tables import flattened
from vaultkit.sheets.items import Item
from vaultkit.sheets.markup import label_key
from vaultkit.sheets.names import find_names
from vaultkit.sheets.sheet import Sheet
from vaultkit.source import Edit, Span, Text
from vaultkit.syntax.tree import Element, Mapping, Node, Scalar, Sequence

_BULLET = re.compile(r"(?P<quote>[\s>]*+)(?P<mark>[-*+]|\d++[.)])(?P<space>\s++)(?:\[.\] )?")


def _names(value: Value) -> str:
    return "; ".join(map(shown, value)) if isinstance(value, list) else shown(value)


def _escaped(name: str) -> str:
    """A name stays text, but for the links that the GM typed in it."""
    pieces = re.split(r"(\[\[[^\[\]]+\]\])", name)
    return "".join(piece if place % 2 else escape(piece) for place, piece in enumerate(pieces))


def _lead(page: Page, item: Item) -> str:
    """What stands before an item on its line."""
    return page.line(item.typed.text.line)[: item.typed.text.column - 1]


def _table_of(page: Page, item: Item) -> Element | None:
    tables = (e for e in flattened(page.document.body) if e.kind == "table")
    return next((t for t in tables if t.line <= item.typed.text.line <= t.end_line), None)


def _start(span: Span) -> tuple[int, int]:
    return span.line, span.column


def _yaml_home(page: Page, item: Item) -> tuple[Sequence | Mapping, Node] | None:
    """The YAML list that holds an item, and the item's own node or key."""
    start = _start(item.typed.extent)
    for node in page.nodes:
        if not isinstance(node, Scalar):
            members = node.items if isinstance(node, Sequence) else [key for key, _ in node.pairs]
            own = next((each for each in members if _start(each.span) == start), None)
            if own is not None:
                return node, own
    return None


class NewItem:
    def __init__(
        self, sheet: Sheet, key: str, name: str, link: str | None, details: dict[str, Value]
    ) -> None:
        self.field: Field = sheet.fields[key]
        self.siblings = sheet.items_at(key)
        linked = link and Writer(sheet.campaign, sheet.path).link(link)
        self.plain, self.markdown = linked or name, linked or _escaped(name)
        self.rating = details.get(self.siblings.rating_key or "")
        self.details = {
            self.field.fields[k].name: v
            for k, v in details.items()
            if k != self.siblings.rating_key
        }

    def rating_words(self) -> str:
        """As the last rated item has it."""
        if self.rating is None:
            return ""
        for item in reversed(self.siblings):
            reading, text = item.reading(self.siblings.rating_key), item.typed.text
            if reading and reading.typed and (rating := item.text.rating):
                start = item.text.name.span.end_column - text.column
                joint = text.text[start : reading.typed.column - text.column]
                close = text.text[
                    reading.typed.span.end_column - text.column : rating.span.end_column
                    - text.column
                ]
                if re.fullmatch(r"[ :(\[–—-]+", joint):
                    return f"{joint}{respelt(reading.typed.text, self.rating)}{close}"
        return f" ({shown(self.rating)})"

    def one_line(self, name: str) -> str:
        details = "".join(f" ({key}: {_names(value)})" for key, value in self.details.items())
        return name + self.rating_words() + details

    def yaml(self, as_mapping: bool) -> str:
        if not (as_mapping or self.details):
            return as_yaml(self.one_line(self.plain))
        return as_yaml({"name": self.plain, **self.yaml_fields()})

    def yaml_fields(self) -> dict[str, Value]:
        key = self.siblings.rating_key
        rating = (
            {self.field.fields[key].name: self.rating} if key and self.rating is not None else {}
        )
        return rating | self.details


def add_item(page: Page, new: NewItem, spellings: set[str]) -> Edit:
    if not new.siblings or new.siblings[-1].typed.source.embed:
        return _first_item(page, new, spellings)
    last: Item = new.siblings[-1]
    text = last.typed.text
    if home := _yaml_home(page, last):
        return _after_in_yaml(page, new, *home)
    if page.in_frontmatter(text.line):
        return page.replace(text, f"{text.text}; {new.one_line(new.plain)}")
    if table := _table_of(page, last):
        return _table_row(page, new, table)
    lead = _lead(page, last)
    if bullet := _BULLET.fullmatch(lead):
        mark = re.sub(r"\d+", lambda number: str(int(number[0]) + 1), bullet["mark"])
        lead = bullet["quote"] + mark + bullet["space"]
        lines = [lead + new.markdown + new.rating_words(), *_detail_lines(lead, new.details)]
        return page.insert_lines(last.typed.extent.end_line - 1, lines)
    if not lead.strip(" \t>"):
        return page.insert_lines(text.line, [lead + new.one_line(new.markdown)])
    separator = "; " if ";" in lead else ", "
    return Edit(Span.at(text.line, text.span.end_column), separator + new.one_line(new.markdown))


def _detail_lines(lead: str, details: dict[str, Value]) -> list[str]:
    indent = re.sub(r"[^\s>]", " ", re.sub(r"\[.\] $", "", lead))
    return [f"{indent}- {key}: {escape(_names(value))}" for key, value in details.items()]


def _first_item(page: Page, new: NewItem, spellings: set[str]) -> Edit:
    """Obsidian follows a rated link through a rename only in the body, so lists go there."""
    if new.field.state or page.property_named(spellings):
        return page.set_property(new.field.name, spellings, f"[{new.yaml(as_mapping=False)}]")
    lines = [f"- {new.markdown}{new.rating_words()}", *_detail_lines("- ", new.details)]
    for heading in page.document.body:
        if (
            heading.kind == "heading"
            and label_key(heading.lines[0].text if heading.lines else "") in spellings
        ):
            return page.insert_lines(
                heading.end_line,
                ["", *lines, ""][
                    : len(lines)
                    + 1
                    + bool("".join(page.lines[heading.end_line : heading.end_line + 1]))
                ],
            )
    return page.append_section([f"## {escape(new.field.title)}", "", *lines])


def _after_in_yaml(page: Page, new: NewItem, home: Sequence | Mapping, last: Node) -> Edit:
    if isinstance(home, Mapping):
        fields = new.yaml_fields()
        value = as_yaml(fields if new.details else new.rating) if fields else ""
        entry, end = f"{as_yaml(new.plain)}: {value}".rstrip(), home.pairs[-1][1]
    else:
        entry, end = new.yaml(isinstance(last, Mapping) and len(last.pairs) > 1), home.items[-1]
    if home.flow:
        return Edit(Span.at(end.span.end_line, end.span.end_column), f", {entry}")
    lead = " " * (home.span.column - 1) + "- " * isinstance(home, Sequence)
    return page.insert_lines(last_line(home), [lead + entry])


def _table_row(page: Page, new: NewItem, table: Element) -> Edit:
    last: Item = new.siblings[-1]
    row = next(row for row in table.rows if row[0].line == last.typed.text.line)
    reading = last.reading(new.siblings.rating_key or "")
    details = dict(new.details)
    cells = [""] * len(row)
    name_at, rating = 0, new.rating_words()
    for place, (cell, heading) in enumerate(zip(row, table.rows[0], strict=False)):
        meant = new.siblings.spellings.get(label_key(heading.text), [])
        if cell.column <= last.typed.text.column < cell.span.end_column:
            name_at = place
        elif (
            reading and reading.typed and cell.column <= reading.typed.column < cell.span.end_column
        ):
            cells[place], rating = respelt(reading.typed.text, new.rating) if rating else "", ""
        elif meant and meant[0][1].name in details:
            cells[place] = escape(_names(details.pop(meant[0][1].name)))
    rest = "".join(f" ({key}: {escape(_names(value))})" for key, value in details.items())
    cells[name_at] = new.markdown + rating + rest
    quote = re.sub(r"[^\s>].*", "", page.line(row[0].line))
    return page.insert_lines(row[0].line, [f"{quote}| {' | '.join(map(in_table, cells))} |"])


def add_detail(page: Page, item: Item, key: str, value: Value) -> Edit:
    """Gives an item a field that it does not have yet."""
    name, text = item.fields[key].name, item.typed.text
    home = _yaml_home(page, item)
    if home and isinstance(node := home[1], Mapping) and len(node.pairs) > 1:
        entry = f"{name}: {as_yaml(value)}"
        if node.flow:
            return Edit(Span.at(node.span.end_line, node.span.end_column - 1), f", {entry}")
        return page.insert_lines(last_line(node), [" " * (node.span.column - 1) + entry])
    if key == item.siblings.rating_key:
        # After any emphasis that closes the name.
        rest = text.text[item.text.name.span.end_column - text.column :]
        name_end = len(text.text) - len(rest.lstrip("*_"))
        return page.replace(text, f"{text.text[:name_end]} ({shown(value)}){text.text[name_end:]}")
    if not page.in_frontmatter(text.line) and _BULLET.fullmatch(lead := _lead(page, item)):
        return page.insert_lines(item.typed.extent.end_line - 1, _detail_lines(lead, {name: value}))
    words = _names(value) if page.in_frontmatter(text.line) else in_table(escape(_names(value)))
    return page.replace(text, f"{text.text} ({name}: {words})")


def remove_item(page: Page, item: Item) -> Edit:
    text, extent = item.typed.text, item.typed.extent
    if found := _yaml_home(page, item):
        home, node = found
        value = next(v for k, v in home.pairs if k is node) if isinstance(home, Mapping) else node
        if home.flow:
            return page.delete(
                Span(node.span.line, node.span.column, value.span.end_line, value.span.end_column)
            )
        return Edit(whole_lines(node.span.line, last_line(value)), "")
    if _has_own_words(page, item):
        return Edit(text.span, f"~~{text.text}~~")
    lead = _lead(page, item)
    if _table_of(page, item) or _BULLET.fullmatch(lead):
        return Edit(extent, "")
    return (
        Edit(whole_lines(text.line, text.line), "")
        if not lead.strip(" \t>")
        else page.delete(text.span)
    )


def _has_own_words(page: Page, item: Item) -> bool:
    """Whether the GM wrote more about an item than the rules read. Such a one is struck out."""
    if page.in_frontmatter(item.typed.text.line):
        return False
    extent = item.typed.extent
    lines = page.lines[extent.line - 1 : max(extent.line, extent.end_line - 1)]
    inline = extent.line == extent.end_line
    rest = item.typed.text.text if inline else "\n".join(lines)
    read = [reading.entry.value.text for found in item.readings.values() for reading in found]
    for known in sorted([item.text.name.text, *read], key=len, reverse=True):
        rest = rest.replace(known, "")
    words = re.findall(r"[^\W\d_][\w ]+", rest)
    return any(label_key(word) not in item.siblings.spellings for word in words)


def mentions_of(item: Item, named: Item | None, key: str | None = None) -> Iterator[Text]:
    """Where an item's fields name another, or any other."""
    for its_key, field in item.fields.items():
        if field.type == "names" and key in (None, its_key):
            for reading in item.readings.get(its_key, ()):
                found = find_names(reading.value, item.siblings.by_name)
                yield from (text for text, other in found if named is None or other is named)


def remove_mention(page: Page, text: Text) -> Edit:
    scalar = page.scalar_at(text)
    if scalar and scalar.text.strip() == text.text:
        return page.delete(scalar.span)
    edit = page.delete(text.span)
    line = page.line(text.line)
    # An emptied remark in brackets goes too.
    opening = re.search(r"\s*[(\[][\w -]+::?\s*$", line[: text.column - 1])
    if opening and line[text.span.end_column - 1 :][:1] in (")", "]"):
        return Edit(Span(text.line, opening.start() + 1, text.line, text.span.end_column + 1), "")
    return edit
