"""Reads one rulebook page: the system that it speaks for, and its blocks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from vaultkit.diagnostics import Finding
from vaultkit.rulebook.block_reader import BlockReader
from vaultkit.rulebook.book import Book
from vaultkit.rulebook.definitions import Place, Table
from vaultkit.rulebook.tables import cell_text, range_findings, table_under
from vaultkit.source import Span, Text
from vaultkit.syntax.links import links_in
from vaultkit.syntax.tree import Document, Element, flattened
from vaultkit.vault.properties import find_property, is_false, words_of

FENCE = "vaultkit"
OtherPage = Callable[[str, str], tuple[str, Document] | None]
"""Follows a link's target from a page."""


@dataclass
class Page:
    path: str
    built_in: bool
    system: str
    extends: list[str]
    replaces: bool
    """It takes the place of the built-in page of its system."""
    span: Span
    """Of its `system` property."""
    blocks: list[Book] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def report(self, span: Span, message: str, advice: str = "") -> None:
        self.findings.append(Finding(self.path, span, "bad-rulebook", message, advice))


def read_page(path: str, document: Document, other_page: OtherPage, built_in: bool) -> Page:
    system, extends, replaces = (
        find_property(document, name) for name in ("system", "extends", "replaces")
    )
    named = system or extends
    page = Page(
        path,
        built_in,
        system=next(iter(words_of(named)), ""),
        extends=words_of(extends) if system else [],
        replaces=not is_false(next(iter(words_of(replaces)), False)),
        span=named.span if named else Span.at(1),
    )
    for heading, fence in _fences(document):
        reader = BlockReader(Place(path, Span.at(fence.line), heading, built_in))
        block = reader.read(fence.lines)
        page.findings += reader.findings
        tables = {k: _filled(t, page, document, other_page) for k, t in block.tables.items()}
        page.blocks.append(replace(block, tables=tables))
    if page.blocks and not page.system:
        advice = 'add a "system" property, naming a built-in system or a new one of your own'
        page.report(page.span, "this page does not say which system its rules are for", advice)
    return page


def _fences(document: Document) -> Iterator[tuple[str, Element]]:
    heading = ""
    for top in document.body:
        if top.kind == "heading":
            heading = " ".join(line.text for line in top.lines).strip()
        for element in flattened([top]):
            if element.kind == "fence" and element.info.lower().split()[:1] == [FENCE]:
                yield heading, element


def _filled(table: Table, page: Page, document: Document, other_page: OtherPage) -> Table:
    if not table.link:
        return table
    links = links_in(Text(table.link, 1, 1))
    target, heading = (links[0].target, links[0].subpath) if links else ("", table.link)
    home = other_page(target, page.path) if target else (page.path, document)
    rows = table_under(home[1].body, heading.rpartition("#")[2]) if home else None
    if not home or not rows:
        advice = 'name the heading that the table stands under, as in "[[#Prices]]"'
        page.report(table.place.span, f"there is no table at {table.link}", advice)
        return table
    page.findings += range_findings(home[0], rows)
    cells = tuple(tuple(map(cell_text, row)) for row in rows)
    return replace(table, cells=cells, stated=(*table.stated, "cells"))
