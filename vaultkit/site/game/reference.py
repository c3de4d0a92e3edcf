"""Each system's rules to read, and on one sheet to print."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace

from vaultkit.site.extras import ExtraPage, Extras
from vaultkit.site.game.entries import entries_of, gathered
from vaultkit.site.game.phrasing import heading_of
from vaultkit.site.game.systems import GameSystem, RulePage
from vaultkit.site.library import Library
from vaultkit.site.markup.blocks import Blocks
from vaultkit.site.markup.outline import Outline
from vaultkit.site.markup.rendering import Page, Rendering
from vaultkit.site.plain_text import plain_text
from vaultkit.site.templates import render
from vaultkit.site.urls import note_url
from vaultkit.syntax.limits import TooLargeError
from vaultkit.vault.resolver import note_name

_HEADING = re.compile(r"<h([1-6])>(.*?)</h\1>")
_NOT_IN_ID = re.compile(r"[\W_]+")
_PARAGRAPH = re.compile(r"<p>(.*?)</p>")
_LONGEST_SUMMARY = 200

OddsLinks = Mapping[str, str]
"""By the key of each roll that has a calculator."""


@dataclass(frozen=True)
class Chapter:
    title: str
    id: str
    html: str
    house_url: str


def blocks_html(system: GameSystem, page: RulePage, odds: OddsLinks) -> dict[str, str]:
    return {
        text: render("game/block", entries=entries_of(system, block), odds=odds).strip()
        for text, block in page.blocks.items()
    }


def reference_page(system: GameSystem, odds: OddsLinks, listed: bool) -> ExtraPage:
    chapters = list(_chapters(system, odds))
    html = render("game/reference", system=system, chapters=chapters, odds=odds)
    opening = _PARAGRAPH.search(chapters[0].html) if chapters else None
    sentence = plain_text(opening[1]).partition(". ")[0].rstrip(".") if opening else ""
    summary = (
        f"{sentence}." if 0 < len(sentence) < _LONGEST_SUMMARY else "The rules that we play by."
    )
    return ExtraPage(system.url, system.title, html, summary, listed=listed)


def _chapters(system: GameSystem, odds: OddsLinks) -> Iterator[Chapter]:
    uses: Counter[str] = Counter()

    def new_id(words: str) -> str:
        slug = _NOT_IN_ID.sub("-", words[:200].lower()).strip("-") or "section"
        uses[slug] += 1
        return slug if uses[slug] == 1 else f"{slug}.{uses[slug]}"

    def anchored(heading: re.Match[str]) -> str:
        rank = min(max(int(heading[1]), 2) + (len(system.pages) > 1), 6)
        return f'<h{rank} id="{new_id(plain_text(heading[2]))}">{heading[2]}</h{rank}>'

    for page in system.pages:
        path = page.page.path
        title = note_name(path).removeprefix(f"{system.title} - ")
        title = "Basics" if title == system.title else title
        library = copy(system.library)
        library.extras = Extras(rule_blocks={path: blocks_html(system, page, odds)})
        try:
            html = _prose(library, page)
        except (TooLargeError, RecursionError):
            html = "".join(library.extras.rule_blocks[path].values())
        is_house = not page.is_original and path in system.house_paths
        yield Chapter(title, new_id(title), _HEADING.sub(anchored, html), note_url(path) * is_house)


def _prose(library: Library, page: RulePage) -> str:
    """A vault's page is rendered as an embed of it is, so that the GM's copy marks its secrets."""
    rendering = Rendering(Page(library), page.page.path, ("",))
    blocks = Blocks(rendering, Outline(page.text), is_note=not page.page.built_in)
    return rendering.filled(rendering.body(blocks))


def quick_page(system: GameSystem) -> ExtraPage:
    entries = entries_of(system, system.book)
    html = render(
        "game/quick",
        system=system,
        entries=replace(entries, traits=gathered(entries.traits)),
        tables=[(heading_of(t), t.cells) for t in system.book.tables.values() if t.cells],
    )
    title = f"{system.title}: quick reference"
    return ExtraPage(system.quick_url, title, html, "One sheet to print.", listed=False, wide=True)
