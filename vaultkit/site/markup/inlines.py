"""Inline tokens to HTML."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token

from vaultkit.query.scripts import is_inline_query, plugin_of
from vaultkit.site.markup import links
from vaultkit.site.markup.answers import missing_value, render_inline_answer
from vaultkit.site.markup.cleaning import clean_pairs, missing_closers
from vaultkit.site.markup.embeds import markdown_embed, wiki_embed
from vaultkit.site.markup.math import render_math
from vaultkit.site.markup.raw_html import render_raw
from vaultkit.site.markup.secrets import render_comment
from vaultkit.source import Span
from vaultkit.syntax.facts import Script

if TYPE_CHECKING:
    from vaultkit.site.markup.rendering import Rendering

_FIXED = {
    "softbreak": "<br>",
    "hardbreak": "<br>",
    **{f"{tag}_open": f"<{tag}>" for tag in ("em", "strong", "s", "mark")},
    **{f"{tag}_close": f"</{tag}>" for tag in ("em", "strong", "s", "mark")},
}


def render_tokens(r: Rendering, tokens: list[Token]) -> str:
    parts = []
    closers = []
    tags = tuple([token.content for token in tokens if token.type == "html_inline"])
    cleaned = iter(pairs) if tags and (pairs := clean_pairs(tags)) else None
    for token in tokens:
        kind = token.type
        if kind == "text":
            parts.append(escapeHtml(token.content))
        elif kind in _FIXED:
            parts.append(_FIXED[kind])
        elif kind == "link_open":
            title = str(token.attrs.get("title", ""))
            opening = links.markdown_opening(r, str(token.attrs["href"]), title)
            parts.append(opening)
            closers.append("</a>" if opening else "")
            r.open_links += bool(opening)
        elif kind == "link_close":
            r.open_links -= bool(closers[-1])
            parts.append(closers.pop())
        elif kind == "html_inline":
            parts.append(next(cleaned) if cleaned else render_raw(r, token.content))
        elif kind == "image":
            parts.append(markdown_embed(r, str(token.attrs["src"]), token.content))
        elif kind == "field":
            parts.append(_field(r, token.info, token.content))
        else:
            parts.append(_RENDERERS[kind](r, token.content))
    return "".join(parts if cleaned or not tags else [*parts, *missing_closers(tags)])


def _field(r: Rendering, key: str, value: str) -> str:
    name = key and f'<span class="field-key">{escapeHtml(key.strip("*_~`"))}</span> '
    return f'<span class="field">{name}{r.inline(value)}</span>'


def _code(r: Rendering, code: str) -> str:
    if is_inline_query(code):
        return render_inline_answer(r, code)
    if plugin_of(Script("", code.strip(), Span.at(1), inline=True)):
        return r.slot(missing_value("This only works in Obsidian."))
    label, colon, formula = code.partition(":")
    if colon and label in ("dice", "dice+", "dice-", "dice-mod") and formula.strip():
        formula = formula.strip()
        shown = r.inline(formula) if "[[" in formula else escapeHtml(formula.partition("|")[0])
        return f'<span class="dice">{shown}</span>'
    return f"<code>{escapeHtml(code)}</code>"


_RENDERERS: dict[str, Callable[[Rendering, str], str]] = {
    "text_special": lambda r, text: escapeHtml(text),
    "code_inline": _code,
    "wikilink": links.wikilink,
    "wiki_embed": wiki_embed,
    "address": lambda r, url: links.wrapped(links.external_opening(r, url), escapeHtml(url)),
    "tag": links.tag_link,
    "comment": render_comment,
    "math_inline": lambda r, tex: render_math(r, tex, display=False),
    "math_display": lambda r, tex: render_math(r, tex, display=True),
    "footnote_ref": lambda r, label: r.footnotes.refer(r, label),
    "footnote_inline": lambda r, text: r.footnotes.add(r, text),
}
