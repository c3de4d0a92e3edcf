"""Embeds of notes and media. One that leads to nothing in the site is nothing."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from markdown_it.common.utils import escapeHtml

from vaultkit.site.markup import links
from vaultkit.site.markup.outline import outline_of
from vaultkit.site.markup.secrets import SECRET
from vaultkit.site.markup.wikilinks import split_wikilink, visible_words
from vaultkit.site.media import media_kind
from vaultkit.syntax.facts import Heading
from vaultkit.syntax.inline.markdown_link import EXTERNAL
from vaultkit.vault.resolver import is_note, note_name

if TYPE_CHECKING:
    from vaultkit.site.markup.rendering import Rendering

_SIZE = re.compile(r"\s*([0-9]{1,5})(?:x([0-9]{1,5}))?\s*")
_HEIGHT = re.compile(r"\bheight=([0-9]{1,4})")
_INLINE_IMAGE = re.compile(r"data:image/(?:gif|png|jpeg|webp);base64,[A-Za-z0-9+/=]++")
_HOST = re.compile(r"//(?:www\.)?([^/?#]+)")
_LEAST_ROOM = 1000
"""What even the shortest embed takes of a page's room."""


def wiki_embed(r: Rendering, inside: str) -> str:
    return _embed(r, *split_wikilink(inside))


def markdown_embed(r: Rendering, source: str, label: str) -> str:
    if _INLINE_IMAGE.fullmatch(source):
        return _image(r, source, label, "")
    if not EXTERNAL.match(source):
        return _embed(r, *links.split_href(source), label) if source else ""
    # Showing it would tell another host who is reading.
    host = _HOST.search(source)
    words = _split_label(label)[0] or (host[1] if host else "")
    return links.wrapped(links.external_opening(r, source), escapeHtml(words))


def _embed(r: Rendering, target: str, subpath: str, label: str) -> str:
    path = links.resolve(r, target)
    if path is None:
        return ""
    if is_note(path):
        return _note(r, path, subpath)
    href, name = links.file_href(path, subpath), note_name(path)
    link = links.wrapped(links.opening_to(r, path, subpath), escapeHtml(name))
    match kind := media_kind(path):
        case "image":
            return _image(r, href, label, name.rpartition(".")[0])
        case "audio" | "video":
            return r.slot(f'<{kind} controls preload="metadata" src="{href}">{link}</{kind}>')
        case "pdf":
            height = _HEIGHT.search(subpath)
            size = f'height="{height[1] if height else 600}" aria-label="{escapeHtml(name)}"'
            return r.slot(f'<object type="application/pdf" data="{href}" {size}>{link}</object>')
    return link


def _split_label(label: str) -> tuple[str, str]:
    """The words of `words|100x145`, and the attributes for its size."""
    words, _, last = label.rpartition("|")
    size = _SIZE.fullmatch(last)
    if size is None:
        return label.strip(), ""
    height = f' height="{size[2]}"' if size[2] else ""
    return words.removesuffix("\\").strip(), f' width="{size[1]}"{height}'


def _image(r: Rendering, source: str, label: str, name: str) -> str:
    words, size = _split_label(label)
    return r.slot(f'<img src="{source}" alt="{escapeHtml(words or name)}"{size} loading="lazy">')


def _note(r: Rendering, path: str, subpath: str) -> str:
    """A cycle, or an embed past the limits, is only a link."""
    from vaultkit.site.markup.blocks import Blocks

    place = r.vault.anchors(path).find(subpath) if subpath else None
    if subpath and place is None:
        return ""
    words = visible_words(note_name(path), subpath if isinstance(place, Heading) else "")
    link = links.wrapped(links.opening_to(r, path, subpath), escapeHtml(words))
    step = f"{path}#{place.span.line if place else ''}"
    if r.open_links or step in r.trail or (place is None and path == r.page.path):
        return link
    if r.too_deep or r.page.room < _LEAST_ROOM:
        return _cut(r, link)

    text = r.vault.text(path)
    r.page.budget.spend(len(text) // 1000, 1)
    outline = outline_of(text)
    stretch = (0, len(outline.tokens))
    if place:
        stretch = outline.section(place) if isinstance(place, Heading) else outline.block(place)
    size = max(outline.size(stretch), _LEAST_ROOM)
    if size > r.page.room:
        r.page.room = 0
        return _cut(r, link)
    r.page.room -= size

    inner = r.within(path, step)
    blocks = Blocks(inner, outline, is_note=True)
    html = inner.filled(inner.body(blocks, stretch))
    if place is None and not blocks.has_sheet:
        html = r.library.extras.sheets.get(path, "") + html
    elif place and outline.tokens[stretch[0]].type == "list_item_open":
        html = f"<ul>{html}</ul>"
    if r.library.redacted.notes[path].why_hidden:
        html = f"<div {SECRET}>{html}</div>"
    r.embedded.append(path)
    r.has_block = True
    return r.slot(f'<div class="embed">\n{html}<div class="embed-source">{link}</div></div>')


def _cut(r: Rendering, link: str) -> str:
    r.page.warnings["it embeds too much or too deeply, so some embeds are only links"] = None
    return link
