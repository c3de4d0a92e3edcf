"""Links. One that leads to nothing in the site is only its words."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from markdown_it.common.utils import escapeHtml

from vaultkit.site.markup.ids import block_anchor
from vaultkit.site.markup.wikilinks import split_wikilink, visible_words
from vaultkit.site.urls import attachment_url, note_url, tag_url
from vaultkit.syntax.facts import Heading
from vaultkit.syntax.inline.markdown_link import EXTERNAL, decode_uri
from vaultkit.syntax.inline.wikilink import split_destination
from vaultkit.vault.resolver import fold, is_note

if TYPE_CHECKING:
    from vaultkit.site.markup.rendering import Rendering

SCHEMES = frozenset({"http", "https", "mailto", "tel"})
"""Not `obsidian:`, whose addresses name notes that may be hidden."""
_PDF_PAGE = re.compile(r"\bpage=\d{1,6}")
_COST = 3


def wrapped(opening: str, html: str) -> str:
    return f"{opening}{html}</a>" if opening else html


def split_href(href: str) -> tuple[str, str]:
    return split_destination(decode_uri(href.strip()))


def resolve(r: Rendering, target: str) -> str | None:
    r.page.budget.spend(_COST, 1)
    path = r.vault.resolve(target, r.path)
    # A snippet's own note need not be in the site.
    return path if target or path in r.library.redacted.notes else None


def file_href(path: str, subpath: str) -> str:
    page = _PDF_PAGE.search(subpath)
    return attachment_url(path) + (f"#{page[0]}" if page else "")


def opening_to(r: Rendering, path: str | None, subpath: str = "") -> str:
    """The tag that opens a link, or nothing where there can be none."""
    if path is None or r.open_links:
        return ""
    if not is_note(path):
        return f'<a class="attachment" href="{file_href(path, subpath)}">'
    href = note_url(path)
    r.page.links[href] = path
    if subpath and (place := r.vault.anchors(path).find(subpath)):
        if isinstance(place, Heading):
            href += f"#{r.page.heading_ids(r.vault.note(path))[place.span.line]}"
        else:
            href += f"#{block_anchor(place)}"
    return f'<a class="internal-link" href="{href}">'


def external_opening(r: Rendering, url: str, title: str = "") -> str:
    url = f"https:{url}" if url.startswith("//") else url
    if r.open_links or url.partition(":")[0].lower() not in SCHEMES:
        return ""
    title = title and f' title="{escapeHtml(title)}"'
    return f'<a class="external-link" href="{escapeHtml(url)}"{title}>'


def markdown_opening(r: Rendering, href: str, title: str = "") -> str:
    if EXTERNAL.match(href):
        return external_opening(r, href, title)
    target, subpath = split_href(href)
    return opening_to(r, resolve(r, target), subpath) if href else ""


def wikilink(r: Rendering, inside: str) -> str:
    target, subpath, display = split_wikilink(inside)
    words = escapeHtml(visible_words(target, subpath, display))
    return wrapped(opening_to(r, resolve(r, target), subpath), words)


def tag_link(r: Rendering, name: str) -> str:
    words = f"#{escapeHtml(name)}"
    if r.open_links or not r.library.has_tag(fold(name)):
        return words
    return f'<a class="tag" href="{tag_url(fold(name))}">{words}</a>'
