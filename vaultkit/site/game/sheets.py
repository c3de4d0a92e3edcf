"""A sheet, with dots. What is withheld or unknown is left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from vaultkit.blocks.markdown import Writer, escape
from vaultkit.blocks.sections import SectionBuilder
from vaultkit.blocks.sheet_block import remarks, sheet_parts, working_markdown
from vaultkit.formula.errors import UnknownError
from vaultkit.formula.values import Value
from vaultkit.redact.redacted import ShownSheet
from vaultkit.rulebook.definitions import Computed, Field, Formula
from vaultkit.sheets.entries import Rank
from vaultkit.sheets.items import Item
from vaultkit.sheets.scope import Scope
from vaultkit.sheets.sheet import Sheet
from vaultkit.site.library import Library
from vaultkit.site.markup.rendering import render_line
from vaultkit.site.templates import render
from vaultkit.vault.link_writing import write_link

_MOST_DOTS = 10
_TYPED_DOTS = re.compile(r"●++(?![^<>]*+>)")


@dataclass(frozen=True)
class Row:
    """Its words are Markdown."""

    title: str
    value: str = ""
    dots: tuple[int, int] | None = None
    """So many filled, of so many."""
    working: str = ""


class _SiteWriter(Writer):
    """Links are for the site's vault, which has namesakes that the sheets' own lacks."""

    def __init__(self, library: Library, sheet: Sheet) -> None:
        super().__init__(sheet.campaign, sheet.path)
        self._library = library

    def link(self, path: str, words: str = "", heading: str = "") -> str:
        link_format = self._campaign.settings.link_format
        return write_link(self._library.vault, link_format, path, self._path, words, heading)


class _KnownOnly(SectionBuilder):
    def unknown(self, unknown: UnknownError) -> None:
        return None


def sheet_html(library: Library, sheet: Sheet, may_show: ShownSheet) -> str:
    builder = _KnownOnly(_SiteWriter(library, sheet))
    with sheet.campaign.memo.assumptions as assumed:
        figures = list(_figures(sheet, may_show, builder))
        parts = list(sheet_parts(sheet, builder)) if may_show.is_whole else []
    groups = _groups(sheet, may_show, builder.writer)
    if not (figures or groups or parts):
        return ""
    return render(
        "game/sheet",
        headlines=[row for value, row in figures if value.headline],
        others=[row for value, row in figures if not value.headline],
        workings=[row for _, row in figures if row.working],
        groups=groups,
        parts=parts,
        remarks=remarks(sheet.path, (), assumed) if may_show.is_whole else [],
        is_secret=library.redacted.for_gm and not sheet.campaign.is_player(sheet.path),
        markup=partial(_markup, library, sheet.path),
    )


def _markup(library: Library, path: str, markdown: str, in_table: bool = False) -> str:
    html = render_line(library, path, markdown.replace("\\|", "|") if in_table else markdown)
    return _TYPED_DOTS.sub(r'<span class="vk-typed-dots">\g<0></span>', html)


def _figures(
    sheet: Sheet, may_show: ShownSheet, builder: SectionBuilder
) -> Iterator[tuple[Computed, Row]]:
    writer = builder.writer
    for key, definition in sheet.values.items():
        if definition.helper or key not in may_show.parts:
            continue
        if not may_show.is_whole:
            if key in may_show.values:
                yield (
                    definition,
                    Row(escape(definition.title), writer.markdown(may_show.values[key])),
                )
            continue
        with sheet.campaign.memo.assumptions as assumed:
            value = sheet.known(key)
            if value is None or callable(value) or value == []:
                assumed.clear()
                continue
        title = writer.rule_link(definition.title, definition.place)
        words = builder.text(sheet, definition.shown_as) or writer.markdown(value)
        yield (
            definition,
            Row(title, words, working=working_markdown(sheet, definition, value, builder)),
        )


def _groups(sheet: Sheet, may_show: ShownSheet, writer: Writer) -> list[tuple[str, list[Row]]]:
    """Its traits, under the headings of their rules; then the lists that add to its text."""
    given = set(sheet.given()) & may_show.parts
    if may_show.is_whole:
        given -= sheet.ruleset.shape.show.keys()
    singles: dict[str, list[Row]] = {}
    lists = []
    for key, field in sheet.fields.items():
        if key not in given or (value := sheet.known(key)) is None or value == []:
            continue
        if field.is_list:
            rows = [_item_row(item, writer) for item in value]
            is_in_text = value[0].typed.source.rank != Rank.FRONTMATTER
            if not is_in_text or any(row.dots for row in rows):
                lists.append((field.title, rows))
        else:
            row = _row(sheet, escape(field.title), field, value, writer)
            # Another system may name the trait again; its range stands with its rule.
            singles.setdefault((field.max or field).place.heading, []).append(row)
    loose = [rows[0] for rows in singles.values() if len(rows) == 1]
    groups = [(title, rows) for title, rows in singles.items() if len(rows) > 1]
    return groups + [("Other traits" if groups else "Traits", loose)] * bool(loose) + lists


def _item_row(item: Item, writer: Writer) -> Row:
    title, key = writer.markdown(item), item.siblings.rating_key or ""
    rating = item.fields.get(key)
    if not (rating and item.reading(key)) or (value := item.known(key)) is None:
        return Row(title)
    return _row(item, title, rating, value, writer)


def _row(scope: Scope, title: str, field: Field, value: Value, writer: Writer) -> Row:
    most = _limit(scope, field.max)
    has_dots = type(value) is int and type(most) is int and 0 <= value <= most <= _MOST_DOTS
    return Row(title, writer.markdown(value), (value, most) if has_dots else None)


def _limit(scope: Scope, formula: Formula | None) -> Value:
    try:
        return scope.evaluate(formula) if formula else None
    except UnknownError:
        return None
