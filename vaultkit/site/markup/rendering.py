"""The rendering of one text: a note, an embedded part of one, or a snippet.

HTML that a note typed is cleaned together with the markup around it, which also closes whatever
it left open. What the cleaner would not let in (media, math, embeds) stands aside meanwhile, with
a numbered slot in its place.
"""

from __future__ import annotations

import re

from markdown_it.common.utils import escapeHtml

from vaultkit.site.library import Library
from vaultkit.site.markup.answers import missing
from vaultkit.site.markup.blocks import Blocks
from vaultkit.site.markup.cleaning import clean
from vaultkit.site.markup.footnotes import Footnotes
from vaultkit.site.markup.ids import heading_ids
from vaultkit.site.markup.inlines import render_tokens
from vaultkit.site.markup.outline import Outline, Stretch
from vaultkit.site.markup.parsing import inline_tokens
from vaultkit.site.markup.secrets import mark_phrases
from vaultkit.syntax.facts import Note
from vaultkit.syntax.limits import Budget

MAX_DEPTH = 8
"""Levels of embeds, fenced callouts, answers and footnotes within one another."""
MAX_EMBEDDED = 2_000_000
"""Characters of Markdown that one page may embed."""

# In text and in attributes the cleaner escapes one of these characters, so only a slot matches.
_SLOT = re.compile(r'<slot name="(\d{1,9})"></slot>')


class Page:
    """What a note shares with all that it embeds."""

    def __init__(self, library: Library, path: str = "") -> None:
        self.library, self.path = library, path
        self.budget = Budget()
        self.room = MAX_EMBEDDED
        self.cells = 0
        """In the answers to its queries so far."""
        self.footnote_lists = 0
        self.has_diagram = False
        self.links: dict[str, str] = {}
        """The path behind the URL of each note that is linked."""
        self.warnings: dict[str, None] = {}
        self._heading_ids: dict[str, dict[int, str]] = {}

    def heading_ids(self, note: Note) -> dict[int, str]:
        if note.path not in self._heading_ids:
            self._heading_ids[note.path] = heading_ids(note)
        return self._heading_ids[note.path]


class Rendering:
    def __init__(self, page: Page, path: str, trail: tuple[str, ...] = ()) -> None:
        """`path` is the note whose links these are. `trail` has the embeds that led here."""
        self.page, self.path, self.trail = page, path, trail
        self.library, self.vault = page.library, page.library.vault
        self.for_gm = page.library.redacted.for_gm
        self.depth = len(trail)
        self.has_html = False
        self.has_block = False
        """Whether the text just rendered holds something that cannot stand in a paragraph."""
        self.open_links = 0
        self.embedded: list[str] = []
        self.footnotes: Footnotes = Footnotes()
        self.env: dict[str, object] = {"budget": page.budget}
        self._slots: dict[str, str] = {}

    def within(self, path: str, step: str = "") -> Rendering:
        return Rendering(self.page, path, (*self.trail, step))

    @property
    def too_deep(self) -> bool:
        return self.depth >= MAX_DEPTH

    def slot(self, html: str) -> str:
        """Sets trusted HTML aside until `filled`."""
        name = str(len(self._slots))
        self._slots[name] = html
        return f'<slot name="{name}"></slot>'

    def inline(self, text: str) -> str:
        tokens = inline_tokens(text, self.env)
        return escapeHtml(text) if tokens is None else render_tokens(self, tokens)

    def snippet(self, text: str) -> str:
        """The blocks of a text that stands within this one, such as in a fence."""
        if self.too_deep:
            return missing("This part is nested too deeply to show.")
        self.page.budget.spend(20 + len(text) // 10, 1)
        self.depth += 1
        html = Blocks(self, Outline(text)).render()
        self.depth -= 1
        return html

    def body(self, blocks: Blocks, stretch: Stretch | None = None) -> str:
        """Clean HTML with its footnotes, and with its slots still empty."""
        return self.cleaned(blocks.render(stretch) + self.footnotes.render(self))

    def cleaned(self, html: str) -> str:
        if self.for_gm:
            html = mark_phrases(self, html)
        return clean(html, self.page.budget) if self.has_html else html

    def filled(self, html: str) -> str:
        """Each slot is filled once, so a note gains nothing by typing one."""
        return _SLOT.sub(lambda slot: self._slots.pop(slot[1], ""), html)

    def glimpse(self, html: str) -> str:
        """For the words alone, before the slots are filled."""
        return _SLOT.sub(lambda slot: _if_short(self._slots.get(slot[1], "")), html)

    def line(self, text: str) -> str:
        """Finished HTML for a text with no blocks."""
        return self.filled(self.cleaned(self.inline(text)))


def _if_short(html: str) -> str:
    return html if len(html) < 500 else ""


def render_line(library: Library, source_path: str, text: str) -> str:
    """Safe HTML. `source_path` is where links start from, and need not be a note of the site."""
    return Rendering(Page(library), source_path, ("",)).line(text)
