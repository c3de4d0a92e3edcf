"""One note, rendered: its HTML, and what the rest of the site needs to know of it."""

import re
from functools import lru_cache

from markdown_it.common.utils import escapeHtml
from msgspec import Struct

from vaultkit.site.library import Library
from vaultkit.site.markup.answers import missing
from vaultkit.site.markup.blocks import Blocks
from vaultkit.site.markup.outline import Outline
from vaultkit.site.markup.rendering import Page, Rendering
from vaultkit.site.markup.values import label_of, render_value
from vaultkit.site.plain_text import plain_text, shortened
from vaultkit.syntax.facts import Note
from vaultkit.syntax.limits import TooLargeError
from vaultkit.vault.anchors import heading_key
from vaultkit.vault.resolver import note_name
from vaultkit.wording import key_of

Context = tuple[str, str, str]
"""The words before a link, in it and after it."""
Contents = list[tuple[int, str, str]]
"""The depth, id and words of each heading."""

_LINK = re.compile(r'<a class="internal-link" href="([^"#]++)[^"]*+">(.{0,2000}?)</a>')
_OPEN, _CLOSE = "\ue000", "\ue001"
_MARKED = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*+){_CLOSE}([^{_OPEN}{_CLOSE}]*+){_CLOSE}")
_PARAGRAPH = re.compile(r"<p>(.{40}.*+)")
_SUMMARY = 160
_REACH = 70
_HEADINGS = tuple(f"<h{rank}" for rank in range(1, 7))
_MOST_HEADINGS = 200
_NOT_LISTED = frozenset({"tags", "tag", "aliases", "alias", "publish", "cssclasses", "cssclass"})


class Article(Struct, array_like=True, gc=False):
    html: str
    text: str
    """Its own words, without what it embeds or asks for."""
    summary: str = ""
    mentions: dict[str, Context] = {}
    """By the path of each other note that it links to."""
    contents: Contents = []
    title_id: str = ""
    """That of a first heading which only repeats the note's name."""
    has_diagram: bool = False
    warnings: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()


def render_article(library: Library, path: str) -> Article:
    with library.vault.questions as asked:
        text = library.vault.text(path)
        try:
            article = _render(library, path, text)
        except (TooLargeError, RecursionError):
            article = _unformatted("it is too large or too intricate to format")
        except Exception as error:  # One note must not cost the whole site.
            article = _unformatted(f"vaultkit failed on it ({error!r}; please report this)")
    article.questions = tuple(asked)
    return article


def _unformatted(why: str) -> Article:
    """The source is not shown instead: its links and queries may name hidden notes."""
    warning = f"{why}, so its page is empty"
    return Article(missing("This page could not be shown."), "", warnings=(warning,))


def _render(library: Library, path: str, text: str) -> Article:
    page, note, outline = Page(library, path), library.note(path), Outline(text)
    rendering = Rendering(page, path)
    blocks = Blocks(rendering, outline, is_note=True)
    title_id = page.heading_ids(note)[note.headings[0].span.line] if _titled(note, outline) else ""
    body = rendering.body(blocks, (3 if title_id else 0, len(outline.tokens)))
    headings = [(rank, name, rendering.glimpse(html)) for rank, name, html in blocks.headings]
    properties = _properties(rendering, note)
    sheet = "" if blocks.has_sheet else library.extras.sheets.get(path, "")
    mentions = dict.fromkeys(rendering.embedded, ("", "", "")) | _mentions(body + properties, page)
    mentions.pop(path, None)
    words = plain_text(body + properties.rpartition("</summary>")[2])
    opening = _PARAGRAPH.search(body)
    return Article(
        properties + sheet + rendering.filled(body),
        words,
        shortened((opening and plain_text(opening[1])) or words, _SUMMARY),
        mentions,
        table_of_contents(headings),
        title_id,
        page.has_diagram,
        tuple(page.warnings),
    )


def _titled(note: Note, outline: Outline) -> bool:
    return (
        bool(note.headings)
        and outline.tokens[0].type == "heading_open"
        and heading_key(note.headings[0].text) == heading_key(note_name(note.path))
    )


def _properties(rendering: Rendering, note: Note) -> str:
    rows = [
        f"<div><dt>{escapeHtml(label_of(key))}</dt><dd>{html}</dd></div>\n"
        for key, value in note.properties.items()
        if key_of(str(key)) not in _NOT_LISTED
        and (html := render_value(rendering, value, markdown=False))
    ]
    html = f'<dl class="properties">\n{"".join(rows)}</dl>\n' if rows else ""
    if html and rendering.for_gm:
        title = "Properties <small>Players get only those that the settings list</small>"
        return f'<details class="vk-properties"><summary>{title}</summary>{html}</details>\n'
    return html


def table_of_contents(headings: list[tuple[int, str, str]]) -> Contents:
    """From the rank, id and HTML of each. It takes the three highest ranks that are used."""
    ranks = sorted({rank for rank, _, _ in headings})[:3]
    listed = [heading for heading in headings if heading[0] in ranks][:_MOST_HEADINGS]
    entries = [(ranks.index(rank), name, plain_text(html)) for rank, name, html in listed]
    return [entry for entry in entries if entry[2]]


def _mentions(html: str, page: Page) -> dict[str, Context]:
    found: dict[str, Context] = {}
    heading = ""
    for line in html.split("\n") if page.links else ():
        if line.startswith(_HEADINGS):
            heading = line
        if "internal-link" not in line:
            continue
        pieces = _MARKED.split(plain_text(_LINK.sub(rf"{_OPEN}\1{_CLOSE}\2{_CLOSE}", line)))
        urls = pieces[1::3]
        del pieces[1::3]
        text, end = "".join(pieces), 0
        for url, before, words in zip(urls, pieces[::2], pieces[1::2], strict=False):
            start = end + len(before)
            end = start + len(words)
            if (path := page.links.get(url)) and path not in found:
                found[path] = _context(text, start, end)
                if words == text and heading and heading is not line:
                    # A link alone in a list means what the heading above it says.
                    found[path] = f"{_label(heading)}: ", words[:200], ""
    return found


@lru_cache(maxsize=1)
def _label(heading: str) -> str:
    return shortened(plain_text(heading), _REACH).rstrip(":")


def _context(text: str, start: int, end: int) -> Context:
    before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    if start > _REACH:
        before = f"…{before.partition(' ')[2]}"
    if end + _REACH < len(text):
        after = f"{after.rpartition(' ')[0]}…"
    return before, text[start:end][:200], after
